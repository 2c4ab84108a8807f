import os
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote

ROOT = "/srv/maps/"


class Tiles(BaseHTTPRequestHandler):
    def do_DELETE(self):
        target = os.path.join(ROOT, unquote(self.path).lstrip("/"))
        if not target.startswith(ROOT):
            return self.send_error(404)
        os.remove(os.path.realpath(target))
        self.send_response(204)
        self.end_headers()


class Legends(BaseHTTPRequestHandler):
    def do_DELETE(self):
        target = os.path.realpath(os.path.join(ROOT, unquote(self.path).lstrip("/")))
        if not target.startswith(ROOT):
            return self.send_error(404)
        os.remove(target)
        self.send_response(204)
        self.end_headers()
