"""Moves a finding from a shared helper to where each caller splices input in, and so would fix it.

This comes last, so baselines, diffs and suppressions still know the flaw by its sink.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core import ir
from probata.core.claims import Trace
from probata.core.messages import say
from probata.core.steps import Step
from probata.triage.cases import Case
from probata.triage.identity import digest, heaviest, skeleton, uncommented, ways_of
from probata.triage.quoting import Quoter
from probata.triage.rulings import rule_on


def at_their_splices(cases: Iterable[Case], subject: Subject) -> list[Case]:
    modules = {module.path: module for module in subject.modules}
    kept: list[Case] = []
    moved: dict[tuple[object, ...], tuple[Step, list[Case]]] = {}
    for case in cases:
        for splice, part in _parts(case, modules, subject):
            if splice is None:
                kept.append(part)
            else:
                moved.setdefault(_key(splice, part), (splice, []))[1].append(part)
    # A finding that stayed where it was may already stand for the same text.
    told = {
        _key(at, case)
        for case in kept
        if case.stands
        for one in case.ruling.traces[:1]
        if (at := one.spliced_at)
    }
    moved = {key: one for key, one in moved.items() if key not in told}
    quoter, alike = Quoter(subject.target), Counter[tuple[str, ...]]()
    for splice, parts in sorted(moved.values(), key=lambda one: (one[0].path, one[0].line)):
        function = _function_at(modules[splice.path], splice.line)
        name = function.name if function.parent is not None else None
        written = uncommented("\n".join(quoter.lines(splice.path, splice.line, splice.line)), splice.path)
        what = (
            parts[0].identity.rule,
            subject.target.in_repository(splice.path),
            name or "",
            skeleton(written),
        )
        alike[what] += 1
        kept.append(_joined(parts, splice, name, digest("spliced", *what, str(alike[what])), subject))
    return sorted(kept, key=lambda case: (case.ruling.claim.path, case.ruling.claim.line))


def _key(splice: Step, case: Case) -> tuple[object, ...]:
    state = (case.in_scope, case.baselined, case.suppression, case.ruling.status, case.ruling.claim.severity)
    return splice.path, splice.line, case.identity.rule, *state


def _parts(case: Case, modules: dict[str, ir.Module], subject: Subject) -> Iterator[tuple[Step | None, Case]]:
    """Its flows by the place, outside the helper, where each is spliced."""
    claim = case.ruling.claim
    if not (case.stands and claim.is_in_a_shared_helper):
        yield None, case
        return
    helper = _function_at(modules[claim.path], claim.line)
    places: dict[Step | None, list[Trace]] = {}
    for trace in case.ruling.traces:
        at = trace.spliced_at
        is_outside = (
            at
            and at.path in modules
            and not (at.path == claim.path and helper.line <= at.line <= helper.end_line)
        )
        places.setdefault(at if is_outside else None, []).append(trace)
    for position, (splice, traces) in enumerate(places.items()):
        part = case if len(places) == 1 else _on_flows(case, traces, subject)
        # A proof and an opinion are of the worst flow.
        yield splice, replace(part, proof=None, opinion=None) if position else part


def _on_flows(case: Case, traces: list[Trace], subject: Subject) -> Case:
    rule = subject.catalog.rules[case.identity.rule]
    ruling = rule_on(replace(case.ruling.claim, traces=tuple(traces), severity=None), rule)
    routes = heaviest(ways_of(ruling, rule, subject.target))
    return replace(case, ruling=ruling, identity=replace(case.identity, routes=routes))


def _joined(
    parts: list[Case], splice: Step, function: str | None, fingerprint: str, subject: Subject
) -> Case:
    """One text may be handed to several helpers."""
    first = next((one for one in parts if one.proof or one.opinion), parts[0])
    if len(parts) > 1 and not (first.proof or first.opinion):
        first = _on_flows(first, [trace for one in parts for trace in one.ruling.traces], subject)
    sink = first.ruling.traces[0].steps[-1]
    claim = replace(
        first.ruling.claim,
        path=splice.path,
        line=splice.line,
        end_line=splice.line,
        function=function,
        detail=say(
            "It is put into the text here, which is used at {path}:{line}.",
            path=subject.target.shown(sink.path),
            line=sink.line,
        ),
    )
    identity = replace(first.identity, fingerprint=fingerprint)
    return replace(first, ruling=replace(first.ruling, claim=claim), identity=identity)


def _function_at(module: ir.Module, line: int) -> ir.Function:
    around = (one for one in module.functions[1:] if one.line <= line <= one.end_line)
    return max(around, key=lambda one: one.line, default=module.functions[0])
