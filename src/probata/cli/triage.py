"""`probata triage`: records that a finding is wrong, or that its risk is accepted."""

import os
import sys
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from probata.cli.files import replace_file
from probata.cli.options import audit_options, history_option
from probata.cli.progress import progress_bar
from probata.cli.streams import complain, show
from probata.core.errors import UsageError
from probata.core.report import Finding, Report
from probata.reports.printable import printable
from probata.triage.decisions import Decision, Judged, read_decisions, write_decisions

if TYPE_CHECKING:
    from probata.triage.identity import Identity

_SHORTEST_PREFIX = 4
_ANSWERS = {"f": Judged.FALSE_POSITIVE, "a": Judged.ACCEPTED}


@click.command(short_help="Record that a finding is a false positive, or is accepted.")
@click.argument("fingerprints", nargs=-1, metavar="[FINGERPRINT]...")
@click.option("--as", "judged", type=click.Choice([one.value for one in Judged]), help="What it is.")
@click.option("--reason", metavar="TEXT", help="Why.")
@click.option("--owner", metavar="NAME", default="", help="Who answers for the decision.")
@click.option(
    "--until", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="The day on which it lapses."
)
@click.option(
    "--diff", "revisions", metavar="RANGE", help="Look among a change's findings, and not a scan's."
)
@click.option(
    "--prune", is_flag=True, help="Delete the decisions that have lapsed, or whose findings are gone."
)
@audit_options
@history_option
def triage(
    fingerprints: tuple[str, ...],
    judged: str | None,
    reason: str | None,
    owner: str,
    until: datetime | None,
    revisions: str | None,
    prune: bool,
    **settings: Any,
) -> None:
    """Record a decision on findings of the current folder. The start of a fingerprint will do.

    With no fingerprint, on a terminal, it walks through the open findings.
    """
    if fingerprints and not (judged and _says_something(reason or "")):
        raise UsageError("A decision needs --as and --reason. Add them.")
    if not fingerprints and (judged or reason):
        raise UsageError("--as and --reason are for a finding. Give its fingerprint, from the report.")
    if not (fingerprints or prune or sys.stdin.isatty()):
        raise UsageError("There is no terminal to ask on. Give a fingerprint, with --as and --reason.")
    if prune and revisions:
        raise UsageError("--prune needs a whole scan. Drop --diff.")
    if until and until.date() <= date.today():
        raise UsageError(f"--until: {until.date()} is not in the future. Give a later day.")
    desk = _Desk(revisions, settings, owner, until.date() if until else None)
    if prune:
        desk.prune()
    for finding in [desk.finding_by(prefix) for prefix in fingerprints]:
        desk.record(finding, Judged(judged or ""), reason or "")
    if not (fingerprints or prune):
        desk.walk_through()


class _Desk:
    """The findings, and the file in which the decisions on them are kept."""

    def __init__(
        self, revisions: str | None, settings: dict[str, Any], owner: str, until: date | None
    ) -> None:
        from probata.targets import Choices
        from probata.targets.attachments import TRIAGE, read_attachment
        from probata.targets.scope import project_repository

        top = project_repository(Path.cwd()) or Path.cwd()
        self._file = Path(Choices(settings).settings.triage or os.path.relpath(top / TRIAGE))
        if self._file.is_symlink():
            raise UsageError(f"{self._file} is a link, which is not written through. Name the file itself.")
        text = read_attachment(str(self._file)) if self._file.exists() else ""
        self._entries, self._owner, self._until = read_decisions(text, str(self._file)), owner, until
        self._decisions = [one.decision for one in self._entries]
        self._report, self._identities = _audited(revisions, settings | {"triage": text and str(self._file)})

    def finding_by(self, prefix: str) -> Finding:
        if len(prefix) < _SHORTEST_PREFIX:
            raise UsageError(f"{prefix!r} is too short. Give {_SHORTEST_PREFIX} characters or more.")
        every = (*self._report.findings, *self._report.suppressed)
        found = [one for one in every if one.fingerprint.startswith(prefix.lower())]
        if not found:
            raise UsageError(
                f"No finding's fingerprint starts with {prefix!r}. If only a change has it, add --diff RANGE."
            )
        if found[1:]:
            raise UsageError(f"{len(found)} findings' fingerprints start with {prefix!r}. Give more of it.")
        return found[0]

    def record(self, finding: Finding, judged: Judged, reason: str) -> None:
        from probata.triage.dismissals import judged_flows

        decision = Decision(
            fingerprint=finding.fingerprint,
            judged=judged,
            reason=reason.strip(),
            owner=self._owner,
            until=self._until,
            rule=finding.rule,
            path="/".join(filter(None, (self._report.repository_prefix, finding.path))),
            commit=finding.commit,
            severity=finding.severity,
            flows=judged_flows(finding, self._identities),
        )
        self._decisions.append(decision)
        replace_file(self._file, write_decisions(self._decisions))
        show(printable(f"{judged}  {finding.rule}  {finding.path}:{finding.line}, in {self._file}") + "\n")

    def prune(self) -> None:
        from probata.triage.dismissals import is_spent

        spent = {one.line for one in self._report.ignored_suppressions if is_spent(one)}
        self._decisions = [one.decision for one in self._entries if one.line not in spent]
        if spent:
            replace_file(self._file, write_decisions(self._decisions))
        show(f"Decisions deleted: {len(spent)}.\n")

    def walk_through(self) -> None:
        for position, total, finding, text in self._open_findings():
            show(f"\n[{position}/{total}] {text}\n\n")
            question = "false positive, accepted, skip or quit"
            answer = click.prompt(question, type=click.Choice([*_ANSWERS, "s", "q"]), default="s")
            if answer == "q":
                return
            if answer in _ANSWERS:
                self.record(finding, _ANSWERS[answer], click.prompt("reason", value_proc=_a_reason))
        show("No open finding is left.\n")

    def _open_findings(self) -> Iterator[tuple[int, int, Finding, str]]:
        from probata.reports.outline import Outline
        from probata.reports.terminal import diagnostic
        from probata.translation import Wording, worded

        own = {one.fingerprint: one for one in self._report.findings}
        counted = Outline(worded(self._report)).counted
        for position, one in enumerate(counted, 1):
            yield position, len(counted), own[one.fingerprint], "\n".join(diagnostic(one, Wording("en")))


def _audited(revisions: str | None, settings: dict[str, Any]) -> tuple[Report, "Sequence[Identity]"]:
    from probata.api import compared, survey

    identities: Sequence[Identity] = ()
    with progress_bar() as listener:
        if revisions:
            report = compared(revisions, on_progress=listener, **settings)
        else:
            report, identities = survey(["."], settings, listener)
    if not report.complete:
        cause = next(skip for skip in report.skipped if skip.leaves_audit_unfinished)
        complain(f"The audit did not finish, so nothing was recorded. {cause.path}: {cause.reason}.")
        raise click.exceptions.Exit(report.exit_code)
    return report, identities


def _says_something(reason: str) -> bool:
    return any(map(str.isalnum, reason))


def _a_reason(text: str) -> str:
    if not _says_something(text):
        raise click.UsageError("Say why, in a few words.")
    return text
