"""The inputs that a library is given, and what its results say of a belief."""

import posixpath
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from probata.core.marks import LETTERS, SPECIAL, Mark, MarkKind
from probata.triage.defences import Defences

_ESCAPED_QUOTES = {"&": ("&#39;", "&#039;", "&apos;", "&quot;"), "%": ("%27",)}
_OWN = "z"
"""Stands before an escape that the input brought, which tells it from one that the library wrote."""
_PIECES = (
    *sorted(SPECIAL),
    *("..", "../", "//", "</", "\\'", "%2F"),
    *(_OWN + escape for escapes in _ESCAPED_QUOTES.values() for escape in escapes),
)
_LOOKALIKES = "\uff07\uff1c\uff0f\u2019\u201c\u2026\u037e\u00a9\u20ac"
"""Characters that a transliteration turns into punctuation."""
_PAGES = (
    "<script>run()</script>",
    "<img src=x onerror=run()>",
    "<img src=x onerror=run() ",
    "<svg><a href='javascript:run()'>a</a></svg>",
    "<<b>script>run()<</b>/script>",
    "[a](javascript:run())",
    '![a](x" onerror="run())',
    " JavaScript:run()",
    "java\tscript:run()",
)
_SYNTAX = "\"$&'();<>\\`{|}"
"""What a value that is said to be harmless everywhere must not hold."""
_JSON = r'(?s)"([^"\\]|\\.)*"'
_ONE_LITERAL = {
    "command-injection": r"""(?s)('[^']*'|"([^"\\$`]|\\.)*"|\\.|[^\s"$&'();<>\\`|])*""",
    "sql-injection": r"""(?s) ?E?'([^'\\]|''|\\.)*'|'([^']|'')*'|"([^"]|"")*"|(`([^`]|``)*`\.?)+|[\w$]*""",
    "code-injection": _JSON,
    "nosql-injection": _JSON,
    "xss": _JSON,
}
_BASE = "/srv/files"
"""The folder in which a probe of containment keeps its path."""


def inputs(samples: tuple[str, ...]) -> list[str]:
    pieces = [*_PIECES, *_LOOKALIKES]
    cuts = [(sample[:at], sample[at:]) for sample in samples for at in range(len(sample) + 1)]
    return [*samples, *pieces, *_PAGES, *(start + piece + end for start, end in cuts for piece in pieces)]


def can_settle(mark: Mark) -> bool:
    """Whether a result can show this belief to be wrong."""
    if mark.kind is MarkKind.SAFE:
        return mark.detail in ((), ("regex-injection",))
    return mark.kind not in (MarkKind.STARTS, MarkKind.INSIDE, MarkKind.KNOWN_HOST, MarkKind.STRINGIFIED)


def faults(marks: list[Mark], result: str, frame: str) -> Iterator[str]:
    """Each belief that this result belies."""
    inner = re.sub(frame, "", result)
    for mark in Defences(marks).marks:
        yield from (f"{mark.kind} {text!r}" for text in mark.detail if _belies(mark, text, result, inner))
        if not mark.detail and _belies_whole(mark.kind, inner):
            yield str(mark.kind)


def _belies(mark: Mark, text: str, result: str, inner: str) -> bool:
    match mark.kind:
        case MarkKind.EXCLUDES if text == "..":
            return text in inner.split("/")
        case MarkKind.EXCLUDES if text == LETTERS:
            return re.search("[a-zA-Z]", inner) is not None
        case MarkKind.ENTITIES | MarkKind.PERCENT if text in _ESCAPED_QUOTES and text not in mark.absent:
            return any(_OWN + escape in inner for escape in _ESCAPED_QUOTES[text])
        case MarkKind.EXCLUDES | MarkKind.ENTITIES | MarkKind.PERCENT | MarkKind.CODES if text in mark.absent:
            return text in inner
        case MarkKind.CODES | MarkKind.BACKSLASHED:
            return text in _unescaped(inner)
        case MarkKind.ESCAPES:
            return text[0] in inner.replace(text * 2 if len(text) == 1 else text, "").replace("'\"'\"'", "")
        case MarkKind.NOT_STARTS if text == "..":
            return inner.partition("/")[0] == text
        case MarkKind.NOT_STARTS:
            return inner.startswith(text)
        case MarkKind.QUOTED:
            return not re.fullmatch(_ONE_LITERAL[text], result)
        case MarkKind.SAFE if text == "regex-injection":
            return any(character in _unescaped(inner) for character in "()[*+?.|\\")
    return False


def _belies_whole(kind: MarkKind, result: str) -> bool:
    match kind:
        case MarkKind.SAFE:
            return any(character in result for character in _SYNTAX)
        case MarkKind.PURIFIED:
            return _Page(result + "<p>").runs_script
        case MarkKind.HARMLESS_SCHEME:
            return _is_a_script(result)
        case MarkKind.CONTAINED:
            return not f"{posixpath.normpath(posixpath.join(_BASE, result))}/".startswith(f"{_BASE}/")
    return False


def unclaimed(marks: list[Mark], results: list[str], frame: str) -> str:
    """The characters that never came through, though Probata believes that they may."""
    claimed = {text for mark in marks for text in mark.detail}
    if claimed.isdisjoint(SPECIAL) or Defences(marks).total():
        return ""
    seen = {character for result in results for character in re.sub(frame, "", result)}
    return "".join(sorted(SPECIAL - seen - claimed))


def _unescaped(text: str) -> str:
    return re.sub(r"(?s)\\.", "", text)


def _is_a_script(address: str) -> bool:
    return re.sub(r"\s", "", address).lower().startswith("javascript:")


class _Page(HTMLParser):
    def __init__(self, markup: str) -> None:
        super().__init__()
        self.runs_script = False
        self.feed(markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        handlers = (name.startswith("on") or _is_a_script(value or "") for name, value in attrs)
        self.runs_script |= tag == "script" or any(handlers)
