"""Mends the statements that do not parse, one by one, so that none takes its neighbours with it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from probata.core import lazy

_CONFLICT_MARKER = lazy.pattern(r"^(<{7}|={7}|>{7}|\|{7})( .*)?$", re.MULTILINE)
_EXEC = lazy.pattern(r"exec\s+(?![=.,)])(.+?)(\s+in\s+[\w.(){}, ]+)?\s*(?:#[^\n'\"]*)?", re.DOTALL)
_DEFINITION = lazy.pattern(r"(?:async\s+)?(def|class)\s+(\w+)")
_FIRST_WORD = lazy.pattern(r"@|\w*")
# What has to stand before and after a statement for it to parse alone.
_BEFORE = {
    **dict.fromkeys(("elif", "else"), "if _: pass\n"),
    **dict.fromkeys(("except", "finally"), "try: pass\n"),
    "case": "match _:\n ",
}
_AFTER = {"try": "\nfinally: pass", "@": "\ndef _(): pass", "match": "\n case _: pass"}
_PLAIN_HEADS = {
    "elif": "elif _:",
    "except": "except _:",
    "else": "else:",
    "try": "try:",
    "finally": "finally:",
}
_BAD_LINES = 50
"""A file with more is not Python with a slip in it."""


class Recovered(NamedTuple):
    text: str
    """With the same rows."""
    error_row: int | None


def recover(text: str, tokens: re.Pattern[str], parses: Callable[[str], bool]) -> Recovered | None:
    marker = _CONFLICT_MARKER.search(text)
    bad_rows = [text.count("\n", 0, marker.start())] if marker else []
    # Both sides of a conflict are kept: either may be the one that is merged.
    text = _CONFLICT_MARKER.sub("", text) + "\n"
    pieces: list[str] = []
    start = 0
    while start < len(text):
        end = _end_of_statement(text, start, tokens)
        code = text[start:end].lstrip(" \t")
        indent = text[start : end - len(code)]
        if not _stands_alone(code, parses):
            if (old := _EXEC.fullmatch(code)) and parses(f"exec({old[1]})"):
                code = f"exec({old[1]})" + "\n" * code.count("\n", old.end(1))
            elif len(bad_rows) == _BAD_LINES:
                return None
            else:
                bad_rows.append(text.count("\n", 0, start))
                end = text.index("\n", start)
                line = text[start:end].strip()
                code = next(
                    one
                    for one in _mends(line, _opens_a_block(text, end, indent))
                    if _stands_alone(one, parses)
                )
        pieces.append(indent + code)
        start = end + 1
    return Recovered("\n".join(pieces), min(bad_rows, default=None))


def _end_of_statement(text: str, start: int, tokens: re.Pattern[str]) -> int:
    depth = 0
    for token in tokens.finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0 and text[token.start() - 1 : token.start()] != "\\":
            return token.start()
    return len(text) - 1


def _stands_alone(code: str, parses: Callable[[str], bool]) -> bool:
    if not code or code.startswith("#"):
        return True
    word = _first_word(code)
    before, after = _BEFORE.get(word, ""), _AFTER.get(word, "")
    return any(map(parses, (f"{code}\n", f"{before}{code}{after}\n", f"{before}{code}\n  pass{after}\n")))


def _first_word(code: str) -> str:
    return word[0] if (word := _FIRST_WORD.match(code)) else ""


def _opens_a_block(text: str, end: int, indent: str) -> bool:
    following = re.compile(r"^([ \t]*)[^\s#]", re.MULTILINE).search(text, end + 1)
    return following is not None and len(following[1]) > len(indent)


def _mends(line: str, opens_a_block: bool) -> Iterator[str]:
    """Those that keep most of the line come first. The last always parses."""
    if not opens_a_block:
        yield from (f"{line})", line[: line.rfind(")") + 1] or "pass", "pass")
        return
    head = line.removesuffix(":")
    yield from (f"{head}:", f"{head}):")
    if defined := _DEFINITION.match(line):
        yield f"{defined[1]} {defined[2]}():"
    yield from (_PLAIN_HEADS.get(_first_word(line), "if _:"), "if _:")
