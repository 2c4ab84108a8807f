"""Lists the findings that are gained, lost or regraded from one version of Probata to another."""

import operator
import posixpath
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from probata.core import cwe
from probata.evaluation import text
from probata.evaluation.builds import Build, Reported, Scan
from probata.evaluation.mirrors import Mirror
from probata.evaluation.pinned.judgements import Worth
from probata.evaluation.pinned.maintained import Application
from probata.evaluation.run import SCHEMA_VERSION, UnfinishedCase
from probata.evaluation.workspace import UnavailableError

_WAYS = ("gained", "lost", "regraded")
_OVERRULED = "REFUTED"


class Moved(Struct, frozen=True, kw_only=True):
    application: str
    way: str
    before: Reported | None
    after: Reported | None
    judgement: Worth | None


class Moves(Struct, frozen=True, kw_only=True, tag_field="kind", tag="moves"):
    schema_version: int = SCHEMA_VERSION
    before: str
    after: str
    applications: tuple[str, ...]
    moved: tuple[Moved, ...]
    unfinished: tuple[UnfinishedCase, ...]


def moves(
    builds: Sequence[Build],
    applications: Sequence[Application],
    mirror: Mirror,
    announce: Callable[[str], None],
    *,
    jobs: int | None,
    restart: bool,
) -> Moves:
    moved, unfinished = list[Moved](), []
    for number, application in enumerate(applications, 1):
        announce(f"scanning {application.name} ({number} of {len(applications)})")
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, posixpath.basename(application.repository))
            try:
                workspace = mirror.workspace(application.repository, folder)
                workspace.check_out(workspace.tree(application.commit))
                before, after = (it.scan(folder, application.commit, jobs, restart=restart) for it in builds)
            except UnavailableError as error:
                unfinished.append(UnfinishedCase(application.name, str(error)))
            else:
                moved += _moved(application, before, after)
    return Moves(
        before=builds[0].name,
        after=builds[1].name,
        applications=tuple(application.name for application in applications),
        moved=tuple(moved),
        unfinished=tuple(unfinished),
    )


def moves_text(result: Moves) -> str:
    def counts(applications: Sequence[str]) -> list[str]:
        ways = [one.way for one in result.moved if one.application in applications]
        return [str(ways.count(way)) for way in _WAYS]

    gaps = {gap.case: gap.reason for gap in result.unfinished}
    rows = [(name, *(["-"] * len(_WAYS) if name in gaps else counts([name]))) for name in result.applications]
    return text.paragraphs(
        [f"From {result.before} to {result.after}"],
        *(
            text.listed(way.capitalize(), [_line(one) for one in result.moved if one.way == way], None)
            for way in _WAYS
        ),
        text.table([("Application", *_WAYS), *rows, ("Total", *counts(result.applications))]),
        text.listed("Unfinished cases", [f"{name}  {reason}" for name, reason in gaps.items()], None),
    )


def _moved(application: Application, before: Scan, after: Scan) -> Iterator[Moved]:
    for old, new in _pairs([*before.findings, *before.refuted], [*after.findings, *after.refuted]):
        stood, stands = (one is not None and one.status != _OVERRULED for one in (old, new))
        if (stood or stands) and _grade(old) != _grade(new) and (one := old or new):
            found = application.judgement_of(one.path, one.line, one.end_line, one.cwe)
            yield Moved(
                application=application.name,
                way="regraded" if stood and stands else "lost" if stood else "gained",
                before=old,
                after=new,
                judgement=found.judgement if found else None,
            )


def _pairs(old: list[Reported], new: list[Reported]) -> list[tuple[Reported | None, Reported | None]]:
    """The same finding in both scans, or None. The code is pinned, so a finding is known by its place."""

    def is_alike(a: Reported, b: Reported) -> bool:
        overlap = a.path == b.path and a.line <= b.end_line and b.line <= a.end_line
        return overlap and (a.rule == b.rule or cwe.related(a.cwe, b.cwe))

    pairs = list[tuple[Reported | None, Reported | None]]()
    for same in (operator.eq, is_alike):
        for one in list(old):
            if other := next((other for other in new if same(one, other)), None):
                pairs.append((one, other))
                old.remove(one)
                new.remove(other)
    pairs += [*((one, None) for one in old), *((None, one) for one in new)]
    return sorted(pairs, key=lambda pair: next((one.path, one.line) for one in pair if one))


def _grade(finding: Reported | None) -> str:
    if finding is None:
        return "nothing"
    if finding.status == _OVERRULED:
        return "overruled"
    return f"{finding.severity} {finding.status.lower()} {finding.rule}"


def _line(moved: Moved) -> str:
    one = moved.after or moved.before
    assert one is not None
    judged = f"  (judged {moved.judgement})" if moved.judgement else ""
    return (
        f"{moved.application}  {one.path}:{one.line}  {_grade(moved.before)} → {_grade(moved.after)}{judged}"
    )
