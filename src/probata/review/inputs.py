"""Lets the verifier choose the input of a proof. The fixed harness still runs it, and still judges."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from probata.core.claims import Claim
from probata.core.messages import Message, say
from probata.core.proof import Actor, Encoding, Experiment, Input, Outcome, Place, Proof
from probata.prove.laboratory import Runner, best_of
from probata.prove.markers import MARKER, PAYLOADS
from probata.prove.session import Endpoint, InconclusiveError
from probata.review.llm.prompts import prompt
from probata.review.llm.reading.codebase import Passage


class TryInput(Struct, frozen=True, kw_only=True):
    """Sends one harmless input to the real program in a sandbox, and tells whether the flaw showed."""

    entry: Annotated[int, Meta(description="The number of the entry point.")] = 1
    place: Place
    keys: Annotated[tuple[str, ...], Meta(min_length=1, description="The field's name, and any within it.")]
    payload: Annotated[str, Meta(max_length=2000)]
    encoding: Encoding = "text"
    others: Annotated[dict[str, str], Meta(description="The other fields, with ordinary values.")] = {}
    method: str = ""


class InputsProver:
    attempt = TryInput

    def __init__(
        self,
        claim: Claim,
        language: str,
        entries: Sequence[Passage],
        laboratory: Callable[[], Runner],
    ) -> None:
        self._claim, self._language, self._entries, self._laboratory = claim, language, entries, laboratory

    @property
    def guide(self) -> str:
        examples = [json.dumps(payload.text) for payload in PAYLOADS[self._claim.rule]]
        return prompt(
            __package__, "inputs", marker=MARKER, entries=self._entries, examples=dict.fromkeys(examples)
        )

    def run(self, attempt: Struct) -> Proof:
        assert isinstance(attempt, TryInput)
        if problem := self._problem(attempt):
            reason = say("The attempt is not one that the harness can run: {phrase}.", phrase=problem)
            return Proof(Outcome.INCONCLUSIVE, reason)
        entry = self._entries[attempt.entry - 1]
        experiment = Experiment(
            rule=self._claim.rule,
            language=self._language,
            path=entry.path,
            function=entry.function or "",
            method=attempt.method.upper() or None,
            input=Input(
                payload=attempt.payload, place=attempt.place, keys=attempt.keys, encoding=attempt.encoding
            ),
            others=tuple(attempt.others.items()),
        )
        # As in a search, only what happens at the claim's own sink counts.
        lines = {"sink": (self._claim.path, self._claim.line, self._claim.end_line), "entry_line": entry.line}
        try:
            with self._laboratory().opened(self._language, entry.path, experiment.function, lines) as trials:
                aimed = _aimed(experiment, trials.opening.routes)
                return best_of(trials, [aimed], (Actor.STRANGER, Actor.USER)).proof
        except InconclusiveError as error:
            return Proof(Outcome.INCONCLUSIVE, error.message)

    def _problem(self, attempt: TryInput) -> Message | None:
        if not 1 <= attempt.entry <= len(self._entries):
            return say("there is no such entry point")
        if MARKER not in attempt.payload:
            return say("the payload lacks {marker}", marker=MARKER)
        try:
            json.loads(attempt.payload if attempt.encoding == "json" else "0")
        except (ValueError, RecursionError):
            return say("the payload is not JSON")
        return None


def _aimed(experiment: Experiment, routes: Sequence[Endpoint]) -> Experiment:
    """A handler is reached only through its route, with all that stands in front of it."""
    given = experiment.input
    if not routes:
        return replace(experiment, method=None, input=replace(given, place="argument"))
    wanted = experiment.method or ("POST" if given.place in ("form", "json", "body", "upload") else "GET")
    route = next((route for route in routes if wanted in route.methods), routes[0])
    return replace(
        experiment,
        route=route.pattern,
        method=wanted if wanted in route.methods else route.methods[0],
        input=replace(given, place="path") if given.place == "argument" else given,
    )
