"""The pages that customers see."""

from flask import Blueprint, redirect, request, send_file
from markupsafe import escape

from bookshop import documents, inventory
from bookshop.text import squeeze

storefront = Blueprint("storefront", __name__)

SECTIONS = ("/books", "/authors", "/basket")


@storefront.get("/books")
def books():
    title = squeeze(request.args["title"])
    return {"books": inventory.by_title(title)}


@storefront.get("/authors")
def authors():
    author = squeeze(request.args["author"])
    return {"books": inventory.by_author(author)}


@storefront.get("/samples")
def sample():
    name = request.args["name"]
    return send_file(documents.sample_path(name))


@storefront.get("/covers")
def cover():
    name = request.args["name"]
    return send_file(documents.cover_path(name))


@storefront.get("/gift-card")
def gift_card():
    recipient = squeeze(request.args.get("to", "you"))
    return f"<h1>A book for {recipient}</h1>"


@storefront.get("/thanks")
def thanks():
    customer = escape(request.args.get("name", "reader"))
    return f"<h1>Thank you, {customer}</h1>"


@storefront.get("/language")
def switch_language():
    page = request.args.get("next", "/books")
    return redirect(page)


@storefront.get("/currency")
def switch_currency():
    page = request.args.get("next", "/books")
    if page not in SECTIONS:
        page = "/books"
    return redirect(page)
