"""The index stage: lowers every file of a target, each once."""

import os
from collections import deque
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from threading import Thread

from msgspec import Struct

from probata.core import limits
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.ir import Module
from probata.core.report import Skip, SkipKind
from probata.core.target import Target
from probata.languages.worker import Worker, lower_file

_Result = Module | Skip


class Index(Struct, frozen=True):
    modules: tuple[Module, ...]
    skipped: tuple[Skip, ...]


def index(target: Target, jobs: int | None, deadline: Deadline, listen: Listener) -> Index:
    files = target.files
    workers = min(jobs or _cores(), len(files), sum(map(len, files.values())) // limits.CHARACTERS_PER_WORKER)
    results: dict[str, _Result] = {}
    listen(Progress(Stage.INDEX, 0, len(files)))
    for result in _in_workers(files, workers, deadline) if workers > 1 else _here(files, deadline):
        results[result.path] = result
        listen(Progress(Stage.INDEX, len(results), len(files)))

    modules = tuple(module for path in files if isinstance(module := results.get(path), Module))
    skipped = [result for result in results.values() if isinstance(result, Skip)]
    skipped += [
        Skip(
            module.path,
            f"syntax error at line {module.error_line}; the rest was analysed",
            SkipKind.SYNTAX_ERROR,
        )
        for module in modules
        if module.error_line is not None
    ]
    if unread := len(files) - len(results):
        skipped.append(
            Skip(target.base, f"the time limit passed with {unread} files unread", SkipKind.DEADLINE)
        )
    return Index(modules, tuple(skipped))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _here(files: dict[str, str], deadline: Deadline) -> Iterator[_Result]:
    for path, text in files.items():
        if deadline.has_passed():
            return
        yield lower_file(path, text)


def _in_workers(files: dict[str, str], count: int, deadline: Deadline) -> Iterator[_Result]:
    waiting = deque(sorted(files, key=lambda path: -len(files[path])))
    results: SimpleQueue[_Result] = SimpleQueue()
    workers = [Worker() for _ in range(count)]

    def feed(slot: int) -> None:
        while True:
            try:
                path = waiting.popleft()
            except IndexError:
                return workers[slot].stop()
            try:
                if not workers[slot].is_alive:
                    workers[slot] = Worker()
                results.put(workers[slot].lower(path, files[path]))
            except Exception as error:  # Every file must get an answer, or the audit would wait for ever.
                results.put(Skip(path, f"the worker failed with {type(error).__name__}", SkipKind.CRASHED))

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
