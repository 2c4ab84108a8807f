"""Doubts an input that seems to reach unguarded sinks all over a program.

A maintained program seldom has one flaw in so many files. Such input is mostly a base address or a setting
that is harmless for a reason that the engine did not see, and if it is not, one change mends it.
"""

from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from probata.core import limits
from probata.core.claims import Ruling, Trace
from probata.core.report import Severity, Status

_EVERYWHERE = "the input, which seems to reach sinks in {} files, must have no defence where it is read"


def tempered(rulings: list[Ruling]) -> Iterator[Ruling]:
    """The ruling nearest to such an input becomes PARTIAL, and the others low as well."""
    reached: dict[Hashable, list[Ruling]] = {}
    for ruling in rulings:
        for trace in _standing(ruling)[:1]:
            reached.setdefault(_input(trace), []).append(ruling)
    files = {read: len({one.claim.path for one in group}) for read, group in reached.items()}
    nearest = {read: min(reached[read], key=_distance) for read in reached if files[read] > limits.HUB_FILES}
    for ruling in rulings:
        traces = _standing(ruling)
        if not traces or not all(_input(trace) in nearest for trace in _as_grave(ruling)):
            yield ruling
            continue
        read = _input(traces[0])
        yield replace(
            ruling,
            claim=ruling.claim if ruling is nearest[read] else replace(ruling.claim, severity=Severity.LOW),
            status=_unsure(ruling.status),
            statuses=tuple(map(_unsure, ruling.statuses)),
            reason=_with_precondition(ruling.reason, _EVERYWHERE.format(files[read])),
        )


def _standing(ruling: Ruling) -> tuple[Trace, ...]:
    return ruling.traces if ruling.statuses and not ruling.claim.in_test else ()


def _as_grave(ruling: Ruling) -> Iterator[Trace]:
    """The flows that would each give it its status."""
    return (
        one for one, status in zip(ruling.traces, ruling.statuses, strict=True) if status is ruling.status
    )


def _input(trace: Trace) -> Hashable:
    return trace.steps[0].path, trace.steps[0].line, trace.source


def _distance(ruling: Ruling) -> tuple[bool, int, str, int]:
    is_unsure = ruling.status is not Status.CONFIRMED
    return is_unsure, len(ruling.traces[0].steps), ruling.claim.path, ruling.claim.line


def _unsure(status: Status) -> Status:
    return Status.PARTIAL if status is Status.CONFIRMED else status


def _with_precondition(reason: str, need: str) -> str:
    start = "Precondition: "
    return (
        f"{start}{need}; {reason.removeprefix(start)}"
        if reason.startswith(start)
        else f"{start}{need}. {reason}"
    )
