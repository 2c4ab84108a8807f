"""Gathers rulings into cases: one for each root cause, each with its identity."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from probata.catalog.rule import Rule
from probata.checks.subject import Subject
from probata.core.claims import Found, Ruling, Trace
from probata.core.proof import Proof
from probata.core.report import Opinion, Status, Suppression
from probata.core.secrets.masking import count_markers
from probata.core.steps import StepKind
from probata.core.target import Target
from probata.triage.identity import Identity, built, digest, heaviest, shape, skeleton, uncommented, ways_of
from probata.triage.quoting import Quoter

_SHORT_DIGEST = 16


class Case(Struct, frozen=True):
    ruling: Ruling
    identity: Identity
    in_scope: bool = True
    baselined: bool = False
    suppression: Suppression | None = None
    proof: Proof | None = None
    opinion: Opinion | None = None

    @property
    def stands(self) -> bool:
        return self.ruling.status is not Status.REFUTED

    @property
    def paths(self) -> set[str]:
        """The files that it passes through."""
        ruling = self.ruling
        steps = (*ruling.claim.via, *(step for trace in ruling.traces for step in trace.steps))
        return {ruling.claim.path, *(step.path for step in steps)}


class Examination(Struct, frozen=True):
    """A subject's cases, with all else that the checks handed in."""

    subject: Subject
    cases: list[Case]
    found: Found


def cases_of(rulings: Iterable[Ruling], rules: dict[str, Rule], target: Target) -> list[Case]:
    quoter = Quoter(target)
    in_order = sorted(rulings, key=lambda ruling: (ruling.claim.path, ruling.claim.line, ruling.claim.rule))
    alike: Counter[tuple[str, ...]] = Counter()
    cases = []
    for ruling in _one_per_cause(_without_echoes(in_order), rules):
        claim = ruling.claim
        lines = () if claim.identity else quoter.lines(claim.path, claim.line, claim.end_line)
        written, text = uncommented("\n".join(lines), claim.path), built(ruling)
        text = quoter.constant(text, {step.path for trace in ruling.traces for step in trace.steps})
        path, function = target.in_repository(claim.path), claim.function or ""
        code = claim.identity or skeleton(written)
        key = (claim.rule, path, function, code)
        alike[key] += 1
        identity = Identity(
            path,
            function,
            claim.rule,
            fingerprint=digest(*key, str(alike[key])),
            code=digest(code)[:_SHORT_DIGEST],
            shape=digest(claim.identity or shape(written))[:_SHORT_DIGEST],
            built=digest(text or code)[:_SHORT_DIGEST],
            hidden=count_markers(written + text),
            routes=heaviest(ways_of(ruling, rules[claim.rule], target)),
        )
        cases.append(Case(ruling, identity))
    return cases


def _without_echoes(rulings: list[Ruling]) -> list[Ruling]:
    """Leaves out a claim reached only by way of another, as when one handler returns another's page."""
    standing = {
        (ruling.claim.rule, ruling.claim.path, ruling.claim.line)
        for ruling in rulings
        if ruling.status is not Status.REFUTED
    }

    def is_echo(rule: str, trace: Trace) -> bool:
        return any(
            (rule, step.path, step.line) in standing and step.kind is StepKind.RETURNED
            for step in trace.steps[1:-1]
        )

    return [
        ruling
        for ruling in rulings
        if not ruling.traces or not all(is_echo(ruling.claim.rule, trace) for trace in ruling.traces)
    ]


def _one_per_cause(rulings: list[Ruling], rules: dict[str, Rule]) -> Iterator[Ruling]:
    """One path that a function tests, opens and removes is one flaw, mended where the path is made."""
    causes: dict[object, Ruling] = {}
    for position, ruling in enumerate(rulings):
        claim = ruling.claim
        cause: object = position
        if rules[claim.rule].grammar == "path":
            flows = frozenset(
                (trace.source, trace.steps[0], trace.prefix, trace.suffix) for trace in ruling.traces
            )
            cause = (claim.rule, claim.path, claim.function, ruling.status is Status.REFUTED, flows)
        known = causes.setdefault(cause, ruling)
        if known.traces and known.traces[0].preconditions and not ruling.traces[0].preconditions:
            causes[cause] = ruling
    yield from sorted(causes.values(), key=lambda ruling: (ruling.claim.path, ruling.claim.line))
