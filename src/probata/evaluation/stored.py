"""Reads and writes run files and baselines."""

import json
from pathlib import Path

import msgspec
from msgspec import Struct

from probata.core.errors import UsageError
from probata.evaluation.baseline import Baseline
from probata.evaluation.inputs import decode, read_text
from probata.evaluation.run import SCHEMA_VERSION, Run

_REMEDY = "Give a file that `probata eval run` or `probata eval baseline` wrote."


class _Heading(Struct, frozen=True):
    kind: str
    schema_version: int


def as_json(record: Struct) -> str:
    return json.dumps(msgspec.to_builtins(record), indent=2) + "\n"


def read_stored(path: Path) -> Run | Baseline:
    text = read_text(path)
    heading = decode(text, _Heading, where=str(path), remedy=_REMEDY)
    if heading.schema_version != SCHEMA_VERSION:
        remedy = "Upgrade Probata." if heading.schema_version > SCHEMA_VERSION else "Measure again."
        raise UsageError(
            f"{path} has schema version {heading.schema_version}, and this Probata reads {SCHEMA_VERSION}. "
            + remedy
        )
    if heading.kind == "baseline":
        return decode(text, Baseline, where=str(path), remedy=_REMEDY)
    return decode(text, Run, where=str(path), remedy=_REMEDY)


def read_run(path: Path) -> Run:
    stored = read_stored(path)
    if isinstance(stored, Baseline):
        raise UsageError(f"{path} is a baseline, not a run. Give a file that `probata eval run` wrote.")
    return stored
