"""How sure a finding is, and how grave. Both are decided here, from what its flow or its claim records."""

from typing import NamedTuple

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import HOLE, Audience, Claim, Origin, Trace
from probata.core.messages import Message, say
from probata.core.report import Severity, Status
from probata.core.steps import KEEPING
from probata.triage.grammars import Judgement

_NEEDS = {
    Origin.STORED: say("an attacker must first get the data into the store or service that it is read from"),
    Origin.LOCAL: say("an attacker must control the command line, the environment or standard input"),
    Origin.PARAMETER: say("a caller must pass untrusted text, and no call of the function was found"),
}
_HEADER = lazy.pattern(r"(?i)\.(get_?)?headers?\b(?!\.(referr?er|cookie))")
_THROUGH_A_CACHE = say("a cache must show the page to others, since no link sets a header for its victim")
_BY_AN_ADMINISTRATOR = say("an administrator must send the request, since the route lets nobody else in")


class Confidence(NamedTuple):
    status: Status
    preconditions: tuple[Message, ...] = ()
    is_slight: bool = False
    """It is unlikely to give an attacker anything, so a finding that rests on it alone is low."""


def of_a_flow(rule: Rule, trace: Trace, judgement: Judgement) -> Confidence:
    sender = _who_must_send(rule, trace)
    needs = tuple(filter(None, (sender, *trace.preconditions, judgement.precondition)))
    # Several assumptions seldom all hold.
    is_slight = len(needs) + trace.is_doubtful > 1 or _is_unlikely(rule, trace)
    if judgement.defence:
        return Confidence(Status.REFUTED, needs, is_slight)
    if trace.is_doubtful:
        return Confidence(Status.UNVERIFIABLE, needs, is_slight)
    return Confidence(Status.PARTIAL if needs else Status.CONFIRMED, needs, is_slight)


def _who_must_send(rule: Rule, trace: Trace) -> Message | None:
    if _only_an_administrator_gains(rule, trace):
        return _BY_AN_ADMINISTRATOR
    is_kept = any(step.kind in KEEPING for step in trace.steps)
    is_a_header = trace.origin is Origin.REMOTE and _HEADER.search(trace.source) and not is_kept
    return _THROUGH_A_CACHE if is_a_header and rule.grammar == "html" else _NEEDS.get(trace.origin)


def _only_an_administrator_gains(rule: Rule, trace: Trace) -> bool:
    """A flaw that harms whoever sends the request is used on an administrator, by a link, and not by one."""
    is_theirs = trace.audience is Audience.ADMINISTRATOR and trace.origin is Origin.REMOTE
    return is_theirs and rule.grammar not in ("html", "redirect")


def of_a_match(claim: Claim) -> Confidence:
    if claim.defence:
        return Confidence(Status.REFUTED)
    if claim.precondition:
        return Confidence(Status.PARTIAL, (claim.precondition,))
    return Confidence(Status.CONFIRMED)


def _is_unlikely(rule: Rule, trace: Trace) -> bool:
    if trace.is_unlikely or (trace.is_doubtful and rule.severity is not Severity.HIGH):
        return True
    if rule.id == "path-traversal" and trace.store in ("file", "reply"):
        return trace.store == "file" or trace.prefix.endswith(HOLE)
    # Whoever starts a program, or hands it its settings, mostly chooses the folder too.
    is_a_setting = trace.origin is Origin.LOCAL or (trace.origin is Origin.PARAMETER and trace.is_a_member)
    return rule.grammar == "path" and is_a_setting and trace.prefix.startswith(HOLE)


def is_test_code(claim: Claim, trace: Trace | None) -> bool:
    return claim.in_test or (trace is not None and trace.from_test)


def severity_of(rule: Rule, claim: Claim, status: Status, trace: Trace | None) -> Severity:
    if claim.incidental or (is_test_code(claim, trace) and not claim.matters_in_tests):
        return Severity.LOW
    severity = claim.severity or rule.severity
    return Severity.MEDIUM if status is Status.PARTIAL and severity is Severity.HIGH else severity
