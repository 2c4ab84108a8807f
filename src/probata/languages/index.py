"""The index stage: lowers every file of a target, each once."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from queue import Empty, SimpleQueue
from threading import Event, Thread

from msgspec import Struct, msgpack

from probata.core import cache, limits
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.ir import Module
from probata.core.messages import Message, say
from probata.core.processes import Worker, WorkerDiedError, processes_for
from probata.core.report import Skip, SkipKind
from probata.core.target import Target
from probata.languages.worker import File, Lowered, crashed, lowered

_DECODER = msgpack.Decoder(Lowered)


class Index(Struct, frozen=True):
    modules: tuple[Module, ...]
    skipped: tuple[Skip, ...]
    encoded: tuple[bytes, ...]
    """The same modules, for `modules_of` in another process."""
    digests: dict[str, bytes]
    """By path, the key of each file's entry in the cache."""
    recalled: frozenset[str]
    """The paths that had one."""


def modules_of(encoded: Sequence[Sequence[bytes]]) -> list[tuple[Module, ...]]:
    """Of several indexes. A module that they share is decoded once."""
    decoded = {one: _DECODER.decode(one).module for one in set(chain.from_iterable(encoded))}
    return [tuple(filter(None, map(decoded.get, own))) for own in encoded]


class Indexer:
    """A file that two targets share, as the two sides of a change mostly do, is lowered once."""

    def __init__(
        self, jobs: int | None, deadline: Deadline, listen: Listener, *, cached: bool = False
    ) -> None:
        self._jobs, self._deadline, self._listen, self._is_cached = jobs, deadline, listen, cached
        self._lowered: dict[File, tuple[Lowered, bytes]] = {}
        self._keys: dict[File, bytes] = {}
        self._recalled: set[bytes] = set()

    def index(self, target: Target) -> Index:
        unseen = [file for file in target.files.items() if file not in self._lowered]
        self._keys |= {file: cache.key_of("ir", *file) for file in unseen}
        self._lower(unseen)
        results = [self._lowered[file] for file in target.files.items() if file in self._lowered]
        skipped = [result.skip for result, _ in results if result.skip]
        if unread := len(target.files) - len(results):
            reason = say("the time limit passed with {count} files unread", count=unread)
            skipped.append(Skip(target.base, reason, SkipKind.DEADLINE))
        modules = tuple(result.module for result, _ in results if result.module)
        digests = {file[0]: self._keys[file] for file in target.files.items()}
        recalled = frozenset(path for path, key in digests.items() if key in self._recalled)
        return Index(modules, tuple(skipped), tuple(encoded for _, encoded in results), digests, recalled)

    def _lower(self, files: list[File]) -> None:
        self._listen(Progress(Stage.INDEX, 0, len(files)))
        keys = {file[0]: self._keys[file] for file in files if self._is_cached}
        known = cache.recall(keys.values()) if keys else {}
        self._recalled |= known.keys()
        rest = [file for file in files if keys.get(file[0]) not in known]
        texts, fresh = dict(files), {}
        for done, encoded in enumerate(chain(known.values(), self._encoded(rest)), 1):
            result = _DECODER.decode(encoded)
            self._lowered[result.path, texts[result.path]] = result, encoded
            if keys and done > len(known) and not (result.skip and result.skip.leaves_audit_unfinished):
                fresh[keys[result.path]] = encoded
            self._listen(Progress(Stage.INDEX, done, len(files)))
        if fresh:
            cache.keep(fresh)

    def _encoded(self, files: list[File]) -> Iterator[bytes]:
        workers = min(processes_for(sum(len(text) for _, text in files), self._jobs), len(files))
        return _in_workers(files, workers, self._deadline) if workers > 1 else _here(files, self._deadline)


def _here(files: list[File], deadline: Deadline) -> Iterator[bytes]:
    for file in files:
        if deadline.has_passed():
            return
        yield from lowered([file])


def _batches(files: list[File]) -> Iterator[list[File]]:
    """The largest files first, so that the workers end together."""
    batch, size = list[File](), 0
    for file in sorted(files, key=lambda file: -len(file[1])):
        batch.append(file)
        if (size := size + len(file[1])) >= limits.CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield from filter(None, [batch])


def _in_workers(files: list[File], count: int, deadline: Deadline) -> Iterator[bytes]:
    waiting = deque(_batches(files))
    results: SimpleQueue[bytes] = SimpleQueue()
    workers: dict[int, Worker[list[File], list[bytes]]] = {}
    is_over = Event()

    def answer(slot: int, batch: list[File]) -> list[bytes]:
        # It is started here, where no signal can come between its start and its record.
        if slot not in workers or not workers[slot].is_alive:
            workers[slot] = Worker(lowered)
        return [] if is_over.is_set() else workers[slot].call(batch)

    def feed(slot: int) -> None:
        while not is_over.is_set():
            try:
                batch = waiting.popleft()
            except IndexError:
                break
            try:
                encoded = answer(slot, batch)
            except Exception as error:  # Every file must get an answer, or the audit would wait for ever.
                encoded = [] if batch[1:] else [crashed(batch[0][0], _cause(error))]
                # Each is tried alone, so that the one at fault costs no other.
                waiting.extend([file] for file in batch if batch[1:])
            for one in encoded:
                results.put(one)
        if slot in workers:
            workers[slot].stop()

    # They are not daemons, so even one whose start was interrupted gets to stop its worker.
    threads = [Thread(target=feed, args=(slot,)) for slot in range(count)]
    try:
        for thread in threads:
            thread.start()
        for _ in files:
            yield results.get(timeout=deadline.remaining())
    except Empty:
        return
    finally:
        is_over.set()
        for worker in list(workers.values()):
            worker.kill()
        for thread in filter(Thread.is_alive, threads):
            thread.join()


def _cause(error: Exception) -> Message:
    if isinstance(error, WorkerDiedError):
        return say("the worker process died while reading it")
    return say("the worker failed with {error}", error=type(error).__name__)
