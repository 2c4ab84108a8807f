"""The audits under way. Each goes on whether or not a page is there to hear of it."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress

from probata.core.messages import say
from probata.web import limits
from probata.web.admission import Admission
from probata.web.messages import Advance, Failure, Job, Outcome, Reply, Tree
from probata.web.results import Result
from probata.web.runs import Run
from probata.web.visitors import Visitors

_CANCELLED = Failure(say("The audit was cancelled."))


class LiveRun:
    def __init__(self, visitor: str, title: str | None, *, fetches: bool) -> None:
        self.name = secrets.token_urlsafe(12)
        """Its result will have the same."""
        self.visitor, self.title, self.fetches = visitor, title, fetches
        self.failure: Failure | None = None
        self.ended: float | None = None
        self.held = ExitStack()
        """Its seat and its process."""
        self._heard: list[Advance | Tree] = []
        self._news = asyncio.Event()

    def hear(self, message: Advance | Tree) -> None:
        self._heard.append(message)
        self._wake()

    def end(self, failure: Failure | None) -> None:
        self.failure, self.ended = failure, time.monotonic()
        self.held.close()
        self._wake()

    async def progress(self) -> AsyncIterator[Advance | Tree | None]:
        """From the start until the run ends. None stands for a while without news."""
        told = 0
        while self.ended is None or told < len(self._heard):
            if told < len(self._heard):
                yield self._heard[told]
                told += 1
                continue
            try:
                await asyncio.wait_for(self._news.wait(), limits.HEARTBEAT_SECONDS)
            except TimeoutError:
                yield None

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()


class LiveRuns:
    """One that failed stays until its visitor has been told why."""

    def __init__(self, admission: Admission, visitors: Visitors) -> None:
        self._admission, self._visitors = admission, visitors
        self._runs: dict[str, LiveRun] = {}

    def start(self, job: Job, title: str | None, visitor: str, address: str) -> LiveRun:
        run, loop = LiveRun(visitor, title, fetches=job.link is not None), asyncio.get_running_loop()

        def hear(message: Reply, size: int) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(self._hear, run, address, message, size)

        run.held.enter_context(self._admission.seat(address))
        run.held.callback(Run(job, hear).stop)
        self._runs[run.name] = run
        return run

    def of(self, visitor: str) -> list[LiveRun]:
        return [run for run in reversed(self._runs.values()) if run.visitor == visitor]

    def find(self, visitor: str, name: str) -> LiveRun | None:
        return next((run for run in self.of(visitor) if run.name == name), None)

    def cancel(self, run: LiveRun) -> None:
        if run.ended is None:
            run.end(_CANCELLED)
        self.forget(run)

    def forget(self, run: LiveRun) -> None:
        self._runs.pop(run.name, None)

    def sweep(self) -> None:
        oldest = time.monotonic() - limits.KEPT_SECONDS
        self._runs = {name: run for name, run in self._runs.items() if not run.ended or run.ended > oldest}

    def close(self) -> None:
        for run in list(self._runs.values()):
            self.cancel(run)

    def _hear(self, run: LiveRun, address: str, message: Reply, size: int) -> None:
        if run.ended is not None:
            return
        if isinstance(message, Outcome):
            self._visitors.keep_result(run.visitor, run.name, Result(run.title, message), size)
            run.end(None)
            self.forget(run)
        elif isinstance(message, Failure):
            if message.about:
                self._admission.refund(address)
            run.end(message)
        else:
            run.hear(message)
