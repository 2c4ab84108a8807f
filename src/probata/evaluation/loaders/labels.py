"""Loads Probata's own label format: one JSON object a line, about folders beside the file."""

import os
from collections import defaultdict
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Literal

from msgspec import Meta, Struct

from probata.core.errors import UsageError
from probata.evaluation.corpus import Case, Label, Place, Program, files_under, normalised
from probata.evaluation.inputs import decode, numbered_lines, read_bytes

_Positive = Annotated[int, Meta(ge=1)]
_Name = Annotated[str, Meta(min_length=1)]
_REMEDY = "Write one JSON object a line, with repo, file, line_start, line_end, cwe and label (vuln or safe)."


class _Row(Struct, frozen=True):
    repo: _Name
    file: _Name
    line_start: _Positive
    line_end: _Positive
    cwe: _Positive
    label: Literal["vuln", "safe"]
    accepted_cwes: tuple[_Positive, ...] | None = None

    def __post_init__(self) -> None:
        if self.line_end < self.line_start:
            raise ValueError("`line_end` is less than `line_start`")
        for path in map(normalised, (self.repo, self.file)):
            if PureWindowsPath(path).anchor or path.split("/")[0] == ".." or "\0" in path:
                raise ValueError(f"{path!r} is not a relative path inside the corpus")

    def as_label(self) -> Label:
        place = Place(normalised(f"{self.repo}/{self.file}"), self.line_start, self.line_end)
        return Label(
            flaw=self.label == "vuln", cwe=self.cwe, accepted_cwes=self.accepted_cwes or (), places=(place,)
        )


def load(labels_file: Path, root: Path, *, may_lack: bool = False) -> list[Case]:
    """One case for each `repo`, which is a folder in `root`. With `may_lack`, one folder is enough."""
    rows = defaultdict(list)
    for where, line in numbered_lines(labels_file):
        row = decode(line, _Row, where=where, remedy=_REMEDY)
        rows[normalised(row.repo)].append((where, row))
    present = {repo for repo in rows if os.path.isdir(root / repo)}
    for repo, ((where, _), *_) in rows.items():
        if repo not in present and not (may_lack and present):
            raise UsageError(f"{where}: there is no folder {root / repo}. Mend `repo`, or give --from.")
        if outer := next((str(p) for p in PurePosixPath(repo).parents if str(p) in rows), None):
            raise UsageError(f"{where}: the repo {repo!r} lies inside the repo {outer!r}. Name only one.")
    return [
        _case(root, repo, rows[repo])
        if repo in present
        else Case(name=repo, programs=(), files=(), labels=tuple(row.as_label() for _, row in rows[repo]))
        for repo in sorted(rows)
    ]


def _case(root: Path, repo: str, rows: list[tuple[str, _Row]]) -> Case:
    files = files_under(root, [repo])
    on_disk = {normalised(path): root / path for path in files}
    for where, row in rows:
        path = normalised(f"{repo}/{row.file}")
        if path not in on_disk:
            raise UsageError(f"{where}: there is no file {root / path}. Mend the label, or restore the file.")
        if row.line_start > len(read_bytes(on_disk[path]).splitlines()):
            raise UsageError(f"{where}: {path} ends before line {row.line_start}. Mend the label.")
    return Case(
        name=repo, programs=(Program(repo),), files=files, labels=tuple(row.as_label() for _, row in rows)
    )
