import re

from tornado.web import Application, RequestHandler

STREETS = ["Mill Lane", "Harbour Road", "Old Foundry Street"]
PARKS = ["Abbey Green", "Victoria Gardens", "Northern Recreation Ground"]


class Parks(RequestHandler):
    def get(self):
        pattern = re.compile(re.escape(self.get_query_argument("q")), re.IGNORECASE)
        self.write({"names": [name for name in PARKS if pattern.search(name)]})


class Streets(RequestHandler):
    def get(self):
        pattern = re.compile(self.get_query_argument("q"), re.IGNORECASE)
        self.write({"names": [name for name in STREETS if pattern.search(name)]})


application = Application([("/parks", Parks), ("/streets", Streets)])
