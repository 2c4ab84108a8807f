"""Gathers every flow that ends at a sink."""

from probata.flow.engine import Engine
from probata.flow.entities import FunctionInfo
from probata.flow.summary import Arrival, Sink
from probata.flow.taint import Source


def arrivals(engine: Engine) -> list[Arrival]:
    """Each flow's root is a Source."""
    found = [arrival for _, summary in engine.summaries() for arrival in summary.arrivals]
    # A class's body tries its decorated methods with no instance, and so without the hooks that run first.
    handled = {(arrival.at, arrival.flow.root) for arrival in found if arrival.entry.is_callable}
    found = [one for one in found if not _is_a_class(one.entry) or (one.at, one.flow.root) not in handled]
    seen = {(arrival.at, arrival.flow.root) for arrival in found}
    # A remote flow that no entry point took still counts: its function is reached in a way that was not seen.
    return found + [
        Arrival(at, flow, function)
        for function, summary in engine.summaries()
        for at, flows in summary.hits.items()
        for flow in flows
        if isinstance(at, Sink) and isinstance(flow.root, Source) and (at, flow.root) not in seen
    ]


def _is_a_class(function: FunctionInfo) -> bool:
    return function.owner is not None and function is function.owner.body
