"""Runs one target's audit in a process of its own, and clears up after it however it ends.

A fresh process returns its memory, and its crash takes nothing with it. `core.processes` will not do: this
one starts processes and makes files of its own, which must go with it.
"""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from probata.core.deadline import Deadline
from probata.fleet import limits
from probata.fleet.jobs import VARIABLES, Job, Outcome

# `-P` keeps the working folder, which may be an audited one, off the import path.
_START = "import sys; sys.path.append(sys.argv[1]); import probata.fleet.auditor as a; a.main(*sys.argv[2:])"


def supervised(job: Job, is_wanted: Callable[[], bool]) -> Outcome:
    try:
        for _ in range(limits.TRIES):
            if is_wanted() and (outcome := _attempt(job, is_wanted)):
                return outcome
    except OSError as error:
        return Outcome(problem=f"The audit could not be started: {error.strerror}.")
    return Outcome(problem="The audit's process died, and so did a second one.")


def _attempt(job: Job, is_wanted: Callable[[], bool]) -> Outcome | None:
    seconds = job.options.get("timeout")
    deadline = Deadline(2 * seconds + limits.GRACE_SECONDS if isinstance(seconds, float) else None)
    with tempfile.TemporaryDirectory(prefix="probata-", ignore_cleanup_errors=True) as scratch:
        job_file, outcome_file = Path(scratch, "job"), Path(scratch, "outcome")
        job_file.write_bytes(msgspec.msgpack.encode(job))
        # The job holds every setting, so those of the machine that runs it have no say.
        environment = {name: value for name, value in os.environ.items() if name not in VARIABLES}
        with subprocess.Popen(
            (sys.executable, "-P", "-c", _START, Path(__file__).parents[2], job_file, outcome_file),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment | {"TMPDIR": scratch},
            start_new_session=True,
        ) as process:
            try:
                while process.returncode is None and is_wanted():
                    if deadline.has_passed():
                        return Outcome(problem="The audit ran far beyond its time limit, and was ended.")
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(limits.GLANCE_SECONDS)
            finally:
                _end(process)
        if process.returncode:
            return None
        return msgspec.msgpack.decode(outcome_file.read_bytes(), type=Outcome)


def _end(process: subprocess.Popen[bytes]) -> None:
    """With the processes that it started, which are the rest of its group."""
    if process.returncode != 0 and hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
