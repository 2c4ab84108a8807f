"""Finds what changed from one run to another."""

from msgspec import Struct

from probata.evaluation.baseline import Outcomes, outcomes_by_case, require_comparable
from probata.evaluation.metrics import Metrics, Score
from probata.evaluation.run import Run


class Move(Struct, frozen=True):
    """A place whose outcome changed. An outcome is None where no label and no alert was."""

    case: str
    place: str
    before: str | None
    after: str | None


class Comparison(Struct, frozen=True, kw_only=True):
    before: Metrics
    after: Metrics
    score_before: Score
    score_after: Score
    moves: tuple[Move, ...]


def compare(a: Run, b: Run) -> Comparison:
    require_comparable(a.corpus, b.corpus)
    before, after = outcomes_by_case(a), outcomes_by_case(b)
    moves = []
    for case in sorted(before.keys() | after.keys()):
        gone, new = before[case] - after[case], after[case] - before[case]
        for place in sorted({place for _, place in gone + new}):
            moves.append(Move(case, place, _at(place, gone), _at(place, new)))
    return Comparison(
        before=a.total, after=b.total, score_before=a.score, score_after=b.score, moves=tuple(moves)
    )


def _at(place: str, outcomes: Outcomes) -> str | None:
    return ", ".join(outcome for outcome, at in sorted(outcomes.elements()) if at == place) or None
