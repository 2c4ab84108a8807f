"""Finds the writes to shared state by which one input seems to reach a whole program.

A session or a table of settings holds many unrelated things. Where input that one function leaves there
turns up at sinks of several kinds in many files, the engine has almost surely taken one entry for the others.
"""

from collections.abc import Iterable

from probata.core import limits
from probata.core.claims import KEPT
from probata.core.report import Step
from probata.flow.summary import Arrival
from probata.flow.taint import Flow, clears_everything, every_step


def keepings(flow: Flow) -> set[Step]:
    """The steps at which it enters shared state."""
    return {step for step in every_step(flow.trail) if KEPT in step.note}


def hubs_of(arrivals: Iterable[Arrival]) -> set[Step]:
    reached: dict[Step, set[tuple[str, str]]] = {}
    for arrival in arrivals:
        if not clears_everything(arrival.flow.marks):
            for step in keepings(arrival.flow):
                reached.setdefault(step, set()).add((arrival.at.rule, arrival.at.function.module.path))
    return {
        step
        for step, sinks in reached.items()
        if len({rule for rule, _ in sinks}) > limits.HUB_RULES
        and len({path for _, path in sinks}) > limits.HUB_FILES
    }
