"""The template languages that can be read. Another needs a parser to the same nodes, and a row here."""

import posixpath
from collections.abc import Callable
from typing import NamedTuple

from probata.languages.templates import braces, ejs, freemarker, handlebars, jsp, pug, thymeleaf, twig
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
    unescaped: tuple[tuple[str, str], ...] = ()
    """The suffixes of those that escape nothing by default, each with the settings that change that."""


_VIEW_ENGINES = {
    ".ejs": ejs.parse,
    **dict.fromkeys((".hbs", ".handlebars", ".mustache"), handlebars.parse),
    **dict.fromkeys((".pug", ".jade"), pug.parse),
}


def _by_suffix(path: str, text: str) -> Template:
    """A Node application picks its engine so. Nunjucks and Swig are written as Jinja is."""
    by_text = ejs.parse if "<%" in text else handlebars.parse if "{{{" in text else braces.parse
    return _VIEW_ENGINES.get(posixpath.splitext(path)[1], by_text)(path, text)


def _on_the_jvm(path: str, text: str) -> Template:
    if path.endswith((".jsp", ".jspf")):
        return jsp.parse(path, text)
    is_freemarker = path.endswith((".ftl", ".ftlh")) or ("<#" in text and not thymeleaf.is_thymeleaf(text))
    return freemarker.parse(path, text) if is_freemarker else thymeleaf.parse(path, text)


_JVM_SUFFIXES = (".jsp", ".jspf", ".ftl", ".ftlh", ".html")

DIALECTS = {
    "jinja": Dialect(
        braces.parse,
        (".html", ".htm", ".xhtml", ".j2", ".jinja", ".jinja2", ".djhtml"),
        ("safe", "autoescape", "raw ", "request."),
    ),
    "django": Dialect(braces.parse, passes_escaping_on=True),
    "tornado": Dialect(braces.parse),
    "twig": Dialect(twig.parse, (".twig",), ("raw", "autoescape", "app.request")),
    "jvm": Dialect(
        _on_the_jvm,
        _JVM_SUFFIXES,
        (
            "utext",
            "[(",
            "param",
            "header",
            "cookie",
            "Parameters",
            '"false"',
            "no_esc",
            "noautoesc",
            "noescape",
        ),
        implied=_JVM_SUFFIXES,
        unescaped=((".jsp", ""), (".jspf", ""), (".ftl", "output_format setOutputFormat")),
    ),
    "rocket": Dialect(_by_suffix, implied=(".html.tera", ".html.hbs", ".html.j2", ".tera", ".hbs")),
    "node": Dialect(
        _by_suffix,
        tuple(_VIEW_ENGINES),
        ("<%-", "{{{", "{{&", "!=", "!{"),
        implied=(*_VIEW_ENGINES, ".njk", ".html"),
    ),
}
