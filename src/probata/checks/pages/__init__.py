"""Finds the flaws that a page shows by itself, whichever view serves it."""

from probata.checks.pages import printed, scripts
from probata.checks.secrets.places import Place, place_of
from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.report import Category

_SUFFIXES = (
    ".djhtml", ".ejs", ".handlebars", ".hbs", ".htm", ".html", ".j2", ".jinja", ".jinja2", ".mustache",
    ".njk", ".twig", ".xhtml",
)  # fmt: skip


def find(subject: Subject) -> Found:
    pages = {
        path: text
        for path, text in subject.target.documents.items()
        if path.lower().endswith(_SUFFIXES) and place_of(path) in (Place.PRODUCTION, Place.DEVELOPMENT)
    }
    found = Found(tuple(claim for path, text in pages.items() for claim in printed.claims(path, text)))
    return found + scripts.find(subject, pages) if subject.settings.wants(Category.XSS) else found
