"""Times each part of a scan, in one process and with no cache, to show what makes a repository slow."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import process_time
from typing import Any, NamedTuple

from probata.checks.flows.program import find_flows
from probata.checks.subject import Subject
from probata.core.deadline import Deadline
from probata.core.ir import Module
from probata.core.runtime import with_room_to_work
from probata.core.settings import Settings
from probata.core.target import Target
from probata.flow.domain.summary import Summary
from probata.flow.interpret.lookup import CallOf, Query, SummaryOf
from probata.flow.solve.engine import Engine
from probata.languages.worker import lower_file
from probata.pipeline.standalone import find_standalone


class Work(NamedTuple):
    stage: str
    path: str = ""
    function: str = ""
    line: int = 0


class Profile:
    """CPU seconds, each counted for the innermost work that was under way."""

    def __init__(self) -> None:
        self.seconds: defaultdict[Work, float] = defaultdict(float)
        self.times: defaultdict[Work, int] = defaultdict(int)
        self.was_cut_short = False
        self._open: list[Work] = []
        self._since = process_time()

    @contextmanager
    def of(self, work: Work) -> Iterator[None]:
        self._charge()
        self._open.append(work)
        self.times[work] += 1
        try:
            yield
        finally:
            self._charge()
            self._open.pop()

    def _charge(self) -> None:
        before, self._since = self._since, process_time()
        if self._open:
            self.seconds[self._open[-1]] += self._since - before


class _TimedEngine(Engine):
    def __init__(self, profile: Profile, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._profile = profile

    def work_out(self, query: Query) -> Summary:
        if not isinstance(query, SummaryOf | CallOf):
            return super().work_out(query)
        function, stage = query.function, f"follow {self.program.language.name}"
        with self._profile.of(Work(stage, function.module.path, function.code.name, function.code.line)):
            return super().work_out(query)


@with_room_to_work
def profile_of(target: Target, settings: Settings, deadline: Deadline) -> Profile:
    profile, modules = Profile(), []
    for path, text in target.files.items():
        with profile.of(Work("parse", path)):
            if not deadline.has_passed() and isinstance(module := lower_file(path, text), Module):
                modules.append(module)
    subject = Subject(target, tuple(modules), settings)
    for language in sorted({module.language for module in modules}):
        with profile.of(Work(f"check {language}")):
            find_flows(subject, language, deadline, lambda: None, None, partial(_TimedEngine, profile))
    with profile.of(Work("other checks")):
        if not deadline.has_passed():
            find_standalone(subject)
    profile.was_cut_short = deadline.has_passed()
    return profile
