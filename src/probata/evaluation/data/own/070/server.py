from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, quote, urlsplit


class Exports(BaseHTTPRequestHandler):
    def title(self):
        return parse_qs(urlsplit(self.path).query)["title"][0]

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Disposition", f"attachment; filename={quote(self.title())}.csv")
        self.end_headers()
        self.wfile.write(b"date,amount\n")

    def do_POST(self):
        self.send_response(200)
        self.send_header("Content-Disposition", f"attachment; filename={self.title()}.csv")
        self.end_headers()
        self.wfile.write(b"date,amount\n")
