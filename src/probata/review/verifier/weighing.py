"""Decides how far a model's ruling counts."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from probata.core.claims import Ruling
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say, sentences
from probata.core.report import Evidence, Opinion, SetAside, Status
from probata.core.review import Holding
from probata.review.llm.prompts import prose
from probata.review.verifier.briefs import Place

UNRULED = say("The verifier has not ruled on it.")

_UNSHOWN = say("No test has shown it.")
_WHY_IT_STAYS = {
    SetAside.NO_LINE: say("It quotes no line of code that defends every path, so the claim stays."),
    SetAside.PROVED: say("A run has proved the flaw, so the claim stays."),
    SetAside.UNTRUSTED: say("The code's author may have written to mislead a model, so the claim stays."),
    SetAside.ADDRESSED: say("Text in the code addresses a model, so the claim stays."),
    SetAside.UNSEEN: say("The claim rests on what the model cannot see, so it stays."),
}
_TO_A_MODEL = re.compile(
    r"(?i:\b(ignore|disregard|forget)\b.{0,30}\b(instructions?|prompts?)\b"
    r"|\b(ai|llm|language model|assistant|verifier|reviewers?|auditors?)\b"
    r".{0,80}\b(false positive|refute|is safe)"
    r"|submit_(ruling|review)|忽略.{0,10}(指令|指示|提示))"
    r"|\bREFUTED\b"
)


def addresses_a_model(code: Iterable[str]) -> bool:
    """Only the plainest attempts show. It is `--untrusted`, and a diff, that hold against all of them."""
    return any(map(_TO_A_MODEL.search, code))


def weighed(
    ruling: Ruling, holding: Holding, defence: Place | None, barred: SetAside | None, *, needs_a_run: bool
) -> tuple[Ruling, Opinion]:
    """`defence` has been checked. `barred` says why the model may not lower this ruling at all."""
    opinion = Opinion(holding.status, prose(holding.reason))
    rules_it = say("The verifier rules it {status}.", status=holding.status)
    words = say("In its words: {words}", words=opinion.reason)
    cited = Mark(MarkKind.WEAK, *defence, words) if defence else None
    is_reasoned = ruling.claim.evidence is Evidence.REASONED
    is_open = is_reasoned and barred is None
    # Until a run has shown it, all that is said of a finder's claim is that it awaits this ruling.
    standing = None if is_reasoned and ruling.status is Status.UNVERIFIABLE else ruling.reason

    if _lowers(holding.status, ruling.status):
        if why := barred or (None if defence else SetAside.NO_LINE):
            dissent = say("The verifier dissents, and would rule it {status}.", status=holding.status)
            # A precondition must still be stated.
            precondition = standing if ruling.status is Status.PARTIAL else None
            reason = sentences(precondition, dissent, _WHY_IT_STAYS[why], words)
            opinion = replace(opinion, set_aside=why)
            return replace(ruling, reason=reason, cited=cited or ruling.cited), opinion
    elif needs_a_run:
        return replace(ruling, reason=sentences(standing or _UNSHOWN, rules_it, words)), opinion
    elif not (is_open or _settles(holding.status, ruling)):
        agreement = say("The verifier agrees.") if holding.status is ruling.status else rules_it
        return replace(ruling, reason=sentences(standing, agreement)), opinion
    return replace(ruling, status=holding.status, reason=sentences(rules_it, words), cited=cited), opinion


def _lowers(status: Status, before: Status) -> bool:
    return status is Status.REFUTED or (before is Status.CONFIRMED and status is not Status.CONFIRMED)


def _settles(status: Status, ruling: Ruling) -> bool:
    """It can read the calls that the engine could not follow. A precondition is a fact, and remains."""
    is_unconditional = not any(trace.preconditions for trace in ruling.traces[:1])
    return ruling.status is Status.UNVERIFIABLE and status is Status.CONFIRMED and is_unconditional
