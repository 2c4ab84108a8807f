"""Takes out of scope what was known before: to a baseline, or to the base of a change."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.claims import Trace
from probata.core.report import Category
from probata.core.target import Fragment
from probata.triage.baselines import read_baseline
from probata.triage.cases import Case
from probata.triage.identity import Identity, Way, entry_name, ways_of
from probata.triage.matching import precedents
from probata.triage.rulings import rule_on
from probata.triage.stored_secrets import recalled


def against_baselines(
    cases: list[Case], baselines: Mapping[str, str], subject: Subject, *, is_change: bool = False
) -> list[Case]:
    target = subject.target
    known = [identity for name, text in baselines.items() for identity in read_baseline(text, name)]
    # What is known of a file that was not examined may still be there, and must not excuse a copy of it.
    examined = {
        target.in_repository(path)
        for path in (*(target.focus or ()), *(one.ruling.claim.path for one in cases))
    }
    folder = f"{target.repository_prefix}/" if target.repository_prefix else ""
    known = [
        one for one in known if one.path in examined or (target.focus is None and one.path.startswith(folder))
    ]
    if not known:
        return cases
    changed = {case.identity for case in cases if is_change and case.in_scope}
    of_secrets = {rule.id for rule in subject.catalog.rules.values() if rule.category is Category.SECRET_LEAK}
    known = recalled(known, [case.identity for case in cases if case.stands], changed, of_secrets)
    return _against(cases, known, subject, baselined=True)


def against_base(cases: list[Case], known: Sequence[Identity], subject: Subject) -> list[Case]:
    """An overruled claim is of interest only where the change touches it."""
    return [
        case if case.stands else replace(case, in_scope=any(map(subject.target.asks_for, case.paths)))
        for case in _against(cases, known, subject, baselined=False)
    ]


def on_added_lines(cases: list[Case], fragments: Mapping[str, Fragment]) -> list[Case]:
    def is_added(path: str, lines: Iterable[int]) -> bool:
        return path in fragments and not fragments[path].added.isdisjoint(lines)

    def touches(case: Case) -> bool:
        claim = case.ruling.claim
        steps = (step for trace in case.ruling.traces for step in trace.steps)
        return is_added(claim.path, range(claim.line, claim.end_line + 1)) or any(
            is_added(step.path, [step.line]) for step in steps
        )

    return [replace(case, in_scope=touches(case)) for case in cases]


def _against(
    cases: list[Case], known: Sequence[Identity], subject: Subject, *, baselined: bool
) -> list[Case]:
    target = subject.target
    # A path may hold a colon too.
    named = {route.entry for identity in known for route in identity.routes if route.entry}
    had_entries = {entry[:at] for entry in named for at, sign in enumerate(entry) if sign == ":"}
    entries = {
        entry_name(module.path, function.name, target)
        for module in subject.modules
        if target.in_repository(module.path) in had_entries
        for function in module.functions
    }
    found = precedents([case.identity for case in cases if case.stands], known, entries)
    fingerprints = {case.identity.fingerprint for case in cases}
    decided = []
    for case in cases:
        if precedent := found.get(case.identity):
            old = precedent.known
            if not baselined and old.code == case.identity.code and old.fingerprint not in fingerprints:
                case = replace(case, identity=replace(case.identity, fingerprint=old.fingerprint))
            case = _narrowed(case, precedent.new_routes, subject)
            case = replace(case, baselined=True) if baselined and not precedent.new_routes else case
        decided.append(case)
    return decided


def _narrowed(case: Case, new: Sequence[Way], subject: Subject) -> Case:
    """Rules again on the new flows alone, so that a harmless new caller is not blamed for an old flaw."""
    ruling = case.ruling
    rule = subject.catalog.rules[ruling.claim.rule]
    routes = ways_of(ruling, rule, subject.target)
    traces = tuple(trace for trace, route in zip(ruling.traces, routes, strict=False) if route in new)
    if not new or (ruling.traces and not traces):
        return replace(case, in_scope=False)
    return on_flows(case, traces, subject) if traces else case


def on_flows(case: Case, traces: Sequence[Trace], subject: Subject) -> Case:
    claim = replace(case.ruling.claim, traces=tuple(traces))
    return replace(case, ruling=rule_on(claim, subject.catalog.rules[claim.rule]))
