"""Takes the finder through the pieces, and gathers its claims and what it left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from probata.catalog import load_catalog
from probata.core import cwe
from probata.core.claims import Claim
from probata.core.report import Role, Skip, Status
from probata.core.review import Holding
from probata.finders.model.answers import SubmitReview
from probata.finders.model.docket import Piece
from probata.finders.model.sitting import Alleged, Chambers, Sitting
from probata.llm import limits
from probata.llm.conversation import Task, Unanswered
from probata.llm.session import Session


@dataclass
class Allegations:
    claims: list[Alleged] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    holdings: dict[int, Holding] = field(default_factory=dict)
    """A single agent's rulings on the engine's claims, by their positions."""
    read: dict[int, Sequence[str]] = field(default_factory=dict)
    """The code that it had read for each."""


def allegations_of(
    pieces: Sequence[Piece], chambers: Chambers, session: Session, on_done: Callable[[int], None]
) -> Allegations:
    sittings: list[Sitting] = []

    def task_for(piece: Piece) -> Task[Any]:
        sittings.append(Sitting(chambers, piece))
        return sittings[-1].task()

    share = limits.VERIFIER_SHARE if chambers.settings.single_agent else limits.FINDER_SHARE
    answers = session.run(Role.FINDER, pieces, task_for, share=share, on_done=on_done)
    found = Allegations(skipped=list(_left_out(pieces, answers)))
    standing = [ruling.claim for ruling in chambers.known if ruling.status is not Status.REFUTED]
    for sitting, answer in zip(sittings, answers, strict=False):
        if isinstance(answer, Unanswered):
            continue
        for one in sitting.checked(answer.claims):
            if isinstance(one, Skip):
                found.skipped.append(one)
            elif _is_wanted(one.claim, standing, chambers):
                standing.append(one.claim)
                found.claims.append(one)
        for holding in answer.rulings if isinstance(answer, SubmitReview) else ():
            if holding.number in sitting.numbered and holding.number not in found.holdings:
                found.holdings[holding.number], found.read[holding.number] = holding, sitting.desk.shown
    return found


def _is_wanted(claim: Claim, standing: Sequence[Claim], chambers: Chambers) -> bool:
    """It is of a kind that is reported there, and says nothing that another claim says already."""
    rules = load_catalog(chambers.settings.extensions).rules
    rule = rules[claim.rule]
    return chambers.settings.reports(rule.id, rule.category, claim.path) and not any(
        other.path == claim.path
        and other.line <= claim.line <= other.end_line
        and cwe.related(rules[other.rule].cwe, rule.cwe)
        for other in standing
    )


def _left_out(pieces: Sequence[Piece], answers: Sequence[object]) -> Iterator[Skip]:
    """A whole file is listed as one, so that those with the same reason fold together."""
    sizes = Counter(piece.passage.path for piece in pieces)
    missed: defaultdict[tuple[str, Unanswered], list[Piece]] = defaultdict(list)
    for piece, answer in zip(pieces, answers, strict=True):
        if isinstance(answer, Unanswered):
            missed[piece.passage.path, answer].append(piece)
    for (path, why), own in missed.items():
        names = ", ".join(map(_name, sorted(own, key=lambda piece: piece.numbers[0])))
        subject = "" if len(own) == sizes[path] else f"`{names}` "
        yield Skip(path, f"{subject}not reviewed by the model: {why.reason}", why.kind)


def _name(piece: Piece) -> str:
    return f"{piece.passage.function or '<module>'}:{piece.numbers[0]}-{piece.numbers[-1]}"
