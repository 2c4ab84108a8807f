"""Has the finders' jobs done, here and in other processes, and recalls what they found in the same input."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from threading import Thread
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.board import Board, new_board
from probata.core.claims import Found
from probata.core.deadline import Deadline
from probata.core.errors import UsageError
from probata.core.events import Listener, Progress, Stage
from probata.core.losses import lost
from probata.core.processes import WorkerDiedError, meanwhile
from probata.core.runtime import with_room_to_work
from probata.languages.index import modules_of
from probata.pipeline import memory
from probata.pipeline.jobs import Job, jobs_of, shared_out
from probata.pipeline.standalone import find_standalone

if TYPE_CHECKING:
    from probata.checks.flows.solving import Team


class Share(Struct, frozen=True):
    """What one process is to do."""

    subjects: tuple[Subject, ...]
    jobs: list[Job]
    others: list[Job]
    """Those of other processes that it may help with afterwards, the largest first."""
    board: Board | None
    processes: int
    seconds: float | None


def find(subjects: Sequence[Subject], deadline: Deadline, listen: Listener) -> list[Found]:
    """For each subject. The two sides of a change share the work on a language that it leaves alone."""
    jobs = jobs_of(subjects)
    first = {job.key or job: job for job in reversed(jobs)}
    distinct = [job for job in jobs if first[job.key or job] is job]
    results = {job: known for job in distinct if (known := memory.recall(job.key))}
    done, total = 0, sum(job.files for job in distinct)

    def advance(files: int = 1) -> None:
        nonlocal done
        done += files
        listen(Progress(Stage.FIND, done, total))

    advance(sum(job.files for job in results))
    results |= _results([job for job in distinct if job not in results], subjects, deadline, advance)
    advance(total - done)
    return [
        sum([results[first[job.key or job]] for job in jobs if job.side == side], Found())
        for side in range(len(subjects))
    ]


def _results(
    jobs: list[Job], subjects: Sequence[Subject], deadline: Deadline, on_file: Callable[[], None]
) -> dict[Job, Found]:
    lists = shared_out(jobs, subjects[0].settings.jobs)
    large = sorted((job for job in jobs if job.solvers > 1 and lists[1:]), key=lambda job: -job.cost)
    packed = tuple(replace(one, modules=()) if one.encoded else one for one in subjects)
    with ExitStack() as stack:
        board = stack.enter_context(new_board()) if large else None
        here, *shares = (
            Share(
                packed, own, [job for job in large if job not in own], board, len(lists), deadline.remaining()
            )
            for own in lists
        )
        waits = [stack.enter_context(meanwhile(run_share, share, deadline)) for share in shares]
        here = replace(here, subjects=tuple(subjects))
        results = {job: _carried_out(job, here, deadline, on_file) for job in here.jobs}
        _help(here, deadline)
        for share, wait in (pair for pair in zip(shares, waits, strict=True) if pair[0].jobs):
            try:
                results.update(zip(share.jobs, wait(), strict=True))
            except (TimeoutError, WorkerDiedError) as error:
                for job in share.jobs:
                    results[job] = Found(skipped=(lost(subjects[job.side].target.base, error),))
    return results


def run_share(share: Share) -> list[Found]:
    """The process goes on helping after it has answered, until it is ended."""
    deadline = Deadline(share.seconds)
    unpacked = zip(share.subjects, modules_of([one.encoded for one in share.subjects]), strict=True)
    share = replace(share, subjects=tuple(replace(one, modules=one.modules or own) for one, own in unpacked))
    found = [_carried_out(job, share, deadline, lambda: None) for job in share.jobs]
    Thread(target=with_room_to_work(_help), args=(share, deadline), daemon=True).start()
    return found


def _carried_out(job: Job, share: Share, deadline: Deadline, on_file: Callable[[], None]) -> Found:
    subject = share.subjects[job.side]
    if job.language:
        found = _flows(job, job.language, share, deadline, on_file)
    elif deadline.has_passed():
        found = Found(skipped=(lost(subject.target.base, TimeoutError()),))
    else:
        found = find_standalone(subject)
    memory.keep(job.key, found)
    return found


def _flows(job: Job, language: str, share: Share, deadline: Deadline, on_file: Callable[[], None]) -> Found:
    from probata.checks.flows.program import find_flows
    from probata.flow.solve.engine import Engine

    subject, team = share.subjects[job.side], _team(job, share)
    # Beside the head's solver, and in its order, the base's would only do the same work again.
    is_beside = any(other.language == language and other.side < job.side for other in share.others)
    engine = team.scout if team and is_beside else Engine
    try:
        return find_flows(subject, language, deadline, on_file, team, engine)
    except UsageError:
        raise
    except Exception as error:  # A crash in one language must not lose what was found in the others.
        return Found(skipped=(lost(subject.target.base, error),))


def _help(share: Share, deadline: Deadline) -> None:
    for job in share.others:
        if job.language and (team := _team(job, share)):
            from probata.checks.flows.solving import help_to_solve

            with suppress(Exception):  # The process whose job it is meets the same, and reports it.
                help_to_solve(share.subjects[job.side], job.language, deadline, team)


def _team(job: Job, share: Share) -> "Team | None":
    from probata.checks.flows.solving import Team

    if share.board and job.language and job.solvers > 1:
        return Team(share.board.about(job.language), share.processes)
    return None
