"""Asks for the summary, and lets into the report only what the rulings bear out."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from probata.core.messages import Message, say
from probata.core.report import Finding, Report, Role, Skip, SkipKind
from probata.review.llm import limits
from probata.review.llm.conversation import Task, Unanswered
from probata.review.llm.prompts import prompt, prose
from probata.review.llm.session import DRY_RUN, Session

_REFERENCE = re.compile(r"\[(\d{1,9})\]")
_FACT = re.compile(r"https?://\S+|(?:CWE|CVE|GHSA)-[\w-]+|[\w/-]{2,}\.[A-Za-z]\w*(?::\d+)?|\d+", re.ASCII)
_INVENTED = Unanswered(say("it told of something that is in no ruling"), SkipKind.DISCARDED)


class SubmitSummary(Struct, frozen=True):
    """Ends the report."""

    summary: Annotated[str, Meta(min_length=1)]
    same_cause: Annotated[tuple[tuple[int, ...], ...], Meta(description="Groups of findings' numbers.")] = ()


def reported(report: Report, session: Session, lang: str) -> tuple[Report, list[Skip]]:
    """`report` is redacted. A change that brings nothing new needs no summary."""
    rulings = sorted((*report.findings, *report.refuted), key=lambda finding: not finding.in_scope)
    if not any(finding.in_scope for finding in rulings):
        return report, []
    shown = rulings[: limits.RULINGS]
    told = prompt(__package__, "rulings", findings=shown, brief=_brief)

    def objection(answer: SubmitSummary) -> str | None:
        facts = ", ".join(_invented(answer.summary, told, len(shown)))
        return f"These are in no ruling: {facts}." if facts else None

    system = prompt(__package__, "reporter", lang=lang)
    task = Task(label="summary", system=system, opening=told, answer=SubmitSummary, objection=objection)
    (answer,) = session.run(Role.REPORTER, [task], lambda task: task)
    if isinstance(answer, SubmitSummary) and objection(answer):
        answer = _INVENTED
    if answer is DRY_RUN:
        return report, []
    if isinstance(answer, Unanswered):
        return report, [Skip(".", say("no summary was written: {phrase}", phrase=answer.reason), answer.kind)]

    places = [f"`{finding.path}:{finding.line}`" for finding in shown]
    summary = _REFERENCE.sub(lambda found: places[int(found[1]) - 1], answer.summary)
    leaders = _leaders(answer.same_cause, [one if one in report.findings else None for one in shown])
    findings = tuple(replace(one, same_cause_as=leaders.get(one.fingerprint)) for one in report.findings)
    unseen = Skip(
        ".", say("the reporter saw only the worst {n} rulings", n=len(shown)), SkipKind.NOT_REVIEWED
    )
    report = replace(report, findings=findings, summary=prose(summary, limits.SUMMARY_CHARACTERS))
    return report, [unseen] if len(shown) < len(rulings) else []


def _brief(text: str | Message) -> str:
    return prose(str(text), limits.ERROR_CHARACTERS)


def _invented(summary: str, told: str, count: int) -> Iterator[str]:
    """Whatever can be checked: references, files, lines, identifiers, links and figures."""
    yield from (found[0] for found in _REFERENCE.finditer(summary) if not 1 <= int(found[1]) <= count)
    known = {*_FACT.findall(told), *re.findall(r"\d+", told)}
    for fact in _FACT.findall(_REFERENCE.sub("", summary)):
        is_a_name = not fact[-1].isdigit() and fact in told
        if fact not in known and not is_a_name:
            yield fact


def _leaders(groups: Sequence[Sequence[int]], standing: Sequence[Finding | None]) -> dict[str, str]:
    """By a finding's fingerprint, that of the worst in its group. They must have some code in common."""
    leaders: dict[str, str] = {}
    taken: set[str] = set()
    for numbers in groups:
        members = [
            one
            for at, one in enumerate(standing, 1)
            if one and at in numbers and one.fingerprint not in taken
        ]
        members.sort(key=lambda one: (not one.in_scope, -one.severity.rank, one.status != "CONFIRMED"))
        for other in members[1:]:
            if other.in_scope == members[0].in_scope and not _files(other).isdisjoint(_files(members[0])):
                leaders[other.fingerprint] = members[0].fingerprint
                taken.update((other.fingerprint, members[0].fingerprint))
    return leaders


def _files(finding: Finding) -> set[str]:
    return {finding.path, *(step.path for step in finding.trace)}
