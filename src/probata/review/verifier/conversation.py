"""One conversation of the verifier's, which is made from a brief and from nothing else."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from probata.core.proof import Outcome, Proof
from probata.core.report import Status
from probata.core.review import Holding, Prover
from probata.core.secrets import redact
from probata.review.llm import limits
from probata.review.llm.conversation import Task
from probata.review.llm.prompts import prompt
from probata.review.llm.reading.citations import located
from probata.review.llm.reading.codebase import Codebase, Passage
from probata.review.llm.reading.tools import Desk
from probata.review.llm.tools import Tool, ToolError
from probata.review.verifier.briefs import Brief, Place
from probata.review.verifier.paths import path_of

_NO_DEFENCE = "Those are not whole lines of code that could stop each flow on its way. Quote them exactly."
_DEFENDS_NOTHING = re.compile(r"\s*(import|from \S+ import|use|package|pass|else|try|end)\b[^(=]*$")


class SubmitRuling(Holding, frozen=True, kw_only=True):
    """Ends the check, with a ruling."""


class VerifierConversation:
    def __init__(self, brief: Brief, codebase: Codebase, prover: Prover | None, *, is_engines: bool) -> None:
        """`is_engines`: the engine made the claim, and has judged the two ends of each flow."""
        self._brief, self._codebase, self._prover, self._is_engines = brief, codebase, prover, is_engines
        self.desk = Desk(codebase, comments=False)
        self.proof: Proof | None = None
        self._tries = 0

    def task(self, lang: str) -> Task[SubmitRuling]:
        brief, prover = self._brief, self._prover
        shown, unseen, room = [], [], limits.HELPER_CHARACTERS
        for passage in self._passages():
            if room > 0:
                shown.append(self.desk.show(passage))
                room -= len(shown[-1])
            else:
                unseen.append(passage.label)
        flows = [flow for flow in brief.flows if len(flow) > 1]
        opening = prompt(
            __package__,
            "claim",
            brief=brief,
            flows=[" -> ".join(f"{path}:{line}" for path, line in flow) for flow in flows[: limits.FLOWS]],
            more=len(flows[limits.FLOWS :]),
            passages=shown,
            unseen=unseen[: limits.ROWS],
            guide=prover and prover.guide,
        )
        return Task(
            label=f"{brief.path}:{brief.line}",
            system=prompt(__package__, "verifier", lang=lang),
            opening=opening,
            tools=[*self.desk.tools(), *([Tool(prover.attempt, self._prove)] if prover else ())],
            answer=SubmitRuling,
            objection=self._objection,
        )

    def defence(self, holding: Holding) -> Place | None:
        """The first line that it quotes, if those that are there leave no flow undefended."""
        found = (
            located(citation, self._codebase, whole=True) for citation in holding.defences[: limits.ROWS]
        )
        places = [Place(*place) for place in found if place]
        defending = [
            [place for place in places if self._may_defend(place, flow, path)]
            for flow, path in zip(self._brief.flows, self._paths, strict=True)
        ]
        return defending[0][0] if all(defending) else None

    @cached_property
    def _paths(self) -> list[list[Passage]]:
        flows = self._brief.flows
        return [path_of(flow, self._codebase, is_whole=self._is_engines and len(flow) > 1) for flow in flows]

    def _passages(self) -> Iterable[Passage]:
        """Each function once, as far as any flow goes in it. Of a long one, the part that leads there."""
        ends: dict[Passage, int] = {}
        for passage in (one for path in self._paths[: limits.FLOWS] for one in path):
            start = passage._replace(end_line=0)
            ends[start] = max(passage.end_line, ends.get(start, 0))
        for start, end in ends.items():
            passage = start._replace(end_line=end)
            if passage.holds(self._brief.path, self._brief.line):
                passage = passage._replace(
                    line=max(start.line, self._brief.line - limits.PASSAGE_LINES + limits.SURROUNDINGS)
                )
            yield passage

    def _may_defend(self, place: Place, flow: tuple[Place, ...], path: list[Passage]) -> bool:
        brief = self._brief
        is_the_flaw = place.path == brief.path and brief.line <= place.line <= brief.end_line
        function = self._codebase.function_at(*place)
        is_a_heading = function is not None and function.line == place.line < function.end_line
        return (
            any(passage.holds(*place) for passage in path)
            and not _DEFENDS_NOTHING.match(self._codebase.lexed(place.path)[place.line - 1].bare)
            and not (self._is_engines and (is_the_flaw or is_a_heading or place == flow[0]))
        )

    def _objection(self, holding: Holding) -> str | None:
        needs_one = holding.status is Status.REFUTED or (
            holding.defences and holding.status is not Status.CONFIRMED
        )
        return _NO_DEFENCE if needs_one and self.defence(holding) is None else None

    def _prove(self, attempt: Struct) -> str:
        assert self._prover is not None
        if self._tries == limits.PROOF_TRIES or (self.proof and self.proof.outcome is Outcome.PROVED):
            raise ToolError("There are no more runs. Give your ruling.")
        self._tries += 1
        proof = self.proof = self._prover.run(attempt)
        english = str(proof.reason)
        return redact("\n".join(filter(None, (f"{proof.outcome}: {english}", proof.input, proof.observed))))
