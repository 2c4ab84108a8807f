"""The file of decisions on single findings: who set each aside, why, for which flows, and until when."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from probata.core.errors import UsageError
from probata.core.report import Severity

VERSION = 1
_SECTIONS = "0123456789abcdef"
"""Each has a line of its own, so that two branches seldom add theirs side by side, which git cannot merge."""


class Judged(StrEnum):
    FALSE_POSITIVE = "false-positive"
    ACCEPTED = "accepted"


class Decision(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    fingerprint: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
    judged: Judged = msgspec.field(name="as")
    reason: Annotated[str, Meta(pattern=r"\w")]
    owner: str = ""
    until: date | None = None
    """The first day on which it no longer holds."""
    rule: str
    path: str
    """From the repository's root."""
    commit: str | None = None
    """For a secret that only the history has."""
    severity: Severity
    flows: tuple[str, ...] = ()


class Entry(NamedTuple):
    line: int
    decision: Decision


class _Header(Struct):
    probata_triage: int


def write_decisions(decisions: Iterable[Decision]) -> str:
    rows: list[tuple[str, object]] = [(one, one) for one in _SECTIONS]
    rows += {one.fingerprint: one for one in decisions}.items()
    ordered = (_Header(VERSION), *(row for _, row in sorted(rows, key=lambda one: one[0])))
    return "".join(f"{msgspec.json.format(msgspec.json.encode(row), indent=0).decode()}\n" for row in ordered)


def read_decisions(text: str, name: str) -> list[Entry]:
    rows = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    try:
        version = msgspec.json.decode(rows[0][1], type=_Header).probata_triage if rows else VERSION
    except msgspec.DecodeError:
        raise UsageError(f"{name} is not a file of decisions. `probata triage` writes one.") from None
    if version != VERSION:
        raise UsageError(f"{name} is of version {version}, which is not known. Upgrade Probata.")
    entries = []
    for number, line in rows[1:]:
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            raise UsageError(f"{name}:{number}: a merge conflict. Keep the lines of both sides.")
        try:
            row = msgspec.json.decode(line, type=Decision | str)
        except msgspec.DecodeError as error:
            raise UsageError(f"{name}:{number}: {error}. Mend the line, or delete it.") from None
        entries += [Entry(number, row)] if isinstance(row, Decision) else []
    return entries
