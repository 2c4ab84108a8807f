"""Lists what must be so for a flow to be real, where the engine could not tell."""

import re
from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from probata.core import lazy, limits
from probata.core.claims import ASSUMED, KEPT, RETURNED, Origin
from probata.core.report import Step
from probata.finders.hubs import keepings
from probata.flow.engine import Engine
from probata.flow.taint import BLURRED, MERGED, PASSED, UNRESOLVED, WHOLE, Flow, every_step

SAME_PART = "the part of the object that holds the input must be the part that is used"
_SAME_REQUEST = "the function that sets the global variable must run earlier in the same request"
_RELAYED = "the functions that hand it on through shared state must run in that order, on the same objects"
_SAME_OBJECT = "the object or the entry in which it is kept must be the one that is later read"
_BARE_WAY = "one of the many ways by which it gets there must lack the defence that this sink needs"
_EVERY_CALL = "each of the many functions on its way must hand it on"
_PLAIN_CALLS = {
    Origin.REMOTE: limits.REMOTE_CALLS,
    Origin.STORED: limits.PLAIN_CALLS,
    Origin.LOCAL: limits.LOCAL_CALLS,
    Origin.PARAMETER: limits.LOCAL_CALLS,
}
_GLOBAL = lazy.pattern(rf"{re.escape(KEPT)}`(.+)`$")


@runtime_checkable
class _StartsAfresh(Protocol):
    """The linker of a language whose global variables last for one request."""

    starts_afresh: bool


def is_relayed(kept: set[Step]) -> bool:
    """One function after another leaves it in shared state."""
    return len(kept) > 1


def doubts_about(engine: Engine, flow: Flow, origin: Origin) -> Iterator[str]:
    trail = list(every_step(flow.trail))
    if assumed := _noted(trail, ASSUMED):
        yield f"the object, whose type is not known, must be of the class {assumed}"
    if method := _noted(trail, UNRESOLVED):
        yield f"`{method}()`, whose object is of unknown type, must hand the input back"
    if BLURRED in trail and flow.guesses < limits.GUESSES:
        yield SAME_PART
    if MERGED in trail:
        yield _BARE_WAY

    calls = len({step for step in trail if step.note.startswith((RETURNED, PASSED))})
    kept = keepings(flow)
    if is_relayed(kept):
        yield _RELAYED
    elif _lasts_one_request(engine, trail):
        yield _SAME_REQUEST
    elif calls > limits.PLAIN_CALLS and kept:
        yield _SAME_OBJECT
    is_verbatim = origin is Origin.REMOTE and flow.part == WHOLE and not kept
    if calls > _PLAIN_CALLS[origin] and not is_verbatim:
        yield _EVERY_CALL


def _noted(trail: list[Step], start: str) -> str | None:
    return min((step.note[len(start) + 1 :] for step in trail if step.note.startswith(start)), default=None)


def _lasts_one_request(engine: Engine, trail: list[Step]) -> bool:
    """It is kept in a global variable that each request has afresh, and not in a store such as a session."""
    cells = (found[1] for step in trail if (found := _GLOBAL.search(step.note)))
    is_global = any(cell not in engine.program.libraries.attributes for cell in cells)
    return is_global and isinstance(engine.program.linker, _StartsAfresh)
