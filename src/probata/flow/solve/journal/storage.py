"""A journal as bytes.

It is pickled, because its values share their parts: a trail that is written out in full can be of any length.
Functions, classes and modules are written as references, and reading makes nothing but Probata's own data.
"""

import io
import pickle
import sys
from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from typing import Any

from msgspec import Struct

from probata.core import limits
from probata.core.marks import Mark
from probata.core.steps import Step
from probata.flow.domain.summary import Context, Sink, Summary
from probata.flow.domain.taint import Flow
from probata.flow.domain.values import NOTHING, UNKNOWN, Instance, Value
from probata.flow.solve.journal.changes import Stamps, unchanged
from probata.flow.solve.journal.records import Journal, Record
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo, Symbol
from probata.program.linking import Program

_NUMEROUS = (Value, Flow, Step, Mark, Instance, Symbol, Sink, Summary, Record)
"""Naming how these are written saves the pickler a search for each."""


class Gone:
    """Stands for something in a module that has changed, and so equals no answer."""


def encoded(journal: Journal, program: Program, stamps: Stamps) -> bytes | None:
    """None if it is nested too deep to be written, or is too large."""
    stream = io.BytesIO()
    writer = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
    writer.dispatch_table = reducers = _reducers(program)
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(limits.JOURNAL_DEPTH)
    try:
        writer.dump((stamps, UNKNOWN, NOTHING))
        # The two values that are known by their identity went by name. All others go by their fields.
        reducers.update((kind, kind.__reduce__) for kind in _NUMEROUS)
        writer.dump((journal.records, journal.placeholders.inputs))
    except (RecursionError, MemoryError):
        return None
    finally:
        sys.setrecursionlimit(depth)
    return stream.getvalue()


def decoded(data: bytes, program: Program, stamps: Stamps) -> Journal:
    reader = _Reader(io.BytesIO(data))
    try:
        reader.modules.update(unchanged(program, reader.load()[0], stamps))
        records, inputs = reader.load()
    except pickle.UnpicklingError:
        return Journal()
    # Blanks are never given up, and there are only so many.
    return Journal(records, inputs) if len(inputs) <= limits.JOURNAL_PLACEHOLDERS else Journal()


def _entity(modules: Mapping[str, ModuleInfo], path: str, kind: str | None, index: int) -> object:
    if (module := modules.get(path)) is None:
        return Gone()
    return getattr(module, kind)[index] if kind else module


def _reducers(program: Program) -> dict[type, Callable[[Any], Any]]:
    def member(kind: str) -> Callable[[Any], Any]:
        every = (getattr(module, kind) for module in program.modules.values())
        indexes = {one: index for own in every for index, one in enumerate(own)}
        return lambda one: (_entity, (one.module.path, kind, indexes[one]))

    return {
        ModuleInfo: lambda module: (_entity, (module.path, None, 0)),
        FunctionInfo: member("functions"),
        ClassInfo: member("classes"),
        Value: {UNKNOWN: "UNKNOWN", NOTHING: "NOTHING"}.__getitem__,
    }


class _Reader(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.modules: dict[str, ModuleInfo] = {}

    def find_class(self, module: str, name: str) -> object:
        if module.startswith("msgspec.") and name == "rebuild":  # It makes a Struct from keywords.
            return lambda kind, keywords: kind(**keywords)
        is_own = module.startswith("probata.") and module in sys.modules
        found = vars(sys.modules[module]).get(name) if is_own else None
        if found is _entity:
            return partial(_entity, self.modules)
        if isinstance(found, Value) or (
            isinstance(found, type) and issubclass(found, Struct | Enum | Context | Gone)
        ):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a journal")
