"""Audits the targets of a list that an earlier run has not finished, and sums all of them up."""

import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from probata.core.errors import UsageError
from probata.core.processes import cores
from probata.core.report import Report
from probata.fleet.cluster import ClusterLostError, run_on_cluster
from probata.fleet.folder import SUFFIXES, report_folder
from probata.fleet.jobs import Job, Outcome, release, shared_options, terms_of
from probata.fleet.local import run_here
from probata.fleet.presentation import as_json
from probata.fleet.roster import Member, read_roster
from probata.fleet.states import state_of_advisories
from probata.fleet.summary import Row, Summary, row_of, summary_of
from probata.targets import Choices


class Plan(Struct, frozen=True, kw_only=True):
    targets: Path
    reports: Path
    forms: tuple[str, ...]
    """The formats of each target's reports."""
    scheduler: str | None = None
    restart: bool = False


class Hooks(Struct, frozen=True, kw_only=True):
    render: Callable[[Member, Report, str], str]
    audited: Callable[[Member, Report], None]
    """Called before the target counts as done."""
    resumed: Callable[[int, int], None]
    done: Callable[[Row, int, int], None]
    """Like `resumed`, it is told how many targets are done, of how many."""


def run_fleet(plan: Plan, given: Mapping[str, object], hooks: Hooks) -> Summary:
    members = read_roster(plan.targets)
    _check_apart(plan.reports, members)
    options = shared_options(given)
    terms = (terms_of(options), state_of_advisories(Choices(options).settings.osv), *plan.forms)
    own_release, is_cut_short = release(), False
    jobs = [Job(own_release, member, options) for member in members]
    with report_folder(plan.reports, " ".join(terms)) as folder:
        folder.begin(afresh=plan.restart)
        rows = {job.member: row for job in jobs if (row := folder.recalled(job))}
        if rows:
            hooks.resumed(len(rows), len(members))

        def settle(member: Member, outcome: Outcome) -> None:
            reports = {}
            if report := outcome.report:
                hooks.audited(member, report)
                reports = {
                    member.name + SUFFIXES[form]: hooks.render(member, report, form).encode()
                    for form in plan.forms
                }
            rows[member] = row_of(member.target, outcome, list(reports))
            folder.keep(member, rows[member], reports, outcome.state)

        jobs = [job for job in jobs if job.member not in rows]
        try:
            with closing(_outcomes(jobs, plan.scheduler, options.get("jobs"))) as outcomes:
                for job, outcome in outcomes:
                    settle(job.member, outcome)
                    hooks.done(rows[job.member], len(rows), len(members))
        except ClusterLostError as error:
            is_cut_short = True
            for member in set(members) - rows.keys():
                settle(member, Outcome(problem=error.message))
        summary = summary_of([rows[member] for member in members])
        folder.keep_summary(as_json(summary).encode())
        if not is_cut_short:
            folder.forget()
    return summary


def _outcomes(
    jobs: Sequence[Job], scheduler: str | None, processes: object
) -> Generator[tuple[Job, Outcome], None, None]:
    count = processes if isinstance(processes, int) else None
    if jobs and scheduler:
        yield from run_on_cluster(jobs, scheduler, count or 1)
    elif jobs:
        yield from run_here(jobs, count or cores())


def _check_apart(reports: Path, members: Sequence[Member]) -> None:
    """Reports in a target would be audited with it."""
    folder = Path(os.path.realpath(reports))
    for member in members:
        if not member.is_link and folder.is_relative_to(os.fsdecode(member.location)):
            raise UsageError(
                f"--reports: {reports} lies in the target {member.target}. Name a folder outside."
            )
