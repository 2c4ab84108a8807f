"""Parses EJS, which escapes with `<%= %>` and does not with `<%- %>`. It accepts any text."""

from collections.abc import Iterator

from probata.core import lazy
from probata.languages.templates.nodes import Bind, Include, Node, Template, Text
from probata.languages.templates.scripted import each, printed, properties, shown

_INCLUDE = lazy.pattern(r"""include\s*(?:\(\s*["']([^"']+)["']\s*(?:,\s*\{([^}]*))?|\s([\w./-]+))""")
_CALLBACK = lazy.pattern(r"(?<![\w$.])([\w$.]+)\.(?:forEach|map)\(\s*(?:function\s*)?\(?\s*([\w$]+)")
_LOOP = lazy.pattern(r"\bfor\s*\(\s*(?:const|let|var)\s+([\w$]+)\s+of\s+([\w$.]+)")
_VARIABLE = lazy.pattern(r"\b(?:const|let|var)\s+([\w$]+)\s*=([^;\n]+)")


def parse(path: str, text: str) -> Template:
    body: list[Node] = []
    position, line = 0, 1
    while (start := text.find("<%", position)) >= 0 and (end := text.find("%>", start + 2)) >= 0:
        body.append(Text(text[position:start]))
        line += text.count("\n", position, start)
        body += _tag(text[start + 2 : end], path, line)
        line += text.count("\n", start, end)
        position = end + 2
    return Template(path, [*body, Text(text[position:])], {}, {})


def _tag(source: str, path: str, line: int) -> Iterator[Node]:
    sign, code = source[:1], source.lstrip("=-_").rstrip("-_").strip()
    if sign in ("#", "%"):
        return
    if included := _INCLUDE.match(code):
        yield Include(included[1] or included[3], line, properties(included[2] or "", path, line))
    elif sign in ("=", "-"):
        yield printed(shown(code, path, line), path, line, escapes=sign == "=")
    else:
        yield from (each(name, listed, path, line) for listed, name in _CALLBACK.findall(code))
        yield from (each(name, listed, path, line) for name, listed in _LOOP.findall(code))
        yield Bind(tuple((name, shown(value, path, line)) for name, value in _VARIABLE.findall(code)))
