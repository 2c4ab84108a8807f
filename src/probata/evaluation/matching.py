"""Pairs alerts with labels, one to one, by path, nearness and weakness."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence

from msgspec import Struct

from probata.core.cwe import related
from probata.evaluation.alerts import Alert
from probata.evaluation.corpus import Label, Place


class Matching(Struct, frozen=True):
    """Labels and alerts are given by their positions."""

    alert_of: dict[int, int]
    """The one alert that is credited to each label that has any."""
    candidates: dict[int, list[int]]
    """The labels that each alert fits, nearest first. An alert that fits none is absent."""


def same_family(label: Label, alert: Alert) -> bool:
    return any(related(ours, theirs) for ours in (label.cwe, *label.accepted_cwes) for theirs in alert.cwes)


def same_cwe(label: Label, alert: Alert) -> bool:
    return any(cwe == label.cwe or cwe in label.accepted_cwes for cwe in alert.cwes)


def distance(label: Label, alert: Alert) -> int | None:
    """The lines from the alert to the label: 0 when they overlap, and None when they share no file."""
    gaps = (_gap(place, alert.place) for place in label.places if place.path == alert.place.path)
    return min(gaps, default=None)


def match(
    labels: Sequence[Label],
    alerts: Sequence[Alert],
    within: int,
    agrees: Callable[[Label, Alert], bool] = same_family,
) -> Matching:
    """As many labels as possible get an alert, and the nearest one where there is a choice."""
    in_file = defaultdict(set)
    for position, label in enumerate(labels):
        for place in label.places:
            in_file[place.path].add(position)

    candidates: dict[int, list[int]] = {}
    pairs = []
    for index, alert in enumerate(alerts):
        fits = sorted(
            (gap, not labels[position].flaw, position)
            for position in in_file[alert.place.path]
            if (gap := distance(labels[position], alert)) is not None
            and gap <= within
            and agrees(labels[position], alert)
        )
        # An alert that is nearest to a control is about the control, however close a flaw lies, and
        # the other way round.
        for gap, control, position in fits:
            if control == fits[0][1]:
                candidates.setdefault(index, []).append(position)
                pairs.append((gap, position, index))

    alert_of: dict[int, int] = {}
    waiting = set(candidates)
    for _, position, index in sorted(pairs):
        if position not in alert_of and index in waiting:
            alert_of[position] = index
            waiting.remove(index)
    for index in sorted(waiting):
        _make_room(index, candidates, alert_of)
    return Matching(alert_of, candidates)


def _make_room(alert: int, candidates: dict[int, list[int]], alert_of: dict[int, int]) -> None:
    """Credit one more alert, if others can each move on to another label that they fit."""
    reached_from: dict[int, int | None] = dict.fromkeys(candidates[alert])
    queue = deque(reached_from)
    while queue:
        label = queue.popleft()
        if label not in alert_of:
            while (previous := reached_from[label]) is not None:
                alert_of[label] = alert_of[previous]
                label = previous
            alert_of[label] = alert
            return
        for other in candidates[alert_of[label]]:
            if other not in reached_from:
                reached_from[other] = label
                queue.append(other)


def _gap(a: Place, b: Place) -> int:
    if a.first is None or a.last is None:
        return 0
    if b.first is None or b.last is None:
        # An alert on a whole file points at no line, so it is as far from one as the file's top.
        return a.first - 1
    return max(0, a.first - b.last, b.first - a.last)
