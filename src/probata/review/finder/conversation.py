"""One conversation of the finder's: what it is shown, and what is made of its answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from probata.core.claims import Claim, Ruling
from probata.core.messages import Message, say, verbatim
from probata.core.report import Evidence, Skip, SkipKind
from probata.core.review import Citation, Holding
from probata.core.settings import Settings
from probata.core.steps import Step
from probata.review.finder.answers import Allegation, RuledAllegation, SubmitClaims, SubmitReview
from probata.review.finder.edits import Edits
from probata.review.finder.pieces import Piece, functions_in, text_of
from probata.review.finder.policy_search import Policy, PolicySearch
from probata.review.llm import limits
from probata.review.llm.conversation import Task
from probata.review.llm.prompts import prompt, prose
from probata.review.llm.reading.citations import located
from probata.review.llm.reading.codebase import Codebase
from probata.review.llm.reading.tools import Desk, Named
from probata.review.llm.tools import Tool, spec_of


class JudgeFunction(Named):
    """Shows a function with the rules that are nearest to it, so that you may claim under those too."""


class SlitherLeads(Struct):
    """Lists what Slither suspects in a Solidity file. A lead is a place to look, and no evidence."""

    path: str


@dataclass(frozen=True, kw_only=True)
class Materials:
    """What all of the finder's conversations work from."""

    settings: Settings
    codebase: Codebase
    policy_search: PolicySearch
    known: Sequence[Ruling]
    """The engine's."""
    to_rule_on: frozenset[int]
    """For a single agent, the positions of those that would go to the verifier."""
    edits: Mapping[str, Edits] | None
    leads: Callable[[str], str] | None


class Alleged(NamedTuple):
    claim: Claim
    hypothesis: str
    """The policy that it says is broken, in the policy's own words."""
    is_new: bool
    holding: Holding | None
    """A single agent's ruling on its own claim."""


class FinderConversation:
    def __init__(self, materials: Materials, piece: Piece) -> None:
        self._materials, self._codebase, self.piece = materials, materials.codebase, piece
        self.desk = Desk(materials.codebase, comments=True)
        self.numbered: set[int] = set()
        self._shown: dict[str, Policy] = {}

    def task(self) -> Task[Any]:
        """It is given no tool that writes or runs."""
        materials, alone = self._materials, self._materials.settings.single_agent
        tools = [*self.desk.tools(), Tool(JudgeFunction, self._judge)]
        if leads := materials.leads:
            tools.append(Tool(SlitherLeads, lambda call: leads(self._codebase.known(call.path))))
        answer = SubmitReview if alone else SubmitClaims
        system = prompt(
            __package__,
            "finder",
            lang=materials.settings.lang,
            in_change=materials.edits is not None,
            alone=alone,
            closing=spec_of(answer).name,
        )
        opening = self._presented(self.piece)
        return Task(
            label=self.piece.passage.label, system=system, opening=opening, tools=tools, answer=answer
        )

    def checked(self, allegations: Sequence[Allegation]) -> Iterator[Alleged | Skip]:
        for position, one in enumerate(allegations):
            place = located(Citation(one.path, one.line, one.code), self._codebase, whole=False)
            if position >= limits.CLAIMS:
                yield self._discarded(say("it came with too many others"))
            elif one.rule not in self._shown:
                yield self._discarded(say("it cites a rule that it was not shown"))
            elif place is None:
                yield self._discarded(say("the code that it quotes is not there"))
            else:
                yield self._alleged(one, *place)

    def _judge(self, call: JudgeFunction) -> str:
        function = self.desk.function(call)
        return self._presented(
            Piece(function, self._codebase.decorated(function).numbers[: limits.PASSAGE_LINES])
        )

    def _presented(self, piece: Piece) -> str:
        codebase, path = self._codebase, piece.passage.path
        routes = [
            self.desk.row(one) for one in functions_in(piece, codebase) if one in codebase.survey.entrances
        ]
        policies = self._materials.policy_search.nearest(
            f"{'handles ' * bool(routes)}{text_of(piece, codebase)}", path
        )
        self._shown |= {policy.rule.id: policy for policy in policies}
        self.desk.shown.append(codebase.listing(path, piece.numbers))
        edits = (self._materials.edits or {}).get(path) or Edits(frozenset(), {})
        removals = [
            (line, [prose(text, limits.LINE_CHARACTERS) for text in removed[: limits.ROWS]])
            for line, removed in edits.removed.items()
            if line in piece.numbers or line - 1 in piece.numbers
        ]
        return prompt(
            __package__,
            "piece",
            heading=piece.passage.label,
            code=self.desk.shown[-1],
            added=", ".join(str(line) for line in piece.numbers if line in edits.added),
            removals=removals[: limits.ROWS],
            routes=routes,
            known=list(self._known_in(piece))[: limits.ROWS],
            policies=policies,
        )

    def _known_in(self, piece: Piece) -> Iterator[str]:
        for number, ruling in enumerate(self._materials.known):
            claim, steps = ruling.claim, ruling.traces[0].steps if ruling.traces else ()
            is_here = piece.holds(claim.path, claim.line)
            if is_here or any(piece.holds(step.path, step.line) for step in steps):
                is_asked = is_here and number in self._materials.to_rule_on
                self.numbered.update([number] if is_asked else ())
                way = " -> ".join(dict.fromkeys(f"{step.path}:{step.line}" for step in steps))
                said = (
                    f"{claim.rule} at {claim.path}:{claim.line}, {ruling.status}{f', by {way}' * bool(way)}"
                )
                yield f"number {number}: {said}" if is_asked else said

    def _alleged(self, one: Allegation, path: str, line: int) -> Alleged:
        codebase, policy = self._codebase, self._shown[one.rule]
        function = codebase.function_at(path, line)
        places = (located(citation, codebase, whole=False) for citation in one.via[: limits.ROWS])
        via = [Step(*place) for place in dict.fromkeys(places) if place and place != (path, line)]
        claim = Claim(
            rule=policy.rule.id,
            evidence=Evidence.REASONED,
            path=path,
            line=line,
            end_line=line,
            function=function.function if function else None,
            in_test=path in codebase.survey.tests,
            # The rule's severity is the most that its flaw can come to.
            severity=min(one.severity, policy.rule.severity, key=lambda severity: severity.rank),
            detail=verbatim(prose(one.explanation)),
            remedy=verbatim(prose(one.fix)),
            # Apart from a claim of the engine's on the same line, which it may have overruled.
            identity=f"reasoned {''.join(codebase.lexed(path)[line - 1].code.split())}",
            via=(*via, Step(path, line)) if via else (),
        )
        holding = one.ruling if isinstance(one, RuledAllegation) else None
        return Alleged(claim, policy.says, self._is_new(claim, one.introduced), holding)

    def _is_new(self, claim: Claim, is_said_to_be: bool) -> bool:
        """On a line that the change adds; or on its word, in code that the change touches."""
        if (changed := self._materials.edits) is None:
            return True
        for step in claim.via or [Step(claim.path, claim.line)]:
            if edits := changed.get(step.path):
                around = self._codebase.decorated(self._codebase.around(step.path, step.line))
                is_flaw = (step.path, step.line) == (claim.path, claim.line)
                if (is_flaw and step.line in edits.added) or (is_said_to_be and edits.touch(around.numbers)):
                    return True
        return False

    def _discarded(self, why: Message) -> Skip:
        reason = say("a claim of the model's was discarded: {phrase}", phrase=why)
        return Skip(self.piece.passage.path, reason, SkipKind.DISCARDED)
