"""The index stage: lowers every file of a target, each once."""

from collections import deque
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from threading import Thread

from msgspec import Struct

from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.ir import Module
from probata.core.processes import Worker, WorkerDiedError, processes_for
from probata.core.report import Skip, SkipKind
from probata.core.target import Target
from probata.languages.worker import Lowered, crashed, lowered


class Index(Struct, frozen=True):
    modules: tuple[Module, ...]
    skipped: tuple[Skip, ...]


class Indexer:
    """A file that two targets share, as the two sides of a change mostly do, is lowered once."""

    def __init__(self, jobs: int | None, deadline: Deadline, listen: Listener) -> None:
        self._jobs, self._deadline, self._listen = jobs, deadline, listen
        self._lowered: dict[tuple[str, str], Lowered] = {}

    def index(self, target: Target) -> Index:
        self._lower({path: text for path, text in target.files.items() if (path, text) not in self._lowered})
        results = [self._lowered[file] for file in target.files.items() if file in self._lowered]
        skipped = [result.skip for result in results if result.skip]
        if unread := len(target.files) - len(results):
            reason = f"the time limit passed with {unread} files unread"
            skipped.append(Skip(target.base, reason, SkipKind.DEADLINE))
        return Index(tuple(result.module for result in results if result.module), tuple(skipped))

    def _lower(self, files: dict[str, str]) -> None:
        workers = min(processes_for(sum(map(len, files.values())), self._jobs), len(files))
        results = _in_workers(files, workers, self._deadline) if workers > 1 else _here(files, self._deadline)
        self._listen(Progress(Stage.INDEX, 0, len(files)))
        for done, result in enumerate(results, 1):
            self._lowered[result.path, files[result.path]] = result
            self._listen(Progress(Stage.INDEX, done, len(files)))


def _here(files: dict[str, str], deadline: Deadline) -> Iterator[Lowered]:
    for file in files.items():
        if deadline.has_passed():
            return
        yield lowered(file)


def _in_workers(files: dict[str, str], count: int, deadline: Deadline) -> Iterator[Lowered]:
    waiting = deque(sorted(files, key=lambda path: -len(files[path])))
    results: SimpleQueue[Lowered] = SimpleQueue()
    workers = [Worker(lowered) for _ in range(count)]

    def feed(slot: int) -> None:
        while True:
            try:
                path = waiting.popleft()
            except IndexError:
                return workers[slot].stop()
            try:
                if not workers[slot].is_alive:
                    workers[slot] = Worker(lowered)
                results.put(workers[slot].call((path, files[path])))
            except WorkerDiedError:
                results.put(crashed(path, "the worker process died while reading it"))
            except Exception as error:  # Every file must get an answer, or the audit would wait for ever.
                results.put(crashed(path, f"the worker failed with {type(error).__name__}"))

    threads = [Thread(target=feed, args=(slot,), daemon=True) for slot in range(count)]
    for thread in threads:
        thread.start()
    try:
        for _ in files:
            yield results.get(timeout=deadline.remaining())
    except Empty:
        return
    finally:
        waiting.clear()
        for worker in workers:
            worker.kill()
        for thread in threads:
            thread.join()
