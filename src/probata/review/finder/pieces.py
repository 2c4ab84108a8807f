"""Cuts the code into the pieces that are judged, and puts the riskiest first."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from probata.core import ir
from probata.core.claims import Ruling
from probata.review.finder.edits import Edits
from probata.review.finder.policy_search import PolicySearch
from probata.review.llm import limits
from probata.review.llm.reading.codebase import Codebase, Passage, is_callable, passage_of
from probata.targets import kinds

_HANDLER, _UNGUARDED, _ON_A_FLOW, _CALLED_BY_HANDLER = 4, 1, 3, 2
"""Points of risk. The words of a piece add fewer than three more."""


class Piece(NamedTuple):
    passage: Passage
    """Its function, or the span of its lines."""
    numbers: Sequence[int]

    def holds(self, path: str, line: int) -> bool:
        return path == self.passage.path and line in self.numbers


def pieces_of(
    codebase: Codebase, modules: Iterable[ir.Module], edits: Mapping[str, Edits] | None
) -> list[Piece]:
    """Of the files that were asked for. In a change, those that it touches."""
    by_path = {module.path: module for module in modules}
    pieces: list[Piece] = []
    for path, _ in codebase.target.asked():
        if path in by_path or (
            path in codebase.target.documents and kinds.suffix_of(path) in kinds.LANGUAGES
        ):
            own = _pieces_in(codebase, path, by_path.get(path))
            pieces += (piece for piece in own if edits is None or edits[path].touch(piece.numbers))
    return pieces


def by_risk(
    pieces: Iterable[Piece], codebase: Codebase, rulings: Iterable[Ruling], policy_search: PolicySearch
) -> list[Piece]:
    survey = codebase.survey
    on_flows = {(step.path, step.line) for one in rulings for trace in one.traces for step in trace.steps}
    near_handlers = {callee for handler in survey.entrances for callee in survey.callees.get(handler, ())}

    def risk(piece: Piece) -> float:
        path = piece.passage.path
        functions = functions_in(piece, codebase)
        entrances = [survey.entrances[one] for one in functions if one in survey.entrances]
        return (
            _HANDLER * bool(entrances)
            + _UNGUARDED * any(not entrance.is_guarded for entrance in entrances)
            + _ON_A_FLOW * any((path, line) in on_flows for line in piece.numbers)
            + _CALLED_BY_HANDLER * (not near_handlers.isdisjoint(functions))
            + 3 * policy_search.concern(text_of(piece, codebase))
        )

    return sorted(pieces, key=lambda piece: (piece.passage.path in survey.tests, -risk(piece)))


def functions_in(piece: Piece, codebase: Codebase) -> list[Passage]:
    functions = codebase.functions.get(piece.passage.path, ())
    return [one for one in functions if one == piece.passage or one.line in piece.numbers]


def text_of(piece: Piece, codebase: Codebase) -> str:
    lines = codebase.lines(piece.passage.path)
    return "\n".join(lines[at - 1][: limits.LINE_CHARACTERS] for at in piece.numbers if at <= len(lines))


def _pieces_in(codebase: Codebase, path: str, module: ir.Module | None) -> Iterator[Piece]:
    rest = {at for at, line in enumerate(codebase.lines(path), 1) if line.strip()}
    own = (
        [passage_of(path, one) for one in _outermost(module)] if module else codebase.functions.get(path, ())
    )
    for passage in own:
        numbers = codebase.decorated(passage).numbers
        rest.difference_update(numbers)
        yield from (Piece(passage, part) for part in _parts(numbers))
    if module is None or _does_something_at_the_top(module):
        yield from (Piece(Passage(path, part[0], part[-1]), part) for part in _parts(sorted(rest)))


def _outermost(module: ir.Module) -> Iterator[ir.Function]:
    """A lambda of one line is read with the code around it."""
    for function in module.functions:
        parent = function.parent
        while parent is not None and not is_callable(module.functions[parent]):
            parent = module.functions[parent].parent
        if is_callable(function) and parent is None and not passage_of(module.path, function).is_inline:
            yield function


def _does_something_at_the_top(module: ir.Module) -> bool:
    def only_defines(node: ir.Node) -> bool:
        if isinstance(node, ir.Assign):
            return not isinstance(node.value, ir.Const) and only_defines(node.value)
        if isinstance(node, ir.Closure):
            return not passage_of(module.path, module.functions[node.function]).is_inline
        if isinstance(node, ir.Op) and node.operator == "decorate":
            return only_defines(node.operands[-1])
        return isinstance(node, ir.Import | ir.ClassValue | ir.Const)

    bodies = (function.body for function in module.functions if not is_callable(function))
    return not all(only_defines(statement) for body in bodies for statement in body)


def _parts(numbers: Sequence[int]) -> Collection[Sequence[int]]:
    return [numbers[at : at + limits.PASSAGE_LINES] for at in range(0, len(numbers), limits.PASSAGE_LINES)]
