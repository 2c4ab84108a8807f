"""Finds the passwords that a SQL statement inserts."""

from collections.abc import Iterable, Iterator

from probata.core import lazy
from probata.core.secrets.names import Role, role_of
from probata.core.secrets.secret import Form, Secret, Standing
from probata.core.secrets.values import standing_of

ANCHORS = ("insert into ", "insert or ignore into ", "insert or replace into ", "insert ignore into ")

_HEADER = lazy.pattern(
    r"(?i)insert (?:\w+ ){0,2}into ([^\s(]{1,80}+)\s{0,80}+(?:\(([^()]{1,600}+)\)\s{0,80}+)?values"
)
_TABLE = lazy.pattern(
    r"(?i)create table (?:if not exists )?([^\s(]{1,80}+)\s{0,80}+\(((?:[^()]|\([^()]{0,80}+\)){1,2000}+)\)"
)
_DETAILS = lazy.pattern(r"\([^()]*\)")
_ROW = lazy.pattern(r"[\s,]{0,120}+\(")
_BOUND_ROWS = lazy.pattern(r"""[\s;]{0,80}+["']{1,3},\s{0,120}+(?:\[\s{0,120}+(?=\())?""")
_CELL = lazy.pattern(
    r"""\s{0,80}+(?:'(?P<single>(?:[^'\n]|''){0,4096}+)'|"(?P<double>[^"\n]{0,4096}+)"|"""
    r"""[^,()'"]{0,80}+(?:\([^()]{0,200}+\))?)\s{0,80}+[,)]"""
)
_DIGEST = lazy.pattern(r"[0-9a-f]{16}")
"""As MySQL's first hash of passwords is written."""
_QUOTES = "\"'`[] \t\n"


def inserted_secrets(text: str, anchors: Iterable[int]) -> Iterator[Secret]:
    at = 0
    tables: dict[str, str] | None = None
    for start in anchors:
        header = _HEADER.match(text, start) if start >= at else None
        if not header:
            continue
        if not header[2] and tables is None:
            tables = {found[1].strip(_QUOTES).lower(): found[2] for found in _TABLE.finditer(text)}
        listed = header[2] or _DETAILS.sub("", (tables or {}).get(header[1].strip(_QUOTES).lower(), ""))
        columns = [column.strip(_QUOTES).partition(" ")[0].strip(_QUOTES) for column in listed.split(",")]
        if not any(map(role_of, columns)):
            continue
        found, at = _in_rows(text, header.end(), columns)
        placeholders = text.count("?", header.end(), at) + text.count("%s", header.end(), at)
        if placeholders == len(columns) and (bound := _BOUND_ROWS.match(text, at)):
            found, at = _in_rows(text, bound.end(), columns)
        yield from found


def _in_rows(text: str, at: int, columns: list[str]) -> tuple[list[Secret], int]:
    """With the place at which the rows end."""
    found = []
    while row := _ROW.match(text, at):
        at = row.end()
        for column in columns:
            if not (cell := _CELL.match(text, at)):
                break
            at, group, role = cell.end(), cell.lastgroup, role_of(column)
            if group and role and '"' not in cell[group] and "'" not in cell[group]:
                standing = standing_of(cell[group], role, column, in_use=" " not in cell[group])
                if standing is Standing.REAL and role is Role.PASSWORD and _DIGEST.fullmatch(cell[group]):
                    standing = Standing.UNSURE
                if standing:
                    found.append(Secret(*cell.span(group), role.value, Form.LITERAL, standing, column))
    return found, at
