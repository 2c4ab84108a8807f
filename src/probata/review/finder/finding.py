"""Takes the finder through the pieces, and gathers its claims and what it left out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from probata.catalog import load_catalog
from probata.core import cwe
from probata.core.claims import Claim
from probata.core.messages import say
from probata.core.report import Role, Skip, Status
from probata.core.review import Holding
from probata.review.finder.answers import SubmitReview
from probata.review.finder.conversation import Alleged, FinderConversation, Materials
from probata.review.finder.pieces import Piece
from probata.review.llm import limits
from probata.review.llm.conversation import Task, Unanswered
from probata.review.llm.session import DRY_RUN, Session


@dataclass
class Allegations:
    claims: list[Alleged] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    holdings: dict[int, Holding] = field(default_factory=dict)
    """A single agent's rulings on the engine's claims, by their positions."""
    read: dict[int, Sequence[str]] = field(default_factory=dict)
    """The code that it had read for each."""


def allegations_of(
    pieces: Sequence[Piece], materials: Materials, session: Session, on_done: Callable[[int], None]
) -> Allegations:
    conversations: list[FinderConversation] = []

    def task_for(piece: Piece) -> Task[Any]:
        conversations.append(FinderConversation(materials, piece))
        return conversations[-1].task()

    share = limits.VERIFIER_SHARE if materials.settings.single_agent else limits.FINDER_SHARE
    answers = session.run(Role.FINDER, pieces, task_for, share=share, on_done=on_done)
    found = Allegations(skipped=list(_left_out(pieces, answers)))
    standing = [ruling.claim for ruling in materials.known if ruling.status is not Status.REFUTED]
    for conversation, answer in zip(conversations, answers, strict=False):
        if isinstance(answer, Unanswered):
            continue
        for one in conversation.checked(answer.claims):
            if isinstance(one, Skip):
                found.skipped.append(one)
            elif _is_wanted(one.claim, standing, materials):
                standing.append(one.claim)
                found.claims.append(one)
        for holding in answer.rulings if isinstance(answer, SubmitReview) else ():
            if holding.number in conversation.numbered and holding.number not in found.holdings:
                found.holdings[holding.number], found.read[holding.number] = holding, conversation.desk.shown
    return found


def _is_wanted(claim: Claim, standing: Sequence[Claim], materials: Materials) -> bool:
    """It is of a kind that is reported there, and says nothing that another claim says already."""
    rules = load_catalog(materials.settings.extensions).rules
    rule = rules[claim.rule]
    return materials.settings.reports(rule.id, rule.category, claim.path) and not any(
        other.path == claim.path
        and other.line <= claim.line <= other.end_line
        and cwe.related(rules[other.rule].cwe, rule.cwe)
        for other in standing
    )


def _left_out(pieces: Sequence[Piece], answers: Sequence[object]) -> Iterator[Skip]:
    """A whole file is listed with no lines, so that those with the same reason fold together."""
    fates: defaultdict[str, dict[int, Unanswered | None]] = defaultdict(dict)
    for piece, answer in zip(pieces, answers, strict=True):
        fate = answer if isinstance(answer, Unanswered) and answer is not DRY_RUN else None
        fates[piece.passage.path] |= dict.fromkeys(piece.numbers, fate)
    for path, by_line in fates.items():
        runs = [(why, list(lines)) for why, lines in groupby(sorted(by_line), by_line.__getitem__)]
        for why in dict.fromkeys(why for why, _ in runs if why):
            spans = ", ".join(f"{lines[0]}-{lines[-1]}" for own, lines in runs if own == why)
            if len(runs) > 1:
                reason = say(
                    "lines {spans} not reviewed by the model: {phrase}", spans=spans, phrase=why.reason
                )
            else:
                reason = say("not reviewed by the model: {phrase}", phrase=why.reason)
            yield Skip(path, reason, why.kind)
