"""Summaries as bytes: to be kept, and to be told apart by a digest.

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
from probata.flow.domain.summary import Context, Summary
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
        self._reducers[Value] = lambda value: _BY_NAME.get(value) or value.__reduce__()
        self._trails: dict[int, tuple[Trail, bytes]] = {}
        self._stream = io.BytesIO()
        self._digester = pickle.Pickler(self._stream, pickle.HIGHEST_PROTOCOL)
        self._digester.fast = True  # Equal parts are written alike, whether or not they are one object.
        self._digester.dispatch_table = self._reducers | {Flow: self._with_a_short_trail}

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

    def encoded(self, data: object) -> bytes | None:
        """None if it is nested too deep to be written."""
        stream = io.BytesIO()
        writer = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
        writer.dispatch_table = self._reducers
        depth = sys.getrecursionlimit()
        sys.setrecursionlimit(limits.KEPT_DEPTH)
        try:
            writer.dump(data)
        except RecursionError:
            return None
        finally:
            sys.setrecursionlimit(depth)
        return stream.getvalue()

    def decoded(self, data: bytes) -> Any:
        """None if it is anything else than Probata's own data."""
        try:
            return _Reader(io.BytesIO(data), self._entities).load()
        except pickle.UnpicklingError:
            return None


class _Reader(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, entities: Mapping[bytes, tuple[Entity, ...]]) -> None:
        super().__init__(stream)
        self._entities = entities

    def _entity(self, stamp: bytes, place: int) -> Entity | Gone:
        return self._entities[stamp][place] if stamp in self._entities else Gone()

    def find_class(self, module: str, name: str) -> object:
        if module.startswith("msgspec.") and name == "rebuild":  # It makes a Struct from keywords.
            return lambda kind, keywords: kind(**keywords)
        is_own = module.startswith("probata.") and module in sys.modules
        found = vars(sys.modules[module]).get(name) if is_own else None
        if found is _entity:
            return self._entity
        is_data = isinstance(found, type) and issubclass(found, Struct | Enum | Context | Gone)
        if is_data or isinstance(found, Value):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a summary")
