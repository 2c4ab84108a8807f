"""Runs one target's audit in a process of its own, and clears up after it however it ends.

A fresh process returns its memory, and its crash takes nothing with it. `core.processes` will not do: this
one starts processes and makes files of its own, which must go with it.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from probata.core.deadline import Deadline
from probata.core.messages import say
from probata.fleet import limits
from probata.fleet.jobs import VARIABLES, Job, Outcome
from probata.targets.system_errors import cause_of

# `-P` keeps the working folder, which may be an audited one, off the import path.
_START = "import sys; sys.path.append(sys.argv[1]); import probata.fleet.auditor as a; a.main(sys.argv[2])"


def supervised(job: Job, is_wanted: Callable[[], bool]) -> Outcome:
    try:
        for _ in range(limits.TRIES):
            if is_wanted() and (outcome := _attempt(job, is_wanted)):
                return outcome
    except OSError as error:
        return Outcome(problem=say("The audit could not be started: {error}.", error=cause_of(error)))
    return Outcome(problem=say("The audit's process died, and so did a second one."))


def _attempt(job: Job, is_wanted: Callable[[], bool]) -> Outcome | None:
    seconds = job.options.get("timeout")
    deadline = Deadline(2 * seconds + limits.GRACE_SECONDS if isinstance(seconds, float) else None)
    # The audit makes and removes this folder itself, since the present process may be killed at any moment.
    scratch = os.path.join(tempfile.gettempdir(), f"probata-{secrets.token_hex(8)}")
    with tempfile.TemporaryFile() as reply, ExitStack() as leftovers:
        leftovers.callback(shutil.rmtree, scratch, ignore_errors=True)
        # The job holds every setting, so those of the machine that runs it have no say.
        environment = {name: value for name, value in os.environ.items() if name not in VARIABLES}
        with subprocess.Popen(
            (sys.executable, "-P", "-c", _START, Path(__file__).parents[2], scratch),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=reply,
            stderr=subprocess.DEVNULL,
            env=environment | {"TMPDIR": scratch},
            start_new_session=True,
        ) as process:
            try:
                _hand_over(job, process)
                while process.returncode is None and is_wanted():
                    if deadline.has_passed():
                        return Outcome(problem=say("The audit ran far beyond its time limit, and was ended."))
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(limits.GLANCE_SECONDS)
            finally:
                _end(process)
        if process.returncode:
            return None
        reply.seek(0)
        return msgspec.msgpack.decode(reply.read(), type=Outcome)


def _hand_over(job: Job, process: subprocess.Popen[bytes]) -> None:
    """As one line. The pipe stays open: its end tells the audit that it is an orphan."""
    assert process.stdin
    with suppress(BrokenPipeError):  # The process has died, which its exit code will say.
        process.stdin.write(msgspec.msgpack.encode(job).hex().encode() + b"\n")


def _end(process: subprocess.Popen[bytes]) -> None:
    """With the processes that it started, which are the rest of its group."""
    if process.returncode != 0 and hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
