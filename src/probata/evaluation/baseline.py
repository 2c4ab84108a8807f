"""Folds repeated runs into the worst that any of them did."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from probata.core.errors import UsageError
from probata.evaluation.alerts import Tool
from probata.evaluation.judging import Outcome
from probata.evaluation.run import SCHEMA_VERSION, Run, Subject


class Floors(Struct, frozen=True, kw_only=True):
    tp: int
    precision: float
    recall: float
    f1: float
    score: float


class Ceilings(Struct, frozen=True, kw_only=True):
    fp: int
    fn: int
    control: int
    unmatched: int
    duplicate: int
    unfinished: int


class Faults(Struct, frozen=True, omit_defaults=True):
    """What went wrong in one case."""

    fn: int = 0
    control: int = 0
    unmatched: int = 0
    duplicate: int = 0
    unfinished: int = 0


class Baseline(Struct, frozen=True, kw_only=True, tag_field="kind", tag="baseline"):
    schema_version: int = SCHEMA_VERSION
    corpus: Subject
    tools: tuple[Tool, ...]
    settings: tuple[str, ...]
    runs: int
    floors: Floors
    ceilings: Ceilings
    unstable: tuple[str, ...]
    """The cases whose outcomes differed between the runs."""
    faults: dict[str, Faults]
    """The ceilings of each case that had any fault, so that a gate can name what got worse."""


def fold(runs: Sequence[Run]) -> Baseline:
    passes = [one for run in runs for one in run.passes]
    for one in passes:
        require_comparable(passes[0].corpus, one.corpus)
        if one.settings != passes[0].settings:
            raise UsageError("The runs had different settings. Fold only repeats of one measurement.")
    totals = [one.total for one in passes]
    outcomes = [outcomes_by_case(one) for one in passes]
    cases = sorted(set().union(*outcomes))
    faults = {case: _worst([seen[case] for seen in outcomes]) for case in cases}
    return Baseline(
        corpus=passes[0].corpus,
        tools=tuple(dict.fromkeys(one.tool for one in passes)),
        settings=passes[0].settings,
        runs=len(passes),
        floors=Floors(
            tp=min(total.tp for total in totals),
            precision=min(total.precision for total in totals),
            recall=min(total.recall for total in totals),
            f1=min(total.f1 for total in totals),
            score=min(one.score.value for one in passes),
        ),
        ceilings=Ceilings(
            fp=max(total.fp for total in totals),
            fn=max(total.fn for total in totals),
            control=max(total.control for total in totals),
            unmatched=max(total.unmatched for total in totals),
            duplicate=max(total.duplicate for total in totals),
            unfinished=max(len(one.unfinished) for one in passes),
        ),
        unstable=tuple(case for case in cases if any(seen[case] != outcomes[0][case] for seen in outcomes)),
        faults={case: worst for case, worst in faults.items() if worst != Faults()},
    )


def require_comparable(a: Subject, b: Subject) -> None:
    if a.fingerprint != b.fingerprint:
        raise UsageError(
            f"The corpus fingerprints differ: {a.fingerprint[:12]} ({a.name}, {a.cases} cases) and "
            f"{b.fingerprint[:12]} ({b.name}, {b.cases} cases). "
            "Measure the same cases, or renew the baseline."
        )
    if a.rules != b.rules:
        raise UsageError("The runs were scored by different rules. Give both the same corpus and --within.")


UNFINISHED = "unfinished"
Outcomes = Counter[tuple[str, str]]
"""How often each outcome occurred at each place of one case."""


def outcomes_by_case(run: Run) -> defaultdict[str, Outcomes]:
    cases: defaultdict[str, Outcomes] = defaultdict(Counter)
    for entry in run.log:
        cases[entry.case][entry.outcome, f"{entry.place} CWE-{entry.cwe or '?'}"] += 1
    for gap in run.unfinished:
        cases[gap.case][UNFINISHED, ""] += 1
    return cases


def _worst(passes: Sequence[Outcomes]) -> Faults:
    def most(kind: str) -> int:
        return max(sum(count for (seen, _), count in one.items() if seen == kind) for one in passes)

    kinds = (Outcome.FN, Outcome.CONTROL, Outcome.UNMATCHED, Outcome.DUPLICATE, UNFINISHED)
    return Faults(*map(most, kinds))
