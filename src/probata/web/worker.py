"""The process in which one audit runs. Its job, with any key, comes on standard input."""

import gc
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any

import msgspec

from probata.api import compared, scanned
from probata.core.deadline import Deadline
from probata.core.errors import BadKeyError, UsageError
from probata.core.events import Progress, Stage
from probata.core.messages import say, without_advice
from probata.core.proof import Outcome as ProofOutcome
from probata.core.report import Report
from probata.core.rewriting import rewritten
from probata.core.runtime import with_room_to_work
from probata.core.secrets import redact
from probata.core.secrets.masking import marker
from probata.core.target import Target
from probata.languages import SUFFIXES
from probata.reports.excerpts import Excerpts
from probata.targets import Choices, open_target
from probata.translation import worded
from probata.web.exhibits import excerpts_of, tree_of, with_findings
from probata.web.messages import Advance, Failure, Job, Outcome, Reply, Step, Tree

_SWEEP = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"
_STEPS: dict[Stage, Step] = {
    Stage.FETCH: "fetch",
    Stage.INDEX: "index",
    Stage.FIND: "find",
    Stage.REFUTE: "refute",
    Stage.PROVE: "prove",
}


def main(scratch: str) -> None:
    gc.disable()
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    Thread(target=_end_with_the_server, args=(scratch,), daemon=True).start()
    # Whatever a library prints must not be taken for a message.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if job.caps.memory_bytes and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (job.caps.memory_bytes, job.caps.memory_bytes))
    run = _Audit(job, replies)
    try:
        run.send(run.outcome())
    except UsageError as error:
        run.send(_refusal(error, job))
    except Exception as error:  # Its text could hold anything, and the page shows no traceback.
        run.send(Failure(say("The audit failed with {error}. Please report it.", error=type(error).__name__)))


def _refusal(error: UsageError, job: Job) -> Failure:
    is_about_key = isinstance(error, BadKeyError)
    is_out_of_reach = job.public or (is_about_key and job.api_key is not None)
    message = without_advice(error.message) if is_out_of_reach else error.message
    return Failure(rewritten(message, redact), "key" if is_about_key else "input")


def _end_with_the_server(scratch: str) -> None:
    """A server that is killed cannot tidy up, but its end of the pipe closes."""
    os.read(0, 1)
    # Until this process and its children are dead, they may still write there.
    sweeper = (sys.executable, "-I", "-c", _SWEEP, scratch)
    _waiting = subprocess.Popen(
        sweeper, cwd=Path(scratch).parent, stdin=subprocess.PIPE, start_new_session=True
    )
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


class _Audit:
    def __init__(self, job: Job, replies: IO[bytes]) -> None:
        self._job, self._replies = job, replies
        self._seconds: dict[Step, float] = {}
        self._since = time.monotonic()
        self._shown: tuple[Step, int] | None = None
        self._reading: dict[str, Any] = {"timeout": job.caps.seconds}
        """The options that bear on which files are read."""
        if job.link:
            self._reading["untrusted"] = True

    def send(self, message: Reply) -> None:
        line = msgspec.json.encode(message)
        if self._job.api_key:
            line = line.replace(self._job.api_key.encode(), marker("api-key").encode())
        self._replies.write(line + b"\n")
        self._replies.flush()

    def outcome(self) -> Outcome:
        job, choices = self._job, Choices(self._reading)
        options: dict[str, Any] = self._reading | {
            "library": job.library or None,
            "prove": job.prove,
            "model": job.model,
            "max_cost": job.max_cost,
            "api_key": job.api_key,
            "lang": job.lang,
            "jobs": job.caps.jobs,
            "on_progress": self._hear,
        }
        if job.link:
            from probata.targets.links.fetching import fetched

            with fetched(job.link, choices.settings, self._hear, job.caps.link) as copy:
                return self._examine(
                    lambda: _read(copy.path, choices, copy.revisions),
                    lambda: copy.audited(scanned, compared, **options),
                )
        if job.patch is not None:
            from probata.targets.patches import read_patch

            patch = job.patch.encode()
            return self._examine(
                lambda: read_patch(patch, choices.settings, SUFFIXES).head,
                lambda: compared(patch=patch, cache=False, **options),
            )
        folder = Path(os.path.expanduser(job.folder or ""))
        return self._examine(lambda: _read(folder, choices), lambda: scanned(folder, **options))

    @with_room_to_work
    def _examine(self, read: Callable[[], Target], run: Callable[[], Report]) -> Outcome:
        self._advance("index")
        target = read()
        self.send(Tree(tree := tree_of(target)))
        report = run()
        self._advance("report")
        excerpts, files = Excerpts(), tree
        with suppress(Exception):  # The report is whole without them, and must not be lost for them.
            english = worded(report)
            excerpts, files = excerpts_of(target, english), with_findings(tree, target, english)
        self._advance("report")
        proofs = (one.proof for one in report.findings if one.proof)
        if all(one.outcome is ProofOutcome.INCONCLUSIVE for one in proofs):
            self._seconds.pop("prove", None)  # It was tried, but nothing ran.
        return Outcome(report, excerpts, files, self._seconds)

    def _hear(self, event: Progress) -> None:
        if step := _STEPS.get(event.stage):
            self._advance(step, event.done, event.total)

    def _advance(self, step: Step, done: int = 0, total: int = 0) -> None:
        """At most once for each hundredth of a step. One may come twice: a model finds after the engine."""
        before, self._since = self._since, time.monotonic()
        if self._shown:
            self._seconds[self._shown[0]] = self._seconds.get(self._shown[0], 0) + self._since - before
        position = step, 100 * done // total if total else -1
        if position != self._shown:
            self._shown = position
            self.send(Advance(step, done, total))


def _read(path: Path, choices: Choices, revisions: str | None = None) -> Target:
    if revisions is None:
        return open_target([path], choices, SUFFIXES)
    from probata.targets.changes import read_change
    from probata.targets.repository import Repository

    repository = Repository(path, Deadline(choices.settings.timeout))
    with tempfile.TemporaryDirectory() as scratch:
        return read_change(repository, revisions, choices, SUFFIXES, staged=False, scratch=Path(scratch)).head
