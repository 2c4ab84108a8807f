"""Writes a template as the Ruby that it runs."""

from probata.languages.ruby.templates import erb, haml
from probata.languages.ruby.templates.pages import Page

_READERS = {"erb": erb.page_of, "haml": haml.page_of}


def is_a_template(path: str) -> bool:
    return path.lower().endswith((".erb", ".haml", ".jbuilder"))


def page_of(path: str, source: str) -> Page | None:
    """None for a file that is plain Ruby."""
    *_, kind, suffix = ["", *path.lower().rpartition("/")[2].split(".")]
    if suffix not in _READERS:
        return None
    is_plain = path.rpartition("/")[2].count(".") > 1 and not kind.startswith(
        ("html", "xhtml", "turbo_stream", "svg", "js")
    )
    return _READERS[suffix](source, is_markup=not is_plain and kind != "json")
