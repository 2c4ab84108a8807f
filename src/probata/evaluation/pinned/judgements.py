"""The judgements on record for the findings in the maintained applications."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from probata.core import cwe
from probata.core.errors import UsageError
from probata.evaluation.inputs import decode, numbered_lines

_HIGHEST_CWE = 2000
_REMEDY = "Write one JSON object a line, with repo, id, judgement (real, intended or wrong) and reason."


class Worth(StrEnum):
    REAL = "real"
    INTENDED = "intended"
    WRONG = "wrong"


class Judgement(Struct, frozen=True, forbid_unknown_fields=True):
    """No further field is allowed, so that a path or a line cannot be committed by mistake."""

    repo: str
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}$")]
    judgement: Worth
    reason: str = ""

    def __post_init__(self) -> None:
        if self.judgement is Worth.REAL and self.reason:
            raise ValueError("a `real` judgement takes no reason, which would publish an unfixed flaw")


def read_judgements(path: Path, repos: set[str]) -> Mapping[str, dict[str, Judgement]]:
    """By application, and then by id."""
    found = defaultdict[str, dict[str, Judgement]](dict)
    for where, line in numbered_lines(path):
        one = decode(line, Judgement, where=where, remedy=_REMEDY)
        if one.repo not in repos:
            raise UsageError(f"{where}: {one.repo!r} is not pinned. Name one of {', '.join(sorted(repos))}.")
        if found[one.repo].setdefault(one.id, one).judgement is not one.judgement:
            raise UsageError(f"{where}: {one.id} was judged otherwise on an earlier line. Keep one.")
    return found


def finding_id(commit: str, path: str, line: int, weakness: int) -> str:
    """It holds nothing that Probata words or grades, so it outlives a rule's name, severity and message."""
    return hashlib.sha256(f"{commit}:{path}:{line}:{weakness}".encode()).hexdigest()[:16]


def judgement_of(
    on_record: Mapping[str, Judgement], commit: str, path: str, lines: range, weakness: int
) -> Judgement | None:
    """A later Probata may point at another line of the statement, or name another CWE of the family."""
    ids = (finding_id(commit, path, line, relative) for line in lines for relative in _family(weakness))
    return next((on_record[one] for one in ids if one in on_record), None)


@cache
def _family(weakness: int) -> list[int]:
    return [weakness, *(other for other in range(1, _HIGHEST_CWE) if cwe.related(weakness, other))]
