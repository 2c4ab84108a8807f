"""Reads the string literals of most languages, without knowing which one it is reading."""

from typing import NamedTuple

from probata.core import lazy

_WRAPPER = (
    r"(?:new\s)?(?:\[\]byte|bytes|str|Some|String(?:::from)?|Secret\w{0,6}|Buffer\.from|Field|(?:\w{1,12}\.)?"
    r"(?:b64decode|GetBytes)|atob|base64_decode)\(\s{0,80}+(?:default\s?=\s?)?"
)
_QUOTED = lazy.pattern(
    rf"""(?x)
    (?:\(\s{{0,80}}+)? (?:{_WRAPPER})? (?:[bBrRuUfFLN@]{{1,2}})?
    (?: \\"(?P<escaped>(?:[^"\\\n]|\\[^"\n]){{0,8192}}+)\\"
      | (?P<fence>"{{3}}|'{{3}})\s{{0,80}}+(?P<block>[^\s"']{{1,8192}}+)\s{{0,80}}+(?P=fence)
      | "(?P<double>(?:[^"\\\n]|\\.){{0,8192}}+)"
      | '(?P<single>(?:[^'\\\n]|\\.){{0,8192}}+)'
      | `(?P<back>[^`\n]{{0,8192}}+)`
    )"""
)
_JOINT = lazy.pattern(r"""[ \t]{0,8}+(?:[+.\\][ \t]{0,8}+)?(?:\n[ \t]{0,80}+\+?[ \t]?)?(?=[bBrR]?["'])""")
_IS_KEY = lazy.pattern(r" ?(?::|=[^=])")
_STRING_EDGE = lazy.pattern(r"""\\.|"|`|(?<![A-Za-z]{2})'|'(?![a-z])""")
_LOOK_BACK = 240
_PIECES = 64


class Literal(NamedTuple):
    start: int
    """Of its contents, as is `end`."""
    end: int
    value: str
    after: int
    quote: str


def literal_at(text: str, at: int) -> Literal | None:
    """Pieces that are written side by side or added together are one literal."""
    first = whole = _piece_at(text, at)
    if first is None or whole is None:
        return None
    for _ in range(_PIECES):
        joint = _JOINT.match(text, whole.after)
        piece = _piece_at(text, joint.end()) if joint and joint[0] else None
        if piece is None or piece.quote != first.quote or not piece.value or " " in piece.value:
            break
        if _IS_KEY.match(text, piece.after):
            break
        whole = Literal(first.start, piece.end, whole.value + piece.value, piece.after, first.quote)
    return whole


def line_before(text: str, at: int) -> str:
    """As much of the line as tells the context of what follows."""
    return text[max(0, at - _LOOK_BACK) : at].rpartition("\n")[2]


def open_quote(before: str) -> str:
    """The quote of the string that is still open at the end of this much of a line, if any."""
    quote = ""
    if len(before) < _LOOK_BACK:
        for edge in _STRING_EDGE.findall(before):
            if len(edge) == 1 and quote in ("", edge):
                quote = "" if quote else edge
    return quote


def _piece_at(text: str, at: int) -> Literal | None:
    found = _QUOTED.match(text, at)
    if not found:
        return None
    group = found.lastgroup or ""
    quote = '\\"' if group == "escaped" else found[0][-1]
    return Literal(found.start(group), found.end(group), found[group], found.end(), quote)
