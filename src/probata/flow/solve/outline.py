"""What callers depend on in a summary. In a cycle, they are redone for as long as that changes."""

from probata.flow.domain.summary import Sink, Summary
from probata.flow.domain.taint import Flows, meaning
from probata.flow.domain.values import Checks, Instance, Value
from probata.program.entities import Symbol


def outline(summary: Summary, *, in_detail: bool) -> set[object]:
    """Without the detail it leaves out whatever recursion can make ever more of, such as texts and marks."""
    drawn = _Outline(in_detail)
    drawn.value("result", summary.result)
    drawn.parts.add(summary.returns)
    for index, fields in summary.writes.items():
        for key, value in fields.items():
            drawn.value((index, key), value)
    for kind, named in enumerate((summary.fields.items(), summary.rebinds.items(), summary.scope.items())):
        for name, value in named:
            drawn.value((name, kind, None), value)
    for at, flows in summary.hits.items():
        drawn.flows(at, flows)
    for source, needs in summary.needs.items():
        drawn.parts.update([(source, need) for need in needs])
    for outcome, checks in enumerate((summary.validates, *(summary.facts or ()))):
        drawn.checks(outcome, checks)
    drawn.parts.add(("is self-contained", summary.is_self_contained))
    drawn.parts.add(("is large", summary.is_large, bool(summary.size), summary.is_a_framework))
    return drawn.parts


class _Outline:
    def __init__(self, in_detail: bool) -> None:
        self.parts: set[object] = set()
        self._in_detail = in_detail

    def value(self, where: object, value: Value, depth: int = 0) -> None:
        self.parts.add((where, value.firm, bool(value.consts)))
        self.flows(where, value.flows)
        for kind in value.types:
            is_named = type(kind) is Symbol or (type(kind) is Instance and type(kind.of) is str)
            self.parts.add((where, type(kind) if is_named else kind))
        if self._in_detail:
            self.parts.add((where, value.types, value.consts, value.text, value.form, value.home))
        for key, inner in value.fields.items() if value.fields else ():
            self.value(where if depth else (where, key), inner, depth + 1)

    def flows(self, where: object, flows: Flows) -> None:
        for flow in flows:
            self.parts.add((where if type(where) is Sink else None, flow.root))
            if flow.is_remote and not flow.guesses:
                self.parts.add((where, flow.root, flow.path[:1], bool(flow.marks)))
            if self._in_detail and not flow.guesses:
                self.parts.add((where, flow.root, flow.path, flow.prefix, flow.suffix, meaning(flow.marks)))

    def checks(self, where: object, checks: Checks) -> None:
        self.parts.add((where, "checks", bool(checks)))
        if self._in_detail:
            self.parts.update([(where, identity, meaning(marks)) for identity, marks in checks.items()])
