"""The process that audits one target of a fleet, and does not outlive the one that started it."""

import gc
import os
import shutil
import signal
import sys
import tempfile
import threading

import msgspec

from probata import api
from probata.core.errors import UsageError
from probata.core.messages import say
from probata.core.rewriting import rewritten
from probata.core.secrets import redact
from probata.fleet.jobs import Job, Outcome, release
from probata.fleet.states import state_of
from probata.targets import Choices


def main(scratch: str) -> None:
    """Reads a job from standard input, and leaves its outcome in standard output, which is a file."""
    gc.disable()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    job = msgspec.msgpack.decode(bytes.fromhex(sys.stdin.readline()), type=Job)
    os.mkdir(scratch, 0o700)
    tempfile.tempdir = scratch
    try:
        try:
            threading.Thread(target=_stop_when_orphaned, daemon=True).start()
            outcome = _outcome(job)
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    with open(sys.stdout.fileno(), "wb", closefd=False) as reply:
        reply.seek(0)  # Over anything that a library printed.
        reply.write(msgspec.msgpack.encode(outcome))
        reply.truncate()
    # Freeing millions of objects would only keep the next target waiting.
    os._exit(0)


def _stop_when_orphaned() -> None:
    """Nothing follows the job, so this read ends when the parent does, even by SIGKILL."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGINT)


def _outcome(job: Job) -> Outcome:
    if job.release != release():
        found, wanted = release(), job.release
        return Outcome(
            problem=say("The worker has Probata {found}, and needs {wanted}.", found=found, wanted=wanted)
        )
    try:
        return _audited(job)
    except UsageError as error:
        return Outcome(problem=rewritten(error.message, _fit_to_show))
    except Exception as error:  # One target's crash must not lose the others.
        return Outcome(problem=say("The audit failed with {error}.", error=type(error).__name__))


def _fit_to_show(text: str) -> str:
    return redact(text.encode(errors="backslashreplace").decode())


def _audited(job: Job) -> Outcome:
    location = os.fsdecode(job.member.location)
    if not job.member.is_link:
        # Taken first, so that an edit during the audit counts as a change.
        state = state_of(job)
        return Outcome(api.survey(location, job.options, None)[0], state=state)
    from probata.targets.links.address import read_link
    from probata.targets.links.fetching import fetched

    with fetched(read_link(location), Choices(job.options).settings) as copy:
        return Outcome(copy.audited(api.scanned, api.compared, **job.options), state=copy.commits)
