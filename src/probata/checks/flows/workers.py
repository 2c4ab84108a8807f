"""Tells a worker's listener from a page's. Both listen for `message`, but only a page hears strangers."""

from collections.abc import Iterator

from probata.checks.reading.texts import functions_at
from probata.flow.domain.summary import Arrival
from probata.flow.domain.taint import Source, steps
from probata.flow.solve.engine import Engine
from probata.program.entities import FunctionInfo

_DATA = "builtins.WindowMessage.data"
_OF_A_PAGE = frozenset(("window", "document"))


def is_to_a_worker(engine: Engine, arrival: Arrival) -> bool:
    is_a_message = isinstance(source := arrival.flow.root, Source) and source.name.startswith(_DATA)
    return is_a_message and all(
        _OF_A_PAGE.isdisjoint(function.code.mentions)
        for listener in _listeners(engine, arrival)
        for function in listener.module.functions
    )


def _listeners(engine: Engine, arrival: Arrival) -> Iterator[FunctionInfo]:
    """Where the flow enters, and where the data is read, which differ if it is kept for later."""
    yield arrival.entry
    for first in steps(arrival.flow.trail)[:1]:
        yield from functions_at(engine.program.modules[first.path], first.line)
