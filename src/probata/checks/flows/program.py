"""Runs the flow engine over one language's files, and collects the claims."""

from collections.abc import Callable

from probata.checks.flows.companions import with_companions
from probata.checks.flows.matched import matched_claims
from probata.checks.flows.named import with_named_claims
from probata.checks.flows.served import served_tests
from probata.checks.flows.solving import Team, solved
from probata.checks.flows.traced import traced_claims
from probata.checks.subject import Subject
from probata.checks.templates.claims import template_claims
from probata.checks.templates.site import Site
from probata.core.claims import Claim, Found
from probata.core.deadline import Deadline
from probata.core.losses import lost
from probata.core.report import Skip, SkipKind, Widening
from probata.core.steps import Step, StepKind
from probata.flow.domain.summary import Arrival
from probata.flow.solve.analysis import arrivals
from probata.flow.solve.engine import Engine
from probata.languages.registry import language_named


def find_flows(
    subject: Subject,
    name: str,
    deadline: Deadline,
    on_file: Callable[[], None],
    team: Team | None = None,
    make_engine: Callable[..., Engine] = Engine,
) -> Found:
    """In the files of the language with this name."""
    language = language_named(name)
    subject, unread = with_companions(subject, language)
    target = subject.target
    engine, memo = solved(subject, language, deadline, on_file, team, make_engine)
    program = engine.program
    arrived = arrivals(engine)
    program.take_for_production(served_tests(engine, arrived, language, target.files))
    site = Site(engine, target)
    claims, summaries = _claims(engine, site, arrived), engine.summaries()
    found = with_named_claims(claims, engine, subject)
    if memo and not engine.was_cut_short:
        memo.keep()
    failures = {function.module.path: one.failure for function, one in reversed(summaries) if one.failure}
    skipped = [Skip(path, failure, SkipKind.CRASHED) for path, failure in failures.items()]
    reached = {function: {"revisions"} for function in engine.unsettled()}
    for function, summary in (pair for pair in summaries if pair[1].widened):
        reached.setdefault(function, set()).update(summary.widened)
    widenings = sorted(
        Widening(function.module.path, function.code.line, function.code.name, tuple(sorted(bounds)))
        for function, bounds in reached.items()
    )
    if engine.was_cut_short:
        skipped.append(lost(target.base, TimeoutError()))
    return found + Found(skipped=(*skipped, *unread, *site.skipped()), widenings=tuple(widenings))


def _claims(engine: Engine, site: Site, arrived: list[Arrival]) -> list[Claim]:
    pages = {
        Step(one.function.module.path, one.line, StepKind.RENDERED)
        for one in site.supplied
        if site.pages(one)
    }
    traced = list(traced_claims(engine, arrived, pages))
    places = {(claim.rule, claim.path, claim.line) for claim in traced}
    matched = (one for one in matched_claims(engine) if (one.rule, one.path, one.line) not in places)
    return [*traced, *template_claims(engine, site, arrived), *matched]
