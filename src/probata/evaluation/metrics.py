"""Counts outcomes into precision, recall, F1 and each benchmark's own score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from statistics import fmean

from msgspec import Struct

from probata.evaluation.alerts import Alert, Stage
from probata.evaluation.corpus import Corpus, Measure, Rules
from probata.evaluation.judging import Entry, Outcome
from probata.evaluation.matching import match, same_cwe


class Metrics(Struct, frozen=True, kw_only=True):
    """A ratio with nothing to divide by is 0."""

    tp: int
    fp: int
    fn: int
    tn: int
    precision: float
    recall: float
    f1: float
    control: int
    unmatched: int
    duplicate: int


class Score(Struct, frozen=True):
    name: str
    value: float
    """A fraction."""
    detail: str = ""
    """The counts behind it, where they are not the run's totals."""


class Confusion(Struct, frozen=True):
    """How often one weakness was labelled and another reported. None stands for nothing."""

    labelled: int | None
    reported: int | None
    count: int


def metrics(entries: Iterable[Entry], rules: Rules) -> Metrics:
    count = Counter(entry.outcome for entry in entries)
    tp, fn, fp = count[Outcome.TP], count[Outcome.FN], count[Outcome.CONTROL]
    if rules.exhaustive:
        fp += count[Outcome.UNMATCHED] + count[Outcome.DUPLICATE]
    return Metrics(
        tp=tp,
        fp=fp,
        fn=fn,
        tn=count[Outcome.TN],
        precision=ratio(tp, tp + fp),
        recall=ratio(tp, tp + fn),
        f1=ratio(2 * tp, 2 * tp + fp + fn),
        control=count[Outcome.CONTROL],
        unmatched=count[Outcome.UNMATCHED],
        duplicate=count[Outcome.DUPLICATE],
    )


def by_cwe(entries: Iterable[Entry], rules: Rules) -> dict[int, Metrics]:
    """Alerts that name no CWE stand under 0."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.cwe or 0].append(entry)
    return {cwe: metrics(groups[cwe], rules) for cwe in sorted(groups)}


def confusion(entries: Iterable[Entry]) -> tuple[Confusion, ...]:
    cells = Counter(
        (entry.cwe if entry.outcome in (Outcome.TP, Outcome.FN) else None, entry.reported_cwe)
        for entry in entries
        if entry.outcome not in (Outcome.TN, Outcome.DUPLICATE)
    )
    order = sorted(cells, key=lambda cell: (cell[0] is None, cell[0] or 0, cell[1] is None, cell[1] or 0))
    return tuple(Confusion(*cell, cells[cell]) for cell in order)


def own_score(
    corpus: Corpus, entries: Sequence[Entry], alerts: Sequence[Alert], unfinished: Set[str]
) -> Score:
    match corpus.rules.measure:
        case Measure.YOUDEN:
            return Score("TPR less FPR, averaged over weaknesses", _youden(entries, corpus.rules))
        case Measure.DISCRIMINATION:
            value = _discrimination(entries, unfinished)
            return Score("Cases with every flaw found and every control quiet", value)
        case Measure.HITS:
            return Score("Flaws reported on a labelled line", metrics(entries, corpus.rules).recall)
        case Measure.STRICT_F1:
            return _strict_f1(corpus, alerts)
    raise ValueError(f"{corpus.rules.measure} is not a score of labelled lines")


def _youden(entries: Sequence[Entry], rules: Rules) -> float:
    labelled = [row for row in by_cwe(entries, rules).values() if row.tp + row.fn + row.control + row.tn]
    return fmean(row.recall - ratio(row.control, row.control + row.tn) for row in labelled)


def _discrimination(entries: Sequence[Entry], unfinished: Set[str]) -> float:
    """A control is not quiet for having gone unread, so an unfinished case earns nothing."""
    cases = {entry.case for entry in entries if entry.outcome in (Outcome.TP, Outcome.FN)}
    wrong = {entry.case for entry in entries if entry.outcome in (Outcome.FN, Outcome.CONTROL)}
    return ratio(len(cases - wrong - unfinished), len(cases))


def _strict_f1(corpus: Corpus, alerts: Sequence[Alert]) -> Score:
    """Only a label's listed CWEs match, not their families, and every other alert is a false positive."""
    flaws = [label for case in corpus.cases for label in case.labels if label.flaw]
    counted = [alert for alert in alerts if alert.stands_after(Stage.SURVIVED)]
    tp = len(match(flaws, counted, corpus.rules.within, same_cwe).alert_of)
    detail = f"{tp} TP, {len(counted) - tp} FP, {len(flaws) - tp} FN, precision {ratio(tp, len(counted)):.1%}"
    return Score("F1 by RealVuln's rules", ratio(2 * tp, len(flaws) + len(counted)), detail)


def ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
