import tornado.web
from tornado.escape import url_unescape, xhtml_escape


class Page(tornado.web.RequestHandler):
    def prepare(self):
        self.visitor = self.get_argument("visitor", "guest")


class Welcome(Page):
    def get(self):
        name = xhtml_escape(self.visitor)
        self.write(f"<h1>Welcome, {name}</h1>")


class Farewell(Page):
    def get(self):
        name = url_unescape(self.visitor)
        self.write(f"<h1>Goodbye, {name}</h1>")


application = tornado.web.Application([(r"/welcome", Welcome), (r"/farewell", Farewell)])
