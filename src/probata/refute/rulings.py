"""Rules on a claim: it falls only if every one of its flows does."""

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core.claims import Claim, Origin, Ruling, Trace
from probata.core.report import Severity, Status
from probata.refute.grammars import Judgement, judge

_NEEDS = {
    Origin.STORED: "an attacker must first get the data into the store or service that it is read from",
    Origin.LOCAL: "an attacker must control the command line, the environment or standard input",
    Origin.PARAMETER: "a caller must pass untrusted text, and no call of the function was found",
}
_DOUBT = "The input passes through several calls or objects that could not be followed, and may not come out."


def rule_on(claim: Claim, rule: Rule) -> Ruling:
    if not claim.traces:
        return _on_match(claim)
    judged = sorted(((trace, judge(rule, trace)) for trace in claim.traces), key=_worst_first)
    standing = [(trace, judgement) for trace, judgement in judged if judgement.defence is None]
    if not standing:
        defence = judged[0][1].defence
        assert defence is not None
        traces = tuple(trace for trace, _ in judged)
        return Ruling(
            claim=claim, status=Status.REFUTED, reason=_sentence(defence.note), cited=defence, traces=traces
        )

    worst, judgement = standing[0]
    if judgement.attempt:
        reason = _sentence(f"The nearest thing to a defence fails: {judgement.attempt.note}")
    else:
        reason = "No sanitizer, guard, constant or dead branch stands between the input and the sink."
    needs = _preconditions(worst, judgement)
    statuses = tuple(_status(*flow) for flow in standing)
    if worst.doubtful:
        reason = f"{_DOUBT} {reason}"
    if all(_is_slight(*flow) for flow in standing):
        claim = replace(claim, severity=Severity.LOW)
    return Ruling(
        claim=claim,
        status=statuses[0],
        reason=f"{_sentence('Precondition: ' + '; '.join(needs))} {reason}" if needs else reason,
        cited=judgement.attempt,
        traces=tuple(trace for trace, _ in standing),
        statuses=statuses,
    )


def _status(trace: Trace, judgement: Judgement) -> Status:
    if trace.doubtful:
        return Status.UNVERIFIABLE
    return Status.PARTIAL if _preconditions(trace, judgement) else Status.CONFIRMED


def _on_match(claim: Claim) -> Ruling:
    if claim.defence:
        return Ruling(
            claim=claim, status=Status.REFUTED, reason=_sentence(claim.defence.note), cited=claim.defence
        )
    if claim.precondition:
        return Ruling(
            claim=claim, status=Status.PARTIAL, reason=_sentence(f"Precondition: {claim.precondition}")
        )
    reason = claim.tried or "The call is reachable, and none of its arguments makes it safe."
    if claim.incidental:
        reason += " No name near it suggests that security rests on it."
    return Ruling(claim=claim, status=Status.CONFIRMED, reason=reason)


def _preconditions(trace: Trace, judgement: Judgement) -> list[str]:
    return [need for need in (_NEEDS.get(trace.origin), trace.precondition, judgement.precondition) if need]


def _is_slight(trace: Trace, judgement: Judgement) -> bool:
    """Several assumptions seldom all hold."""
    return trace.is_slight or len(_preconditions(trace, judgement)) + trace.doubtful > 1


def _worst_first(judged: tuple[Trace, Judgement]) -> tuple[object, ...]:
    trace, judgement = judged
    places = [(step.path, step.line) for step in trace.steps]
    danger = list(Origin).index(trace.origin)
    return (
        trace.from_test,
        trace.doubtful,
        _is_slight(trace, judgement),
        danger,
        len(_preconditions(trace, judgement)),
        len(places),
        places,
        trace.source,
        trace.entry,
    )


def _sentence(text: str) -> str:
    starts_with_a_name = "(" in text.partition(" ")[0]
    return f"{text if starts_with_a_name else text[0].upper() + text[1:]}."
