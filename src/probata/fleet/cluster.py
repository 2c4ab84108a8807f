"""Runs a fleet's jobs on a Dask cluster.

Workers write nothing that stays. When one dies the scheduler gives its jobs to another, and only the client
stores a result, so none is lost or stored twice.
"""

import logging
import uuid
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import msgspec

from probata.core.deadline import Deadline
from probata.core.errors import ProbataError, UsageError
from probata.core.messages import say
from probata.fleet import limits
from probata.fleet.jobs import Job, Outcome
from probata.fleet.supervision import supervised

_POLL_SECONDS = 1.0


class ClusterLostError(ProbataError):
    """No more results will come. The message is a sentence for each target that is left."""


def run_on_cluster(
    jobs: Sequence[Job], address: str, processes: int
) -> Generator[tuple[Job, Outcome], None, None]:
    """Each job once, as it ends. Closing the generator ends those that are running."""
    client = _connected(address)
    try:
        ended: SimpleQueue[Any] = SimpleQueue()
        waiting = {}
        for job in jobs:
            key = f"probata-{uuid.uuid4().hex}"
            future = client.submit(_task, msgspec.msgpack.encode(job.with_processes(processes)), key, key=key)
            future.add_done_callback(ended.put)
            waiting[key] = job, future
        while waiting:
            future = _next(ended, client)
            outcome = _outcome(future)
            future.release()
            yield waiting.pop(future.key)[0], outcome
    except (OSError, CancelledError):
        raise ClusterLostError(say("The connection to the scheduler was lost.")) from None
    finally:
        with suppress(OSError):
            client.close(timeout=limits.CONNECT_SECONDS)


def _connected(address: str) -> Any:
    try:
        distributed = _dask()
    except ImportError:
        raise UsageError(
            "--scheduler needs Dask. In Probata's folder, run: pip install '.[cluster]'"
        ) from None
    # Dask logs a traceback for each failure that is reported here in a line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        return distributed.Client(address, timeout=limits.CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise UsageError(f"--scheduler: no Dask scheduler answers at {address}. Check the address.") from None
    except (ValueError, TypeError) as error:
        raise UsageError(f"--scheduler: {error}. Write an address such as tcp://HOST:8786.") from None


def _dask() -> Any:
    import distributed

    return distributed


def _next(ended: SimpleQueue[Any], client: Any) -> Any:
    patience = Deadline(limits.UNMANNED_SECONDS)
    while not patience.has_passed():
        with suppress(Empty):
            return ended.get(timeout=_POLL_SECONDS)
        if client.status != "running":
            raise ConnectionError
        if client.nthreads():
            patience = Deadline(limits.UNMANNED_SECONDS)
    raise ClusterLostError(say("The cluster has no workers."))


def _outcome(future: Any) -> Outcome:
    try:
        return msgspec.msgpack.decode(future.result(), type=Outcome)
    except (OSError, CancelledError):
        raise
    except _dask().KilledWorker:
        return Outcome(problem=say("Each worker that took this target died."))
    except Exception as error:
        problem = say(
            "The cluster failed with {error}. Its scheduler and workers need this release of Probata.",
            error=type(error).__name__,
        )
        return Outcome(problem=problem)


def _task(job: bytes, key: str) -> bytes:
    """Runs in a worker. Dask cannot stop a task, and only marks one that no client waits for."""
    worker = _dask().get_worker()

    def is_wanted() -> bool:
        return getattr(worker.state.tasks.get(key), "state", None) != "cancelled"

    return msgspec.msgpack.encode(supervised(msgspec.msgpack.decode(job, type=Job), is_wanted))
