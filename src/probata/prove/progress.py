"""Says how far a request got that showed nothing, and what stopped it."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from probata.core.messages import Message, say, sentences
from probata.core.proof import Actor, Outcome, Proof
from probata.prove.session import Opening, Run

_NEEDS_A_SERVICE = re.compile(r"Operational|Connect|Database|ServerSelection|ECONNREFUSED|Programming")
_BAD_STATEMENT = re.compile(r"syntax error|unrecognized token|error in your SQL syntax")
"""The database is there, and it was the input that broke a statement."""
_BROKEN = re.compile(
    r"(NameError|SyntaxError|ImportError|ModuleNotFoundError|SystemExit|MemoryError|ReferenceError)\b"
)
_A_LOGIN_PAGE = re.compile(r"(?i)log-?_?in|sign-?_?in")
_WHO = {
    Actor.USER: say("It acted as an ordinary user who was made for the run."),
    Actor.OTHER: say(
        "It acted as an ordinary user who was made for the run, and who owns none of its records."
    ),
    Actor.ADMINISTRATOR: say("It acted as an administrator who was made for the run."),
}
SET_UP = say("A file named with --proof-setup can supply what it lacks.")


class Progress(IntEnum):
    """Of two tries, the one with the higher has more to tell."""

    NO_WAY_IN = 0
    NOT_ENTERED = 1
    ENTERED = 2
    TURNED_AWAY = 3
    REACHED = 4
    BROKEN = 5
    """The program lacks something, so another way through it may have gone untried."""
    PROVED = 6


class Trial(NamedTuple):
    progress: Progress
    proof: Proof
    line: int = 0
    """Where it stopped. Of two that stopped in a handler, the later has got further."""


NO_WAY_IN = Trial(
    Progress.NO_WAY_IN,
    Proof(Outcome.INCONCLUSIVE, say("No route or exported function was found that leads to it.")),
)


def most_telling(trials: Iterable[Trial]) -> Trial:
    return max(trials, key=lambda trial: (trial.progress, trial.line), default=NO_WAY_IN)


def as_whom(reason: Message, actor: Actor) -> Message:
    return sentences(reason, _WHO[actor]) if actor in _WHO else reason


def is_turned_away(run: Run) -> bool:
    return run.status in (401, 403) or _A_LOGIN_PAGE.search(run.location) is not None


def stopped(run: Run, actor: Actor) -> Trial:
    """For a run that did not get to where the finding is."""
    progress, reason = _stop_of(run, actor)
    line = run.place.rpartition(":")[2]
    return Trial(
        progress, Proof(Outcome.INCONCLUSIVE, as_whom(reason, actor)), int(line) if line.isdigit() else 0
    )


def lack_in(run: Run | Opening) -> Message | None:
    """What the program cannot run without."""
    if run.missing:
        return sentences(
            say("The package `{name}` is missing.", name=run.missing),
            say("Install it. For Python, --python names another interpreter."),
        )
    if _NEEDS_A_SERVICE.search(run.error.partition(":")[0]) and not _BAD_STATEMENT.search(run.error):
        return sentences(
            say("The program needs a database or another service: `{error}`.", error=run.error), SET_UP
        )
    return failure_of(run) if _BROKEN.match(run.error) else None


def failure_of(run: Run | Opening) -> Message:
    if run.place:
        return say("The program failed at {place}: `{error}`.", place=run.place, error=run.error)
    return say("The program failed: `{error}`.", error=run.error)


def _stop_of(run: Run, actor: Actor) -> tuple[Progress, Message]:
    if lack := lack_in(run):
        return Progress.BROKEN, lack
    if is_turned_away(run) and actor is Actor.STRANGER:
        return Progress.TURNED_AWAY, sentences(say("The route needs a login."), SET_UP)
    if run.error:
        return Progress.ENTERED if run.entered else Progress.NOT_ENTERED, sentences(failure_of(run), SET_UP)
    answer = f"{run.status} {run.location}".strip()
    if run.entered and run.status:
        return Progress.ENTERED, say(
            "The request got as far as {place}, and was answered with `{answer}`.",
            place=run.place,
            answer=answer,
        )
    if run.entered:
        return Progress.ENTERED, say("The call got as far as {place}, and returned.", place=run.place)
    if run.status:
        progress = Progress.TURNED_AWAY if is_turned_away(run) else Progress.NOT_ENTERED
        return progress, say(
            "The request was answered with `{answer}` before its handler ran.", answer=answer
        )
    return Progress.NOT_ENTERED, say("The entry point was not reached.")
