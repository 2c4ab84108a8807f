"""Lists what must be so for a flow to be real, where the engine could not tell."""

import re
from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from probata.core import lazy, limits
from probata.core.claims import ASSUMED, KEPT
from probata.core.report import Step
from probata.flow.engine import Engine
from probata.flow.taint import BLURRED, MERGED, UNRESOLVED, Flow, every_step

_SAME_PART = "the part of the object that holds the input must be the part that is used"
_SAME_REQUEST = "the function that sets the global variable must run earlier in the same request"
_RELAYED = "the functions that hand it on through shared state must run in that order, on the same objects"
_BARE_WAY = "one of the many ways by which it gets there must lack the defence that this sink needs"
_GLOBAL = lazy.pattern(rf"{re.escape(KEPT)}`(.+)`$")


@runtime_checkable
class _StartsAfresh(Protocol):
    """The linker of a language whose global variables last for one request."""

    starts_afresh: bool


def is_relayed(flow: Flow) -> bool:
    """One function after another leaves it in shared state."""
    return len({step for step in every_step(flow.trail) if KEPT in step.note}) > 1


def doubts_about(engine: Engine, flow: Flow) -> Iterator[str]:
    trail = list(every_step(flow.trail))
    if assumed := _noted(trail, ASSUMED):
        yield f"the object, whose type is not known, must be of the class {assumed}"
    if method := _noted(trail, UNRESOLVED):
        yield f"`{method}()`, whose object is of unknown type, must hand the input back"
    if BLURRED in trail and flow.guesses < limits.GUESSES:
        yield _SAME_PART
    if MERGED in trail:
        yield _BARE_WAY
    if is_relayed(flow):
        yield _RELAYED
    elif _lasts_one_request(engine, trail):
        yield _SAME_REQUEST


def _noted(trail: list[Step], start: str) -> str | None:
    return min((step.note[len(start) + 1 :] for step in trail if step.note.startswith(start)), default=None)


def _lasts_one_request(engine: Engine, trail: list[Step]) -> bool:
    """It is kept in a global variable that each request has afresh, and not in a store such as a session."""
    cells = (found[1] for step in trail if (found := _GLOBAL.search(step.note)))
    is_global = any(cell not in engine.program.libraries.attributes for cell in cells)
    return is_global and isinstance(engine.program.linker, _StartsAfresh)
