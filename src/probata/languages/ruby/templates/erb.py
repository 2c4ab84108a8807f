"""Reads ERB."""

from probata.core import lazy
from probata.languages.ruby.templates.pages import ESCAPE, UNESCAPED, Page, Writer

_TAG = lazy.pattern(r"(?s)<%(?!%)(==|=|#|-)?(.*?)(?:[-=]?%>|\Z)")


def page_of(source: str, *, is_markup: bool) -> Page:
    writer, position, line = Writer(is_markup=is_markup), 0, 1
    for tag in _TAG.finditer(source):
        writer.text(before := source[position : tag.start()])
        line += before.count("\n")
        if tag[1] in ("=", "=="):
            writer.output(tag[2], line, ESCAPE if tag[1] == "=" else UNESCAPED)
        elif tag[1] != "#":
            writer.code(tag[2], line)
        position, line = tag.end(), line + tag[0].count("\n")
    return writer.page()
