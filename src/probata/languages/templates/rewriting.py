"""What the dialects share that are read by writing them again, line for line, in Jinja's terms."""

import re
from collections.abc import Callable

from probata.core import lazy
from probata.languages.templates import braces
from probata.languages.templates.nodes import Template

_STRING = r"""'[^']*'|"[^"]*\""""
_CONDITION = lazy.pattern(rf"(?:{_STRING}|[^?'\"])*+\?(?![.?:])")
_GETTER = lazy.pattern(r"\.get([A-Z])(\w*)\(\)")
_OR = lazy.pattern(r"\?:|\?\?|\|\|")


def parse(path: str, text: str, pieces: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> Template:
    """A piece keeps its lines. If what is written for it has fewer, the others follow it."""
    written, position = [], 0
    for piece in pieces.finditer(text):
        new = rewrite(piece)
        missing = "\n" * (piece[0].count("\n") - new.count("\n"))
        written += [plain(text[position : piece.start()]), new, f"{{#{missing}#}}" if missing else ""]
        position = piece.end()
    return braces.parse(path, "".join([*written, plain(text[position:])]))


def plain(text: str) -> str:
    return text.replace("{", "(")


def shown(source: str) -> str:
    """An expression with `a ? b : c` and getters, as Jinja would have what it may show."""
    source = " ".join(source.split())
    if condition := _CONDITION.match(source):
        source = re.sub(r"(?<!\?):", " or ", source[condition.end() :]).replace("?", " and ")
    source = _GETTER.sub(lambda found: f".{found[1].lower()}{found[2]}", source)
    return _OR.sub(" or ", source.replace("?.", ".")).replace("}}", "} }").replace("%}", "% }")
