"""A `delegatecall` through which a caller can run code on the contract's own storage and funds."""

from collections.abc import Iterator

from probata.core.messages import Message, say
from probata.solidity.checks.suspicion import NO_GUARD, Defence, Suspicion, guarded, own_place
from probata.solidity.source.events import Event
from probata.solidity.source.lineage import Lineage
from probata.solidity.source.survey import Survey


def check(survey: Survey) -> Iterator[Suspicion]:
    for run in survey.runs:
        for call in run.of("call"):
            if call.how != "delegatecall" or not (detail := _danger(survey, call)):
                continue
            listed = (
                fact for fact in call.facts if call.subject.kind == "input" and fact.term.holds(call.subject)
            )
            allowed = next((fact for fact in listed if fact.term.names("state")), None)
            defence = Defence(allowed.place, say("the address is checked here")) if allowed else None
            defence = guarded(survey, run, call) or defence
            yield Suspicion("unsafe-delegatecall", own_place(survey, call), NO_GUARD, defence, detail)


def _danger(survey: Survey, call: Event) -> Message | None:
    if not call.subject.variable:
        is_chosen = call.subject.names("input") or call.subject.uses("msg.sender")
        is_open = is_chosen and call.subject.kind != "result"
        return say("The caller chooses the code that runs.") if is_open else None
    slots = _slots(survey, survey.name)
    if not slots:
        return None
    if any(one.kind == "input" or one.text == "msg.data" for one in call.arguments):
        is_filtered = any(
            fact.term.uses("msg.sig")
            or (
                fact.term.text != "<"
                and any(map(fact.term.holds, call.arguments))
                and "m:length" not in fact.term.key
            )
            for fact in call.facts
        )
        return (
            None if is_filtered else say("The caller chooses which of the other contract's functions runs.")
        )
    said = " ".join(one.key for one in call.arguments)
    said += " ".join(
        one.value.key for one in survey.lineage.variables.values() if one.value and f":{one.name}" in said
    )
    for other in survey.lineage.declared.values():
        is_called = other.name != survey.name and any(
            one.body and (f'"{one.name}(' in said or f"m:{one.name}(" in said) for one in other.functions
        )
        theirs = _slots(survey, other.name) if is_called else []
        if any(mine[0] != its[0] for mine, its in zip(slots, theirs, strict=False)):
            return say("Its storage is not laid out as that of `{name}` is.", name=other.name)
    return None


def _slots(survey: Survey, name: str) -> list[tuple[str, str]]:
    lineage = Lineage(survey.lineage.unit, survey.lineage.declared[name])
    kinds = ((one.type, one.name) for one in lineage.variables.values() if not one.is_constant)
    return [
        ("address" if kind in lineage.declared else kind.split()[0].removesuffix("256"), own)
        for kind, own in kinds
        if kind
    ]
