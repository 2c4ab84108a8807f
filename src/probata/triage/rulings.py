"""Rules on a claim: it falls only if every one of its flows does."""

from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core.claims import Claim, Origin, Ruling, Trace
from probata.core.messages import Message, clauses, say, sentence, sentences
from probata.core.report import Severity, Status
from probata.triage import confidence
from probata.triage.confidence import Confidence
from probata.triage.grammars import Judgement, judge

_DOUBT = say(
    "The input passes through several calls or objects that could not be followed, and may not come out."
)
_UNDEFENDED = say("No sanitizer, guard, constant or dead branch stands between the input and the sink.")
_REACHABLE = say("The call is reachable, and none of its arguments makes it safe.")
_INCIDENTAL = say("No name near it suggests that security rests on it.")


class _Judged(NamedTuple):
    trace: Trace
    judgement: Judgement
    confidence: Confidence


def rule_on(claim: Claim, rule: Rule) -> Ruling:
    if not claim.traces:
        return _on_match(claim)
    flows = sorted((_judged(rule, trace) for trace in claim.traces), key=_worst_first)
    standing = [flow for flow in flows if flow.judgement.defence is None]
    if not standing:
        defence = flows[0].judgement.defence
        assert defence is not None
        traces = tuple(flow.trace for flow in flows)
        return Ruling(
            claim=claim, status=Status.REFUTED, reason=sentence(defence.note), cited=defence, traces=traces
        )

    worst, attempt = standing[0], standing[0].judgement.attempt
    tried = attempt and say("The nearest thing to a defence fails: {phrase}.", phrase=attempt.note)
    if all(flow.confidence.is_slight for flow in standing):
        claim = replace(claim, severity=Severity.LOW)
    return Ruling(
        claim=claim,
        status=worst.confidence.status,
        reason=sentences(
            _precondition(worst.confidence), _DOUBT if worst.trace.is_doubtful else None, tried or _UNDEFENDED
        ),
        cited=attempt,
        traces=tuple(flow.trace for flow in standing),
        statuses=tuple(flow.confidence.status for flow in standing),
    )


def _judged(rule: Rule, trace: Trace) -> _Judged:
    judgement = judge(rule, trace)
    return _Judged(trace, judgement, confidence.of_a_flow(rule, trace, judgement))


def _on_match(claim: Claim) -> Ruling:
    sureness = confidence.of_a_match(claim)
    if claim.defence:
        reason = sentence(claim.defence.note)
    else:
        tried = sentences(claim.tried or _REACHABLE, _INCIDENTAL if claim.incidental else None)
        reason = _precondition(sureness) or tried
    return Ruling(claim=claim, status=sureness.status, reason=reason, cited=claim.defence)


def _precondition(sureness: Confidence) -> Message | None:
    needs = sureness.preconditions
    return say("Precondition: {phrase}.", phrase=clauses(needs)) if needs else None


def _worst_first(flow: _Judged) -> tuple[object, ...]:
    trace, places = flow.trace, [(step.path, step.line) for step in flow.trace.steps]
    return (
        trace.from_test,
        trace.is_doubtful,
        flow.confidence.is_slight,
        list(Origin).index(trace.origin),
        len(flow.confidence.preconditions),
        len(places),
        places,
        trace.source,
        trace.entry,
    )
