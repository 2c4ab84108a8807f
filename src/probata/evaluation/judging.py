"""Gives every label and every alert of a case its outcome, with the reason."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from probata.evaluation.alerts import Alert, Stage
from probata.evaluation.corpus import Label
from probata.evaluation.matching import distance, match, same_family


class Outcome(StrEnum):
    TP = "tp"
    FN = "fn"
    TN = "tn"
    CONTROL = "control"
    DUPLICATE = "duplicate"
    UNMATCHED = "unmatched"


class Entry(Struct, frozen=True, kw_only=True):
    case: str
    outcome: Outcome
    place: str
    """The label's place, or the alert's when no label is credited with it."""
    cwe: int | None
    """Likewise."""
    reported_cwe: int | None = None
    """What the tool said of that place, even where it named another weakness."""
    reason: str


def judge(
    case: str, labels: Sequence[Label], alerts: Sequence[Alert], within: int, stage: Stage
) -> Iterator[Entry]:
    """Only the alerts that stand after `stage` count. The others can still explain a silence."""
    standing = [alert for alert in alerts if alert.stands_after(stage)]
    matching = match(labels, standing, within)

    for position, label in enumerate(labels):
        if position in matching.alert_of:
            outcome = Outcome.TP if label.flaw else Outcome.CONTROL
            reported, reason = _hit(label, standing[matching.alert_of[position]])
        else:
            outcome = Outcome.FN if label.flaw else Outcome.TN
            reported, reason = _silence(label, alerts, within, stage)
        place = str(label.places[0])
        yield Entry(
            case=case, outcome=outcome, place=place, cwe=label.cwe, reported_cwe=reported, reason=reason
        )

    credited = set(matching.alert_of.values())
    for index, alert in enumerate(standing):
        if index in credited:
            continue
        reported = cwe = next(iter(alert.cwes), None)
        if fits := matching.candidates.get(index):
            outcome, cwe = Outcome.DUPLICATE, labels[fits[0]].cwe
            reason = f"{alert} repeats {standing[matching.alert_of[fits[0]]]}"
        else:
            outcome, reason = Outcome.UNMATCHED, f"{alert} fits no label"
        place = str(alert.place)
        yield Entry(case=case, outcome=outcome, place=place, cwe=cwe, reported_cwe=reported, reason=reason)


def _hit(label: Label, alert: Alert) -> tuple[int | None, str]:
    gap = distance(label, alert)
    where = f"{_lines(gap)} from" if gap else "on"
    reported = label.cwe if label.cwe in alert.cwes else alert.cwes[0]
    return reported, f"{alert} is {where} {'the flaw' if label.flaw else 'a negative control'}"


def _silence(label: Label, alerts: Sequence[Alert], within: int, stage: Stage) -> tuple[int | None, str]:
    """Why no alert is credited to a label, from the nearest miss to the farthest."""
    in_file = sorted((gap, alert) for alert in alerts if (gap := distance(label, alert)) is not None)
    for gap, alert in in_file:
        if gap == 0 and alert.refutation and same_family(label, alert) and not alert.stands_after(stage):
            return None, f"{alert} was refuted: {alert.refutation}"
    standing = [(gap, alert) for gap, alert in in_file if alert.stands_after(stage)]
    for gap, alert in standing:
        if gap <= within and same_family(label, alert):
            return None, f"{alert} is credited to another label"
    for gap, alert in standing:
        if gap == 0 and label.flaw:
            return next(iter(alert.cwes), None), f"{alert} is not of the family of CWE-{label.cwe}"
    for gap, alert in standing:
        if label.flaw and same_family(label, alert):
            return None, f"the nearest is {alert}, {_lines(gap)} away (the limit is {within})"
    return None, "nothing of this weakness was reported here"


def _lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count} lines"
