"""Runs the flow engine over each language's files, and collects the claims."""

from itertools import count

from probata.catalog import Catalog
from probata.core.claims import Claim, Found
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.report import Skip, SkipKind, Step
from probata.core.target import Target
from probata.finders.matched import matched_claims
from probata.finders.named import with_named_claims
from probata.finders.subject import Subject
from probata.finders.templates.claims import template_claims
from probata.finders.templates.site import Site
from probata.finders.traced import traced_claims
from probata.flow import bounds
from probata.flow.analysis import analyse
from probata.flow.arrivals import arrivals
from probata.flow.conventions import enter_by_convention
from probata.flow.engine import Engine
from probata.flow.program import ModuleInfo, Program
from probata.flow.rendering import RENDERED
from probata.languages.registry import language_named


def find_flows(subject: Subject, catalog: Catalog, deadline: Deadline, listen: Listener) -> Found:
    target, modules = subject.target, subject.modules
    claims: list[Claim] = []
    skipped: list[Skip] = []
    done = count(1)
    listen(Progress(Stage.FIND, 0, len(modules)))
    with bounds.counting() as widened:
        for language in map(language_named, sorted({module.language for module in modules})):
            own = [module for module in modules if module.language == language.name]
            program = Program(
                (ModuleInfo(module, is_test=language.is_test(module.path)) for module in own),
                language.linker(target, own),
                catalog.libraries(language.name),
            )
            engine = Engine(program, catalog.rules, deadline)
            analyse(
                engine,
                target.documents,
                is_library=lambda path: subject.settings.at(path).library,
                on_file=lambda: listen(Progress(Stage.FIND, next(done), len(modules))),
            )
            enter_by_convention(engine)
            found = with_named_claims(_claims(engine, target), engine, subject)
            claims += found.claims
            skipped += found.skipped
            skipped += [
                Skip(path, f"the analysis failed with {error}", SkipKind.CRASHED)
                for path, error in engine.crashes.items()
            ]
            if engine.was_cut_short:
                skipped.append(
                    Skip(target.base, "the time limit passed during the analysis", SkipKind.DEADLINE)
                )
    return Found(tuple(claims), tuple(skipped), widened=dict(sorted(widened.items())))


def _claims(engine: Engine, target: Target) -> list[Claim]:
    arrived, site = arrivals(engine), Site(engine, target)
    pages = {Step(one.function.module.path, one.line, RENDERED) for one in site.supplied if site.pages(one)}
    traced = list(traced_claims(engine, arrived, pages))
    places = {(claim.rule, claim.path, claim.line) for claim in traced}
    matched = (one for one in matched_claims(engine) if (one.rule, one.path, one.line) not in places)
    return [*traced, *template_claims(engine, site, arrived), *matched]
