"""Sums the cases of a pinned corpus up into breakdowns, and into one score."""

from collections.abc import Sequence, Set

from probata.evaluation.corpus import Measure
from probata.evaluation.judging import Entry, Outcome
from probata.evaluation.metrics import Score, ratio
from probata.evaluation.pinned.cases import Tally
from probata.evaluation.run import Breakdowns


def breakdowns(tallies: Sequence[Tally]) -> Breakdowns:
    tables: Breakdowns = {}
    for tally in tallies:
        for title, name in tally.rows.items():
            row = tables.setdefault(title, {}).setdefault(name, dict.fromkeys(tally.columns, 0))
            for column in tally.columns:
                row[column] += tally.counts[column]
    return {title: dict(sorted(rows.items())) for title, rows in tables.items()}


def own_score(
    measure: Measure, cases: int, log: Sequence[Entry], unfinished: Set[str], tables: Breakdowns
) -> Score:
    """An unfinished case earns nothing, and a finding with no judgement counts against Probata."""

    def cases_with(*outcomes: Outcome) -> set[str]:
        return {entry.case for entry in log if entry.outcome in outcomes}

    if measure is Measure.WORTH_FIXING:
        high = tables.get("severity", {}).get("high", {"real": 0, "findings": 0})
        real, findings = high["real"], high["findings"]
        return Score("High findings judged real", ratio(real, findings), f"{real} of {findings}")
    if measure is Measure.CAUGHT_LESS_ALARMS:
        # Most mutants are harmless, so the share of right verdicts would reward an auditor that says nothing.
        flawed = len(cases_with(Outcome.TP, Outcome.FN))
        caught, harmless = len(cases_with(Outcome.TP) - unfinished), cases - flawed
        alarms = harmless - len(cases_with(Outcome.TN) - unfinished)
        return Score(
            "Share of flawed ones caught, less share of harmless ones that do not pass",
            ratio(caught, flawed) - ratio(alarms, harmless),
            f"{caught} of {flawed}, less {alarms} of {harmless}",
        )
    right = cases - len(cases_with(Outcome.FN, Outcome.CONTROL) | unfinished)
    return Score(
        "Finished cases with the flaw caught and no false alarm", ratio(right, cases), f"{right} of {cases}"
    )
