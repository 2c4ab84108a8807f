"""Outcomes that are drawn from the block, which a caller can read and a proposer can choose."""

from collections.abc import Iterator

from probata.core.messages import say
from probata.solidity.checks.suspicion import Defence, Suspicion
from probata.solidity.source.events import HASHES, Event, Place, Run
from probata.solidity.source.logic import compared
from probata.solidity.source.survey import Survey
from probata.solidity.source.terms import Term

_CLOCKS = ("block.timestamp", "block.number")
_NOISE = ("blockhash", "block.difficulty", "block.prevrandao", "block.coinbase", "block.gaslimit", "gasleft")
_TRIED = say("No secret that was committed to, and no other contract's answer, is mixed into it.")


def check(survey: Survey) -> Iterator[Suspicion]:
    seeds = _seeds(survey)
    for run in survey.runs:
        blamed = set()
        for event in run.of("require", "branch", "write", "call", "output"):
            for draw in (
                one
                for value in event.terms
                if value.uses(*_NOISE, *_CLOCKS) or value.names("state") & seeds.keys()
                for one in _draws(value, seeds, event)
            ):
                place = _origin(survey, run, draw, event, seeds)
                if place.function not in blamed:
                    blamed.add(place.function)
                    yield Suspicion("weak-randomness", place, _TRIED, _defence(event, draw))


def _seeds(survey: Survey) -> dict[str, Place]:
    """The variables that keep a hash of the block, and where they are given it."""
    return {
        name: write.place
        for run in (*survey.founding, *survey.runs)
        for write in run.of("write")
        if (name := write.subject.variable) and _is_scrambled(write.value, {}) and not write.subject.keys
    }


def _is_scrambled(value: Term, seeds: dict[str, Place]) -> bool:
    if value.variable:
        return value.variable in seeds
    if value.kind == "global" or value.called in HASHES:
        hashed = _CLOCKS if value.called else ()
        return value.uses(*_NOISE, *hashed) or not value.names("state").isdisjoint(seeds)
    return value.kind != "result" and any(_is_scrambled(part, seeds) for part in value.parts)


def _draws(value: Term, seeds: dict[str, Place], event: Event) -> Iterator[Term]:
    """A remainder of the block's data, or a guess at its hash."""
    for one in value.walk():
        if one.kind == "binary" and one.text == "%":
            if _is_scrambled(one.parts[0], seeds):
                yield one
        elif one.kind == "index" or (one.kind == "binary" and one.text in ("==", "!=")):
            sides = one.parts[one.kind == "index" :]
            yield from (side for side in sides if side.text == "%" and side.parts[0].uses(*_CLOCKS))
        if (
            event.kind in ("require", "branch")
            and one.kind == "binary"
            and one.text in ("==", "!=", "<", ">", "<=", ">=")
        ):
            for side, other in (one.parts, one.parts[::-1]):
                is_presence = other.is_zero and side.kind in ("global", "state")
                is_party = side.text in ("block.coinbase", "gasleft", "block.gaslimit") or side.uses(
                    "gasleft"
                )
                if _is_scrambled(side, seeds) and not is_presence and not is_party and not _is_signed(side):
                    yield side


def _is_signed(value: Term) -> bool:
    return any(one.called.endswith("recover") for one in value.walk())


def _origin(survey: Survey, run: Run, draw: Term, event: Event, seeds: dict[str, Place]) -> Place:
    """The line that reads the block."""
    reads = [one for one in draw.walk() if one.kind == "global" and one.text in (*_NOISE, *_CLOCKS)]
    if not reads:
        return seeds[min(draw.names("state") & seeds.keys())]
    for contract in survey.lineage.declared.values():
        for function in (*contract.functions, *contract.modifiers):
            if function.title in run.reached and function.line <= reads[0].line <= function.end_line:
                return Place(function.path, reads[0].line, reads[0].line, function.title)
    return event.place


def _defence(event: Event, draw: Term) -> Defence | None:
    if draw.names("result"):
        return Defence(event.place, say("another contract's answer is mixed into it"))
    hashes = [one for one in draw.walk() if one.text == "blockhash" and one.parts]
    is_future = (
        bool(hashes) and not draw.uses(*_CLOCKS, *_NOISE[1:]) and all(one.names("state") for one in hashes)
    )
    for fact in event.facts:
        for one, other in compared(fact.term, "=="):
            if one.called in HASHES and other.variable and one.names("input") & draw.names("input"):
                return Defence(fact.place, say("a secret that was committed to here is mixed into it"))
        is_present = any(
            one.text == "blockhash" and other.is_zero for one, other in compared(fact.term, "!=")
        )
        is_recent = any(
            low.uses("block.number") and high.kind != "global" for low, high in compared(fact.term, "<", "<=")
        )
        if is_future and (is_present or is_recent):
            return Defence(
                fact.place, say("the block was fixed beforehand, and its hash is known to be at hand")
            )
    return None
