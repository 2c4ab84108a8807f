"""Runs a fleet's jobs on this machine."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

from probata.fleet.jobs import Job, Outcome
from probata.fleet.supervision import supervised


def run_here(jobs: Sequence[Job], processes: int) -> Generator[tuple[Job, Outcome], None, None]:
    """Each job once, as it ends. Closing the generator ends those that are running."""
    stopped = Event()
    each = max(1, processes // len(jobs))
    threads = ThreadPoolExecutor(processes)
    try:
        waiting = {
            threads.submit(supervised, job.with_processes(each), lambda: not stopped.is_set()): job
            for job in jobs
        }
        for future in as_completed(waiting):
            yield waiting.pop(future), future.result()
    finally:
        stopped.set()
        threads.shutdown(cancel_futures=True)
