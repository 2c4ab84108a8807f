"""Runs the flow engine over one language's files, and collects the claims."""

from collections import Counter
from collections.abc import Callable

from probata.checks.flows.journals import journal_for
from probata.checks.flows.matched import matched_claims
from probata.checks.flows.named import with_named_claims
from probata.checks.flows.served import served_tests
from probata.checks.flows.traced import traced_claims
from probata.checks.subject import Subject
from probata.checks.templates.claims import template_claims
from probata.checks.templates.site import Site
from probata.core.claims import Claim, Found
from probata.core.deadline import Deadline
from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.steps import Step, StepKind
from probata.flow.domain import bounds
from probata.flow.domain.summary import Arrival
from probata.flow.solve.analysis import analyse, arrivals, enter_by_convention
from probata.flow.solve.engine import Engine
from probata.languages.registry import language_named
from probata.program.linking import Program


def find_flows(subject: Subject, name: str, deadline: Deadline, on_file: Callable[[], None]) -> Found:
    """In the files of the language with this name."""
    target, catalog, language = subject.target, subject.catalog, language_named(name)
    with bounds.counting() as widened:
        program = Program(language, target, subject.modules, catalog)
        with journal_for(subject, name, program, deadline) as journal:
            engine = Engine(program, catalog.rules, deadline, journal)
            analyse(
                engine,
                target.documents,
                is_library=lambda path: subject.settings.at(path).library,
                on_file=on_file,
            )
            enter_by_convention(engine)
        arrived = arrivals(engine)
        program.take_for_production(served_tests(engine, arrived, language, target.files))
        site = Site(engine, target)
        found = with_named_claims(_claims(engine, site, arrived), engine, subject)
    skipped = [Skip(path, error, SkipKind.CRASHED) for path, error in engine.crashes.items()]
    if engine.was_cut_short:
        skipped.append(Skip(target.base, say("the time limit passed during the analysis"), SkipKind.DEADLINE))
    return found + Found(skipped=(*skipped, *site.skipped()), widened=dict(Counter(widened)))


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
