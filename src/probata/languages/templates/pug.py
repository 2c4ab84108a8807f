"""Parses Pug, which escapes with `=` and `#{ }`, and does not with `!=` and `!{ }`. It accepts any text."""

from collections.abc import Iterator

from probata.core import lazy
from probata.languages.templates.nodes import Include, Node, Template, Text
from probata.languages.templates.scripted import each, printed, shown

_ELEMENT = lazy.pattern(
    r"""([\w-]*)(?:[.#][\w-]+)*(?:\(((?:[^()"']|"[^"]*"|'[^']*'|\([^()]*\))*+)\))?(!?=|\.$)?"""
)
_ATTRIBUTE = lazy.pattern(r"""(?<![\w-])([\w-]+)\s*(!?=)\s*((?:[^\s,"']|"[^"]*"|'[^']*'|\s\+\s)++)""")
_INTERPOLATION = lazy.pattern(r"([#!])\{([^{}]*)\}")
_LOOP = lazy.pattern(r"(?:each|for) ([\w$]+)(?:\s*,\s*[\w$]+)? (?:in|of) (.+)")
_OTHER_FILE = lazy.pattern(r"(?:include|extends) +(\S+)")
_SHOWS_NOTHING = lazy.pattern(r"-|\+|(if|else|unless|case|when|while|block|mixin|doctype)\b")


def parse(path: str, text: str) -> Template:
    body: list[Node] = []
    plain: tuple[int, str] | None = None
    """The indentation and the tag of the element or comment whose lines are only text."""
    for line, written in enumerate(text.split("\n"), 1):
        code, indent = written.strip(), len(written) - len(written.lstrip())
        if plain and (indent > plain[0] or not code):
            body += _text(f"{code}\n", path, line) if plain[1] else ()
            continue
        body += [Text(f"</{plain[1]}>")] if plain and plain[1] else []
        plain = None
        if code.startswith("//"):
            plain = (indent, "")
        elif loop := _LOOP.match(code):
            body.append(each(loop[1], loop[2], path, line))
        elif other := _OTHER_FILE.match(code):
            body.append(Include(other[1], line))
        elif code.startswith(("|", "<")):
            body += _text(code, path, line)
        elif code and not _SHOWS_NOTHING.match(code) and (element := _ELEMENT.match(code)):
            tag = element[1] or "div"
            body += _opening(tag, element[2] or "", path, line)
            rest = code[element.end() :]
            if element[3] == ".":
                plain = (indent, tag)
                continue
            value = [printed(shown(rest, path, line), path, line, escapes=element[3] == "=")]
            body += [*(value if element[3] else _text(rest, path, line)), Text(f"</{tag}>")]
    return Template(path, body, {}, {})


def _opening(tag: str, attributes: str, path: str, line: int) -> Iterator[Node]:
    yield Text(f"<{tag}")
    for name, sign, value in _ATTRIBUTE.findall(attributes):
        yield Text(f' {name}="')
        yield printed(shown(value, path, line), path, line, escapes=sign == "=")
        yield Text('"')
    yield Text(">")


def _text(source: str, path: str, line: int) -> Iterator[Node]:
    position = 0
    for found in _INTERPOLATION.finditer(source):
        yield Text(source[position : found.start()])
        yield printed(shown(found[2], path, line), path, line, escapes=found[1] == "#")
        position = found.end()
    yield Text(source[position:])
