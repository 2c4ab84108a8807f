"""Finds the passwords of accounts that a program seeds, where only their position says what they are."""

import re
from collections.abc import Iterable, Iterator

from probata.core import lazy
from probata.core.secrets.calls import argument_start
from probata.core.secrets.literals import Literal, literal_at
from probata.core.secrets.names import Role, role_of
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.values import standing_of

_TABLES = ("users", "accounts", "credentials", "logins", "passwords", "users_db", "user_db")
_MAKERS = ("user(", "account(", "admin(")
ANCHORS = (*_MAKERS, *(f"{table} = {bracket}" for table in _TABLES for bracket in "[{"))

_MAKER = lazy.pattern(r"(?<!\w)(?:(?i:(?:create|add|register|insert|new|make|seed)_?)\w{0,12}|(?:U|A)\w+)\($")
_GAP = r"(?:\s|,|(?:#|//)[^\n]{0,200}+){0,200}+"
_STRING = r"""(?:"[^"\n]{1,80}+"|'[^'\n]{1,80}+')"""
_ENTRY = lazy.pattern(rf"{_GAP}{_STRING}\s?:\s{{0,8}}+")
_ROW = lazy.pattern(rf"{_GAP}[(\[](?=[^()\[\]]{{1,400}}+[)\]])")
_ROW_END = lazy.pattern(r"[)\]]")
_ENDS = lazy.pattern(r"\s{0,80}+[,)\]}#]")
_ADDRESS = lazy.pattern(r".+@.+\.\w+")
_FIELD = lazy.pattern(r"""(?i)["'](\w*(name|mail|host|url|type|_id|key|token|secret|password)|id)["']""")
_POSITIONS = 4
_DECLARATIONS = 16
"""Each is searched for in the whole text, so their number keeps the cost linear."""


def seeded_secrets(text: str, anchors: Iterable[tuple[int, str]]) -> Iterator[Secret]:
    speaks_of_passwords = None
    positions: dict[str, int | None] = {}
    for start, anchor in anchors:
        at = start + len(anchor)
        if speaks_of_passwords is None:
            speaks_of_passwords = "passw" in text.lower()
        if not speaks_of_passwords:
            return
        if anchor not in _MAKERS:
            found = list(_entries(text, at) if anchor.endswith("{") else _rows(text, at))
            # A table of users may as well give their roles or their names.
            is_telling = any(_is_no_word(literal.value) for literal in found)
            yield from _judged(found if is_telling else ())
        elif (maker := _MAKER.search(text, max(0, start - 24), at)) and (cells := _cells(text, at)):
            if maker[0] not in positions and len(positions) < _DECLARATIONS:
                positions[maker[0]] = _declared_position(text, maker[0])
            position = positions.get(maker[0])
            guessed = (cell for cell in cells[1:3] if cell and _looks_like_one(cell.value))
            chosen = next(guessed, None) if position is None else (*cells, *[None] * position)[position]
            yield from _judged([chosen] if chosen else ())


def _judged(literals: Iterable[Literal]) -> Iterator[Secret]:
    for literal in literals:
        standing = standing_of(literal.value, Role.PASSWORD, "password", in_use=" " not in literal.value)
        if standing and not _ADDRESS.fullmatch(literal.value):
            standing = Standing.GUESSABLE if standing is Standing.REAL else standing
            yield Secret(literal.start, literal.end, Role.PASSWORD.value, Form.LITERAL, standing, "password")


def _cells(text: str, at: int) -> list[Literal | None]:
    """The first few, if the list starts with a literal, as a seeded account's name does."""
    cells: list[Literal | None] = []
    for position in range(_POSITIONS):
        start = argument_start(text, at, position)
        if start is None:
            break
        literal = literal_at(text, start)
        cells.append(literal if literal and _ENDS.match(text, literal.after) else None)
        if not any(cells) and not text[start : start + 1].isdigit():
            return []
    return cells


def _entries(text: str, at: int) -> Iterator[Literal]:
    while (key := _ENTRY.match(text, at)) and (literal := literal_at(text, key.end())):
        at = literal.after
        if _FIELD.search(key[0]):
            return  # These are one account's fields.
        yield literal


def _rows(text: str, at: int) -> Iterator[Literal]:
    while (row := _ROW.match(text, at)) and (end := _ROW_END.search(text, row.end())):
        at = end.end()
        texts = [cell for cell in _cells(text, row.end()) if cell and not _ADDRESS.fullmatch(cell.value)]
        yield from texts[1:2]


def _declared_position(text: str, call: str) -> int | None:
    """Of the password among the parameters, if the function is in this file."""
    declared = re.search(rf"(?:def|function|func) {re.escape(call)}([^()]{{1,400}})\)", text)
    names = [
        name for name in (declared[1].split(",") if declared else ()) if name.strip() not in ("self", "cls")
    ]
    roles = [role_of(re.split("[:=]", name)[0]) for name in names]
    return roles.index(Role.PASSWORD) if Role.PASSWORD in roles else _POSITIONS if declared else None


def _is_no_word(value: str) -> bool:
    return " " not in value and not _ADDRESS.fullmatch(value) and (_looks_like_one(value) or value.isdigit())


def _looks_like_one(value: str) -> bool:
    is_mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    is_said = any(word in value.lower() for word in ("pass", "secret"))
    return (is_mixed or is_said) and " " not in value and not _ADDRESS.fullmatch(value)
