"""What a check says of one place."""

from msgspec import Struct

from probata.core.messages import Message, say
from probata.solidity.source.events import Event, Place, Run
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import Term

NO_GUARD = say("No modifier or check on the caller stands before it.")


class Defence(Struct, frozen=True):
    place: Place
    note: Message


class Suspicion(Struct, frozen=True):
    rule: str
    place: Place
    tried: Message
    defence: Defence | None = None
    detail: Message | None = None
    precondition: Message | None = None


def guarded(survey: Survey, run: Run, event: Event) -> Defence | None:
    fact = survey.guard(event, run)
    return Defence(fact.place, say("only a trusted caller gets past this check")) if fact else None


def is_chosen(value: Term) -> bool:
    """Whether the caller says what it is."""
    return not value.variable and bool(value.names("input") or value.uses("msg.sender", "tx.origin"))


def own_place(survey: Survey, event: Event) -> Place:
    """Where it stands; or, in a library or another file, the statement that leads there."""
    holder = survey.lineage.declared.get(event.place.function.partition(".")[0])
    is_own = holder and holder.kind != "library" and event.place.path == event.site.path
    return event.place if is_own else event.site
