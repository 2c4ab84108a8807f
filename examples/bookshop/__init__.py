"""A small online bookshop."""

from flask import Flask

from bookshop.back_office import back_office
from bookshop.storefront import storefront


def create_app():
    app = Flask(__name__)
    app.register_blueprint(storefront)
    app.register_blueprint(back_office, url_prefix="/office")
    return app
