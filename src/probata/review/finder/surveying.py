"""Asks a flow engine of its own for the call graph and the route table."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from probata.checks.protection.routes import RouteTable
from probata.checks.reading.reader import Reader
from probata.checks.subject import Subject
from probata.core.deadline import Deadline
from probata.core.steps import Step
from probata.flow.solve.analysis import analyse
from probata.flow.solve.engine import Engine
from probata.languages.registry import language_named
from probata.program.entities import FunctionInfo
from probata.program.linking import Program
from probata.review.llm.reading.codebase import Entrance, Passage, Survey, passage_of


def survey_of(subject: Subject, deadline: Deadline) -> Survey:
    callees: defaultdict[Passage, set[Passage]] = defaultdict(set)
    entrances: dict[Passage, Entrance] = {}
    tests: set[str] = set()
    for name in sorted({module.language for module in subject.modules}):
        engine = _engine(subject, name, deadline)
        for function, summary in engine.summaries():
            callees[_passage(function)].update(_passage(one) for one in summary.callees if one.is_callable)
        tests.update(module.path for module in engine.program.modules.values() if module.is_test)
        with suppress(TimeoutError):  # The review then ends too.
            entrances.update(_entrances(engine, subject))
    graph = {caller: sorted(callees[caller] - {caller}) for caller in sorted(callees)}
    return Survey(graph, entrances, frozenset(tests))


def _entrances(engine: Engine, subject: Subject) -> Iterator[tuple[Passage, Entrance]]:
    for route in RouteTable(Reader(engine, subject.target), engine.call_graph()).routes:
        layers = dict.fromkeys(Step(one.path, one.line) for one in (*route.layers, *route.shared))
        entrance = Entrance(route.placement.written_paths, route.guard is not None, tuple(layers))
        yield _passage(route.function), entrance


def _engine(subject: Subject, name: str, deadline: Deadline) -> Engine:
    language, catalog = language_named(name), subject.catalog
    program = Program(language, subject.target, subject.modules, catalog)
    engine = Engine(program, catalog.rules, deadline)
    analyse(engine, subject.target.documents, is_library=lambda _: False, on_file=lambda: None)
    return engine


def _passage(function: FunctionInfo) -> Passage:
    return passage_of(function.module.path, function.code)
