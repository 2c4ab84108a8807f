"""Sets aside the findings that a decision covers, and names the decisions that cover none."""

import os
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from probata.checks.subject import Subject
from probata.core.messages import Message, say
from probata.core.report import Category, Finding, Status, Suppression
from probata.triage.decisions import Decision, read_decisions
from probata.triage.identity import Identity, digest
from probata.triage.stored_secrets import stored

_LAPSED = say("The decision has lapsed. Make it again, or run `probata triage --prune`.")
_GONE = say("Its finding is no longer reported. Delete the line, or run `probata triage --prune`.")


def judged_flows(finding: Finding, identities: Iterable[Identity]) -> tuple[str, ...]:
    """Of a secret, as much of its value's digest as a baseline would keep."""
    if finding.category is not Category.SECRET_LEAK:
        return finding.flows
    own = (stored(one) for one in identities if one.fingerprint == finding.fingerprint)
    return tuple(sorted(digest(route.source) for one in own for route in one.routes))


def dismissed(
    findings: Sequence[Finding], identities: Sequence[Identity], subject: Subject
) -> tuple[list[Finding], list[Suppression]]:
    """The findings, each with the decision that covers it, and the decisions that have no effect."""
    settings, decided, idle = subject.settings, list(findings), []
    places = {one.fingerprint: at for at, one in enumerate(findings) if one.status is not Status.REFUTED}
    name = os.path.basename(settings.triage or "")
    for line, decision in read_decisions(settings.decisions, name):
        shown, at = (
            Suppression(name, line, decision.rule, _reason(decision)),
            places.get(decision.fingerprint),
        )
        if decision.until and decision.until <= date.today():
            idle.append(replace(shown, problem=_LAPSED))
        elif at is None:
            idle += [replace(shown, problem=_GONE)] * _was_looked_for(decision, subject)
        elif problem := _problem(decision, findings[at], identities, is_a_change=subject.lists_guards):
            idle.append(replace(shown, problem=problem))
        else:
            decided[at] = replace(findings[at], suppression=findings[at].suppression or shown)
    return decided, idle


def is_spent(decision: Suppression) -> bool:
    """It will never cover its finding again."""
    return str(decision.problem) in (str(_GONE), str(_LAPSED))


def _reason(decision: Decision) -> str:
    until = f"until {decision.until}" if decision.until else ""
    terms = ", ".join(filter(None, (decision.judged, decision.owner, until)))
    return f"{terms}: {decision.reason}"


def _problem(
    decision: Decision, finding: Finding, identities: Sequence[Identity], *, is_a_change: bool
) -> Message | None:
    # No bits of a password are kept, so one that a change brings in may be another.
    is_a_new_secret = is_a_change and finding.in_scope and finding.category is Category.SECRET_LEAK
    if is_a_new_secret or not set(judged_flows(finding, identities)) <= set(decision.flows):
        return say("The finding now has a flow or a value that was not judged.")
    if finding.severity.rank > decision.severity.rank:
        return say("The finding is now graver than when it was judged.")
    return None


def _was_looked_for(decision: Decision, subject: Subject) -> bool:
    target, rule = subject.target, subject.catalog.rules.get(decision.rule)
    folder = f"{target.repository_prefix}/" if target.repository_prefix else ""
    is_whole = target.focus is None and not target.base and decision.path.startswith(folder)
    is_whole &= decision.rule not in (
        "access-check-removed",
        "privileged-field-added",
    )  # Only a change has them.
    is_whole &= subject.settings.history or not decision.commit
    return is_whole and bool(rule and subject.settings.reports(rule.id, rule.category, decision.path))
