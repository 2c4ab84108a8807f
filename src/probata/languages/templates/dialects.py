"""The template languages that can be read. Another needs a parser to the same nodes, and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from probata.languages.templates import braces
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


DIALECTS = {
    "jinja": Dialect(
        braces.parse,
        (".html", ".htm", ".xhtml", ".j2", ".jinja", ".jinja2", ".djhtml"),
        ("safe", "autoescape", "raw ", "request."),
    ),
    "django": Dialect(braces.parse, passes_escaping_on=True),
    "tornado": Dialect(braces.parse),
}
