import base64
import json
import pickle

from tornado.web import Application, RequestHandler


class Basket(RequestHandler):
    def get(self):
        if stored := self.get_cookie("basket"):
            items = pickle.loads(base64.b64decode(stored))
            self.write({"count": len(items)})


class Wishlist(RequestHandler):
    def get(self):
        if stored := self.get_cookie("wishlist"):
            items = json.loads(base64.b64decode(stored))
            self.write({"count": len(items)})


application = Application([("/basket", Basket), ("/wishlist", Wishlist)])
