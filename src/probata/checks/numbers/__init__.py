"""Finds numbers from a request that are used with no bound."""

from collections.abc import Iterable, Iterator, Mapping

from probata.catalog.names import lexicon
from probata.checks.numbers import amounts, sizes
from probata.checks.numbers.labels import ClientsNumbers
from probata.checks.reading.reader import Reader
from probata.core.claims import Claim
from probata.flow.domain.values import each_flow
from probata.flow.solve.engine import Engine
from probata.flow.solve.observation import Passing
from probata.program.entities import FunctionInfo

_Graph = Mapping[FunctionInfo, Iterable[FunctionInfo]]


def number_claims(reader: Reader, engine: Engine) -> Iterator[Claim]:
    readers = dict.fromkeys((*reader.handlers, *reader.texts.functions_with(*lexicon().numbers.globals)))
    graph = engine.call_graph()
    reached = _reachable(readers, graph)
    spent = {function: sizes.sizes_in(reader, function) for function in reached}
    taken = {function: list(amounts.debits_in(reader, function)) for function in reached}
    callers: dict[FunctionInfo, list[FunctionInfo]] = {}
    for caller in reached:
        for callee in graph.get(caller, ()):
            callers.setdefault(callee, []).append(caller)
    # Observing costs as much as analysing, and most handlers lead to no size and no debit.
    leading = _reachable((one for one in reached if spent[one] or taken[one]), callers)

    tried: set[object] = set()

    def is_new(passing: Passing) -> bool:
        """Which handler a number came from makes no difference in a helper. Only its bounds do."""
        ways = (
            (passing.callee, position, frozenset(mark.kind for mark in flow.marks))
            for position, value in enumerate(passing.inputs if passing.callee in leading else ())
            for flow in each_flow(value)
        )
        known = len(tried)
        tried.update(ways)
        return len(tried) > known

    labeller, found = ClientsNumbers(reader, engine.lookup, leading), list[Claim | None]()
    for first in (reader.observed(function, labeller) for function in readers if function in leading):
        for one in (first, *(called for called, _ in first.onward(is_new))):
            found += (sizes.claim_on(one, size) for size in spent.get(one.function, ()))
            found += (amounts.claim_on(one, debit) for debit in taken.get(one.function, ()))
    # A helper's flaw stands if any one caller leaves it open.
    by_place: dict[tuple[str, str, int], Claim] = {}
    for claim in sorted(filter(None, found), key=lambda claim: claim.defence is not None):
        by_place.setdefault((claim.rule, claim.path, claim.line), claim)
    return iter(by_place.values())


def _reachable(starts: Iterable[FunctionInfo], graph: _Graph) -> set[FunctionInfo]:
    pending = list(starts)
    found = set(pending)
    while pending:
        fresh = set(graph.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found
