"""Decides whether a run is worse than its baseline."""

from msgspec import Struct

from probata.evaluation.baseline import Baseline, Faults, require_comparable

F1_TOLERANCE = 0.01

FAULT_NAMES = {
    "fn": "missed flaws",
    "control": "findings on negative controls",
    "unmatched": "unmatched findings",
    "duplicate": "duplicate findings",
    "unfinished": "unfinished cases",
}


class Decision(Struct, frozen=True):
    failures: tuple[str, ...]
    worse_cases: tuple[str, ...]
    """These explain a failure, and cause none: a loss in one case may be made up in another."""


def decide(now: Baseline, baseline: Baseline, tolerance: float = F1_TOLERANCE) -> Decision:
    """`now` is the run, folded, so that each of its passes has to hold."""
    require_comparable(now.corpus, baseline.corpus)
    failures = []
    # Rounded, so that a fall of exactly the tolerance is not failed by binary fractions.
    if round(baseline.floors.f1 - now.floors.f1, 9) > tolerance:
        failures.append(f"F1 fell from {baseline.floors.f1:.3f} to {now.floors.f1:.3f}, past {tolerance:g}")
    if now.floors.tp < baseline.floors.tp:
        failures.append(f"true positives fell from {baseline.floors.tp} to {now.floors.tp}")
    for fault in ("control", "unmatched", "duplicate", "unfinished"):
        allowed, seen = getattr(baseline.ceilings, fault), getattr(now.ceilings, fault)
        if seen > allowed:
            failures.append(f"{FAULT_NAMES[fault]} rose from {allowed} to {seen}")
    worse = (
        f"{case}: {name} {allowed} → {seen}"
        for case, faults in now.faults.items()
        for fault, name in FAULT_NAMES.items()
        if (seen := getattr(faults, fault)) > (allowed := getattr(baseline.faults.get(case, Faults()), fault))
    )
    return Decision(tuple(failures), tuple(worse))
