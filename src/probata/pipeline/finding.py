"""Shares the finders' work among processes, and recalls what they found in the same input."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.deadline import Deadline
from probata.core.events import Listener, Progress, Stage
from probata.core.messages import say
from probata.core.processes import WorkerDiedError, meanwhile, processes_for
from probata.core.report import Skip, SkipKind
from probata.languages.index import modules_of
from probata.pipeline import memory
from probata.pipeline.standalone import find_standalone

_STANDALONE_SHARE = 0.3
"""What the finders that need no flow analysis cost, beside that analysis of the same code."""


class Job(Struct, frozen=True):
    side: int
    """Its subject's position."""
    language: str | None
    """Of the flows to follow. With none, it is the work of all the other finders."""
    files: int
    cost: float
    key: bytes | None


class Share(Struct, frozen=True):
    """What another process is to do."""

    subjects: tuple[Subject, ...]
    jobs: list[Job]
    seconds: float | None


def find(subjects: Sequence[Subject], deadline: Deadline, listen: Listener) -> list[Found]:
    """For each subject. The two sides of a change share the work on a language that it leaves alone."""
    jobs = [job for side, subject in enumerate(subjects) for job in _jobs(side, subject)]
    first = {job.key or job: job for job in reversed(jobs)}
    distinct = [job for job in jobs if first[job.key or job] is job]
    results = {job: known for job in distinct if (known := memory.recall(job.key))}
    done, total = 0, sum(job.files for job in distinct)

    def advance(files: int = 1) -> None:
        nonlocal done
        done += files
        listen(Progress(Stage.FIND, done, total))

    advance(sum(job.files for job in results))
    here, *shares = _shared_out([job for job in distinct if job not in results], subjects[0])
    packed = tuple(replace(one, modules=()) if one.encoded else one for one in subjects)
    with ExitStack() as workers:
        waits = [
            workers.enter_context(meanwhile(run_share, Share(packed, share, deadline.remaining()), deadline))
            for share in shares
        ]
        for job in here:
            results[job] = _carried_out(job, subjects[job.side], deadline, advance)
        for share, wait in zip(shares, waits, strict=True):
            try:
                results.update(zip(share, wait(), strict=True))
            except (TimeoutError, WorkerDiedError) as error:
                for job in share:
                    results[job] = Found(skipped=(lost(subjects[job.side].target.base, error),))
    advance(total - done)
    return [
        sum([results[first[job.key or job]] for job in jobs if job.side == side], Found())
        for side in range(len(subjects))
    ]


def run_share(share: Share) -> list[Found]:
    deadline = Deadline(share.seconds)
    unpacked = zip(share.subjects, modules_of([one.encoded for one in share.subjects]), strict=True)
    subjects = [replace(one, modules=one.modules or modules) for one, modules in unpacked]
    return [_carried_out(job, subjects[job.side], deadline, lambda: None) for job in share.jobs]


def lost(path: str, error: Exception) -> Skip:
    if isinstance(error, TimeoutError):
        return Skip(path, say("the time limit passed during the analysis"), SkipKind.DEADLINE)
    return Skip(path, say("the analysis failed with {error}", error=type(error).__name__), SkipKind.CRASHED)


def _jobs(side: int, subject: Subject) -> list[Job]:
    keys, sizes = memory.Keys(subject), dict[str, list[int]]()
    for module in subject.modules:
        sizes.setdefault(module.language, []).append(len(subject.target.files[module.path]))
    flows = [Job(side, name, len(own), sum(own), keys.flows(name)) for name, own in sorted(sizes.items())]
    return [*flows, Job(side, None, 0, _STANDALONE_SHARE * sum(job.cost for job in flows), keys.standalone)]


def _shared_out(jobs: list[Job], subject: Subject) -> list[list[Job]]:
    """The first share stays here, with the head's largest job: a time limit keeps what it has found."""
    by_cost = sorted(jobs, key=lambda job: -job.cost)
    total = sum(job.cost for job in jobs)
    count = processes_for(int(total) // 2, subject.settings.jobs)
    if count < 2:
        return [jobs]
    # More would hold the program in memory once more each, and finish no sooner than the largest job.
    shares = [list[Job]() for _ in range(min(count, math.ceil(total / by_cost[0].cost)))]
    lead = next((job for job in by_cost if job.side == 0), by_cost[0])
    for job in sorted(by_cost, key=lambda job: job is not lead):
        min(shares, key=lambda share: sum(one.cost for one in share)).append(job)
    return [share for share in shares if share]


def _carried_out(job: Job, subject: Subject, deadline: Deadline, on_file: Callable[[], None]) -> Found:
    if job.language:
        from probata.checks.flows.program import find_flows

        found = find_flows(subject, job.language, deadline, on_file)
    elif deadline.has_passed():
        found = Found(skipped=(lost(subject.target.base, TimeoutError()),))
    else:
        found = find_standalone(subject)
    memory.keep(job.key, found)
    return found
