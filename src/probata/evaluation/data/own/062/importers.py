import yaml


class Importer:
    def __init__(self, body):
        self.body = body

    def titles(self):
        return [str(item["title"]) for item in self.parse()]

    def parse(self):
        raise NotImplementedError


class MenuImporter(Importer):
    def parse(self):
        return yaml.load(self.body, Loader=yaml.SafeLoader)


class RecipeImporter(Importer):
    def parse(self):
        return yaml.load(self.body, Loader=yaml.Loader)
