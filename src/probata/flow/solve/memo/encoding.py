"""Summaries as bytes: to be kept or sent, and to be told apart by a digest.

They are pickled, because values share their parts: a trail that is written out in full can be of any length.
A function, class or module is written as its module's stamp and its place there. Reading makes nothing but
Probata's own data.
"""

import io
import pickle
import sys
from collections.abc import Callable, Mapping
from enum import Enum
from hashlib import blake2b
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import astuple

from probata.core import limits
from probata.flow.domain.summary import Summary
from probata.flow.domain.taint import Flow, Trail
from probata.flow.domain.values import NOTHING, UNKNOWN, Value
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo

Entity = ModuleInfo | FunctionInfo | ClassInfo
_Reducers = dict[type, Callable[[Any], Any]]
_BY_NAME = {UNKNOWN: "UNKNOWN", NOTHING: "NOTHING"}
"""These are known by their identity."""


class Gone:
    """Stands for something in a module that has changed, and so equals nothing in the program."""


def _entity(stamp: bytes, place: int) -> Entity | Gone:
    raise NotImplementedError("Each reader has its own, which knows the program.")


def _perhaps_by_name(value: Value) -> Any:
    return _BY_NAME.get(value) or value.__reduce__()


class Encoding:
    def __init__(self, stamps: Mapping[ModuleInfo, bytes]) -> None:
        self._entities: dict[bytes, tuple[Entity, ...]] = {
            stamp: (module, *module.functions, *module.classes) for module, stamp in stamps.items()
        }
        references = {
            entity: (_entity, (stamp, place))
            for stamp, entities in self._entities.items()
            for place, entity in enumerate(entities)
        }
        self._reducers: _Reducers = dict.fromkeys(
            (ModuleInfo, FunctionInfo, ClassInfo), references.__getitem__
        )
        self._trails: dict[int, tuple[Trail, bytes]] = {}
        self._stream = io.BytesIO()
        self._digester = pickle.Pickler(self._stream, pickle.HIGHEST_PROTOCOL)
        self._digester.fast = True  # Equal parts are written alike, whether or not they are one object.
        self._digester.dispatch_table = self._reducers | {
            Value: _perhaps_by_name,
            Flow: self._with_a_short_trail,
        }

    def digest(self, summary: Summary) -> bytes:
        """Of all that a caller may read."""
        self._stream.seek(0)
        self._stream.truncate()
        self._digester.dump(summary.for_callers())
        return blake2b(self._stream.getvalue(), digest_size=12).digest()

    def _with_a_short_trail(self, flow: Flow) -> tuple[type, tuple[object, ...]]:
        *facts, trail, is_remote = astuple(flow)
        return Flow, (*facts, self._of_trail(trail), is_remote)

    def _of_trail(self, trail: Trail) -> bytes:
        known, pending = self._trails, [trail]
        while pending:
            if id(part := pending[-1]) in known:
                pending.pop()
            elif not isinstance(part, tuple):
                known[id(part)] = part, msgpack.encode(part)
            elif id(part[0]) in known and id(part[1]) in known:
                both = known[id(part[0])][1] + known[id(part[1])][1]
                known[id(part)] = part, blake2b(both, digest_size=12).digest()
            else:
                pending += part
        return known[id(trail)][1]

    def writer(self) -> "Writer":
        return Writer(self._reducers)

    def reader(self) -> "Reader":
        return Reader(self._entities)


class Writer:
    """A part that it has written once, it only names from then on. So one reader must get all, in order."""

    def __init__(self, reducers: _Reducers) -> None:
        self._stream = io.BytesIO()
        self._pickler: pickle.Pickler | None = pickle.Pickler(self._stream, pickle.HIGHEST_PROTOCOL)
        # Once these have been written, no value needs a second look.
        self._pickler.dispatch_table = {Value: _perhaps_by_name}
        self._pickler.dump(tuple(_BY_NAME))
        self._pickler.dispatch_table = reducers

    def encoded(self, data: object) -> bytes | None:
        """None if it is nested too deep to be written, and for all that follows."""
        if self._pickler is None:
            return None
        depth = sys.getrecursionlimit()
        try:
            sys.setrecursionlimit(limits.KEPT_DEPTH)
            self._pickler.dump(data)
        except RecursionError:
            self._pickler = None
            return None
        finally:
            sys.setrecursionlimit(depth)
        written = self._stream.getvalue()
        self._stream.seek(0)
        self._stream.truncate()
        return written


class Reader(pickle.Unpickler):
    def __init__(self, entities: Mapping[bytes, tuple[Entity, ...]]) -> None:
        self._stream, self._entities = io.BytesIO(), entities
        self._has_failed = False
        super().__init__(self._stream)

    def decoded(self, data: bytes) -> Any:
        """None if it is anything else than Probata's own data, and for all that follows."""
        if self._has_failed:
            return None
        self._stream.seek(0)
        self._stream.write(data)
        self._stream.truncate()
        self._stream.seek(0)
        found = None
        try:
            while self._stream.tell() < len(data):
                found = self.load()
        except pickle.UnpicklingError:
            self._has_failed = True
            return None
        return found

    def _entity(self, stamp: bytes, place: int) -> Entity | Gone:
        return self._entities[stamp][place] if stamp in self._entities else Gone()

    def find_class(self, module: str, name: str) -> object:
        if module.startswith("msgspec.") and name == "rebuild":  # It makes a Struct from keywords.
            return lambda kind, keywords: kind(**keywords)
        is_own = module.startswith("probata.") and module in sys.modules
        found = vars(sys.modules[module]).get(name) if is_own else None
        if found is _entity:
            return self._entity
        is_data = isinstance(found, type) and issubclass(found, Struct | Enum | Gone)
        if is_data or isinstance(found, Value):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a summary")
