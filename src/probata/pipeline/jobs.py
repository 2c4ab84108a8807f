"""Divides the finders' work into jobs, and those among processes."""

import math
from collections.abc import Sequence

from msgspec import Struct

from probata.checks.subject import Subject
from probata.core import limits
from probata.core.processes import processes_for
from probata.pipeline import memory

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
    solvers: int = 1
    """How many processes are worth putting on it."""


def jobs_of(subjects: Sequence[Subject]) -> list[Job]:
    return [job for side, subject in enumerate(subjects) for job in _jobs(side, subject)]


def _jobs(side: int, subject: Subject) -> list[Job]:
    keys, sizes = memory.Keys(subject), dict[str, dict[str, int]]()
    for module in subject.modules:
        sizes.setdefault(module.language, {})[module.path] = len(subject.target.files[module.path])
    flows = [
        Job(side, name, len(own), sum(own.values()), keys.flows(name), _solvers(subject, own))
        for name, own in sorted(sizes.items())
    ]
    return [*flows, Job(side, None, 0, _STANDALONE_SHARE * sum(job.cost for job in flows), keys.standalone)]


def _solvers(subject: Subject, sizes: dict[str, int]) -> int:
    """What an earlier audit has read, it has also solved."""
    fresh = sum(
        size for path, size in sizes.items() if path in subject.digests and path not in subject.recalled
    )
    room = limits.CHARACTERS_IN_ALL_SOLVERS // max(sum(sizes.values()), 1)
    return max(min(fresh // limits.CHARACTERS_PER_SOLVER, room), 1)


def shared_out(jobs: list[Job], most: int | None) -> list[list[Job]]:
    """For each process. One with no job only helps the others.

    The first share stays in this process, with the head's largest job: a time limit keeps what it has found.
    """
    by_cost = sorted(jobs, key=lambda job: -job.cost)
    total = sum(job.cost for job in jobs)
    count = processes_for(int(total) // 2, most)
    if count < 2:
        return [jobs]
    # More would hold the program in memory once more each, and finish no sooner than the largest job.
    shares = [list[Job]() for _ in range(min(count, math.ceil(total / by_cost[0].cost)))]
    lead = next((job for job in by_cost if job.side == 0), by_cost[0])
    for job in sorted(by_cost, key=lambda job: job is not lead):
        min(shares, key=lambda share: sum(one.cost for one in share)).append(job)
    shares = [share for share in shares if share]
    solvers = min(count, max(job.solvers for job in jobs))
    return [*shares, *([] for _ in range(solvers - len(shares)))]
