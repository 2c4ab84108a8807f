"""Finds the passwords that a SQL statement inserts."""

from collections.abc import Iterable, Iterator

from probata.core.secrets import lazy
from probata.core.secrets.names import role_of
from probata.core.secrets.secret import Form, Secret
from probata.core.secrets.values import standing_of

ANCHOR = "insert into "

_COLUMNS = lazy.pattern(r"(?i)insert into [^\s(]{1,80}+\s{0,80}+\(([^()]{1,600}+)\)\s{0,80}+values")
_ROW = lazy.pattern(r"[\s,]{0,120}+\(")
_CELL = lazy.pattern(
    r"""\s{0,80}+(?:'(?P<single>(?:[^'\n]|''){0,4096}+)'|"(?P<double>[^"\n]{0,4096}+)"|"""
    r"""[^,()'"]{0,80}+(?:\([^()]{0,200}+\))?)\s{0,80}+[,)]"""
)


def inserted_secrets(text: str, anchors: Iterable[int]) -> Iterator[Secret]:
    at = 0
    for start in anchors:
        header = _COLUMNS.match(text, start) if start >= at else None
        if not header:
            continue
        at = header.end()
        columns = [column.strip("\"'`[] \t\n") for column in header[1].split(",")]
        while any(map(role_of, columns)) and (row := _ROW.match(text, at)):
            at = row.end()
            for column in columns:
                if not (cell := _CELL.match(text, at)):
                    break
                at, group, role = cell.end(), cell.lastgroup, role_of(column)
                if group and role and '"' not in cell[group] and "'" not in cell[group]:
                    standing = standing_of(cell[group], role, column, in_use=" " not in cell[group])
                    if standing:
                        yield Secret(*cell.span(group), role.value, Form.LITERAL, standing, column)
