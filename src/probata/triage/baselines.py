"""The file of known findings: a line for each, sorted, so that two branches' changes to it merge."""

from collections.abc import Iterable

import msgspec

from probata.core.errors import UsageError
from probata.triage.identity import Identity
from probata.triage.stored_secrets import stored

VERSION = 1


class _Header(msgspec.Struct):
    probata_baseline: int


def write_baseline(identities: Iterable[Identity]) -> str:
    rows = (_Header(VERSION), *sorted(set(map(stored, identities))))
    return "".join(f"{msgspec.json.format(msgspec.json.encode(row), indent=0).decode()}\n" for row in rows)


def read_baseline(text: str, name: str) -> list[Identity]:
    rows = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    remedy = "Write it again with `probata baseline`."
    try:
        version = msgspec.json.decode(rows[0][1], type=_Header).probata_baseline if rows else VERSION
    except msgspec.DecodeError:
        raise UsageError(f"{name} is not a baseline. {remedy}") from None
    if version != VERSION:
        raise UsageError(f"{name} is a baseline of version {version}, which is not known. Upgrade Probata.")
    identities = []
    for number, line in rows[1:]:
        try:
            identities.append(msgspec.json.decode(line, type=Identity))
            if not identities[-1].routes:
                raise msgspec.ValidationError("it has no routes")
        except msgspec.DecodeError as error:
            problem = "a merge conflict" if line.startswith(("<<<<<<<", "=======", ">>>>>>>")) else error
            raise UsageError(f"{name}:{number}: {problem}. {remedy}") from None
    # A merge may keep both sides' copy of a line, which must not excuse two findings.
    return sorted(set(identities))
