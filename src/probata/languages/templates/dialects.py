"""The template languages that can be read. Another needs a parser to the same nodes, and a row here."""

import posixpath
from collections.abc import Callable
from typing import NamedTuple

from probata.languages.templates import braces, ejs, handlebars, pug
from probata.languages.templates.nodes import Template


class Dialect(NamedTuple):
    parse: Callable[[str, str], Template]
    """From a file's path and text."""
    suffixes: tuple[str, ...] = ()
    """Of the files that are taken to be in it when no view is seen to render them."""
    signs: tuple[str, ...] = ()
    """Such a file is read only if it holds one of these."""
    passes_escaping_on: bool = False
    """A setting of escaping also holds in the templates that are included under it."""
    implied: tuple[str, ...] = ()
    """The suffixes that a template's name may leave out."""


_VIEW_ENGINES = {
    ".ejs": ejs.parse,
    **dict.fromkeys((".hbs", ".handlebars", ".mustache"), handlebars.parse),
    **dict.fromkeys((".pug", ".jade"), pug.parse),
}


def _by_suffix(path: str, text: str) -> Template:
    """A Node application picks its engine so. Nunjucks and Swig are written as Jinja is."""
    by_text = ejs.parse if "<%" in text else handlebars.parse if "{{{" in text else braces.parse
    return _VIEW_ENGINES.get(posixpath.splitext(path)[1], by_text)(path, text)


DIALECTS = {
    "jinja": Dialect(
        braces.parse,
        (".html", ".htm", ".xhtml", ".j2", ".jinja", ".jinja2", ".djhtml"),
        ("safe", "autoescape", "raw ", "request."),
    ),
    "django": Dialect(braces.parse, passes_escaping_on=True),
    "tornado": Dialect(braces.parse),
    "node": Dialect(
        _by_suffix,
        tuple(_VIEW_ENGINES),
        ("<%-", "{{{", "{{&", "!=", "!{"),
        implied=(*_VIEW_ENGINES, ".njk", ".html"),
    ),
}
