"""Lists what must be so for a flow to be real, where the engine could not tell."""

from collections.abc import Iterator

from probata.core import limits
from probata.core.messages import Message, say
from probata.core.steps import Step, StepKind
from probata.flow.domain.shared import is_relayed
from probata.flow.domain.taint import BLURRED, MERGED, Flow, every_step
from probata.flow.solve.engine import Engine


def doubts_about(engine: Engine, flow: Flow) -> Iterator[Message]:
    trail = list(every_step(flow.trail))
    if assumed := _subject(trail, StepKind.ASSUMED):
        yield say("the object, whose type is not known, must be of the class {name}", name=assumed)
    if method := _subject(trail, StepKind.UNRESOLVED):
        yield say("`{name}()`, whose object is of unknown type, must hand the input back", name=method)
    if 1 < flow.guesses < limits.GUESSES and (method := _subject(trail, StepKind.HANDED)):
        yield say(
            "what `{name}()` gives must hold the input, and not be a record that was found by it", name=method
        )
    if any(step.kind is StepKind.TAKEN_FOR_A_REQUEST for step in trail):
        yield say("a framework must call the function with a request, as what it reads suggests")
    if BLURRED in trail and flow.guesses != limits.GUESSES:
        yield say("the part of the object that holds the input must be the part that is used")
    if MERGED in trail:
        yield say("one of the many ways by which it gets there must lack the defence that this sink needs")
    if is_relayed(flow):
        yield say(
            "the functions that hand it on through shared state must run in that order, on the same objects"
        )
    elif _lasts_one_request(engine, trail):
        yield say("the function that sets the global variable must run earlier in the same request")


def _subject(trail: list[Step], kind: StepKind) -> str | None:
    return min((step.subject for step in trail if step.kind is kind), default=None)


def _lasts_one_request(engine: Engine, trail: list[Step]) -> bool:
    """It is kept in a global variable that each request has afresh, and not in a store such as a session."""
    variables = (step.holder for step in trail if step.kind is StepKind.KEPT_IN_VARIABLE)
    is_global = any(name not in engine.program.libraries.attributes for name in variables)
    return is_global and engine.program.language.starts_afresh
