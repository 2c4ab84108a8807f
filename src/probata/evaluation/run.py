"""Scores a tool's testimony on a corpus into a run, the record that every other command reads."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from probata.core.report import Role, Usage
from probata.evaluation import metrics
from probata.evaluation.alerts import Stage, Testimony, Tool
from probata.evaluation.corpus import Corpus, Measure, Rules, normalised
from probata.evaluation.judging import Entry, judge

SCHEMA_VERSION = 1

NO_CASE = "(no case)"
"""Stands for the files that the cases of one program share, and for paths outside the corpus."""

Breakdowns = dict[str, dict[str, dict[str, int]]]
"""Counts by table, row and column, such as `["language"]["go"]["caught"]`."""


class Subject(Struct, frozen=True, kw_only=True):
    """What was measured. Figures can be compared only when their subjects agree."""

    name: str
    fingerprint: str
    cases: int
    rules: Rules


class UnfinishedCase(Struct, frozen=True):
    case: str
    reason: str


class Run(Struct, frozen=True, kw_only=True, tag_field="kind", tag="run"):
    schema_version: int = SCHEMA_VERSION
    corpus: Subject
    tool: Tool
    settings: tuple[str, ...]
    total: metrics.Metrics
    score: metrics.Score
    stages: dict[Stage, metrics.Metrics]
    by_cwe: dict[int, metrics.Metrics]
    confusion: tuple[metrics.Confusion, ...]
    breakdowns: Breakdowns = {}
    """Only the pinned corpora have them."""
    unfinished: tuple[UnfinishedCase, ...]
    absent: tuple[str, ...] = ()
    """Files that the copy of a repository lacks, and without which its cases were audited."""
    log: tuple[Entry, ...]
    usage: tuple[Usage, ...] = ()
    """For each of a model's roles, over all audits and passes."""
    repeats: tuple["Run", ...] = ()
    """The later passes of `--runs`. Every other field describes the first."""

    @property
    def passes(self) -> tuple["Run", ...]:
        return (self, *self.repeats)


def score(corpus: Corpus, testimonies: Sequence[Testimony], usage: Sequence[Usage] = ()) -> Run:
    subject = Subject(
        name=corpus.name, fingerprint=corpus.fingerprint(), cases=len(corpus.cases), rules=corpus.rules
    )
    return joined([_score_pass(corpus, subject, testimony) for testimony in testimonies], usage)


def joined(passes: Sequence[Run], usage: Sequence[Usage]) -> Run:
    first, *later = passes
    roles = ([one for one in usage if one.role is role] for role in Role)
    return replace(first, repeats=tuple(later), usage=tuple(_summed(own) for own in roles if own))


def _summed(usage: Sequence[Usage]) -> Usage:
    costs = [one.cost for one in usage if one.cost is not None]
    counts = ("requests", "tool_calls", "input_tokens", "output_tokens")
    return replace(
        usage[0],
        cost=round(sum(costs), 6) if len(costs) == len(usage) else None,
        **{name: sum(getattr(one, name) for one in usage) for name in counts},
    )


def _score_pass(corpus: Corpus, subject: Subject, testimony: Testimony) -> Run:
    owner = {normalised(path): case.name for case in corpus.cases for path in case.files}
    left_out = set(map(normalised, corpus.left_out))
    alerts = sorted(alert for alert in testimony.alerts if alert.place.path not in left_out)
    if corpus.rules.measure is Measure.STRICT_F1:
        alerts = [alert for alert in alerts if not alert.advisory]
    alerts_of = defaultdict(list)
    for alert in alerts:
        alerts_of[owner.get(alert.place.path, NO_CASE)].append(alert)

    labels_of = {case.name: case.labels for case in corpus.cases} | {NO_CASE: ()}
    logs = {
        stage: [
            entry
            for name, labels in labels_of.items()
            for entry in judge(name, labels, alerts_of[name], corpus.rules.within, stage)
        ]
        for stage in testimony.stages
    }
    log = logs[Stage.SURVIVED]
    unfinished = _unfinished_cases(corpus, testimony)
    return Run(
        corpus=subject,
        tool=testimony.tool,
        settings=testimony.settings,
        total=metrics.metrics(log, corpus.rules),
        score=metrics.own_score(corpus, log, alerts, {gap.case for gap in unfinished}),
        stages={stage: metrics.metrics(entries, corpus.rules) for stage, entries in logs.items()},
        by_cwe=metrics.by_cwe(log, corpus.rules),
        confusion=metrics.confusion(log),
        unfinished=unfinished,
        log=tuple(log),
    )


def _unfinished_cases(corpus: Corpus, testimony: Testimony) -> tuple[UnfinishedCase, ...]:
    """A case is unfinished when a file that it owns or shares is, or a folder that holds one."""
    reasons = {gap.path: gap.reason for gap in sorted(testimony.unfinished, reverse=True)}
    unfetched = tuple(UnfinishedCase(case.name, "not fetched") for case in corpus.cases if not case.programs)
    if not reasons:
        return unfetched

    def reason_in(paths: Sequence[str]) -> str | None:
        files = (PurePosixPath(normalised(path)) for path in paths)
        places = (str(place) for file in files for place in (file, *file.parents))
        return next((f"{place}: {reasons[place]}" for place in places if place in reasons), None)

    shared = {program: reason_in(program.shared) for program in corpus.files_by_program()}
    return unfetched + tuple(
        UnfinishedCase(case.name, reason)
        for case in corpus.cases
        if (reason := reason_in(case.files) or next(filter(None, map(shared.get, case.programs)), None))
    )
