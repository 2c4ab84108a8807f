"""What a contract's entry points say of it as a whole: whom it trusts, and where it keeps what it owes."""

import re
from collections.abc import Iterator
from functools import cached_property

from probata.solidity.layout import Unit
from probata.solidity.source.events import HASHES, RECOVER, SAFE_RECOVER, UNSEEN, Event, Fact, Run
from probata.solidity.source.lineage import Lineage
from probata.solidity.source.logic import compared
from probata.solidity.source.model import Contract
from probata.solidity.source.reading import run_of
from probata.solidity.source.terms import CALLER, ORIGIN, Term

# Only where the source is not at hand does a name have to speak for it.
UNSEEN_LOCK = re.compile(rf"{UNSEEN}.*(re-?entr|lock|mutex)", re.IGNORECASE)
_UNSEEN_SWITCH = re.compile(rf"{UNSEEN}.*paus", re.IGNORECASE)


def surveys_of(unit: Unit) -> list["Survey"]:
    """One for each contract of the unit's own file that no other there builds on."""
    contracts = unit.files[unit.path].contracts
    bases = {base for contract in contracts for base in contract.bases}
    kept = (one for one in contracts if one.kind in ("contract", "abstract") and one.name not in bases)
    return [Survey(unit, contract) for contract in kept]


def is_recovery(value: Term) -> bool:
    return value.called in (RECOVER, SAFE_RECOVER) or (
        value.kind == "mix" and any(map(is_recovery, value.parts))
    )


class Survey:
    def __init__(self, unit: Unit, contract: Contract) -> None:
        self.lineage = Lineage(unit, contract)
        self.name = contract.name
        self.runs = [run_of(entry, self.lineage) for entry in self.lineage.entries()]
        self.founding = [run_of(entry, self.lineage) for entry in self.lineage.constructors()]
        self._verdicts: dict[tuple[int, str, str], set[str] | None] = {}

    def writes(self, name: str | None = None) -> Iterator[tuple[Run, Event]]:
        """Those of its entry points."""
        for run in self.runs:
            yield from ((run, one) for one in run.of("write") if name in (None, one.subject.variable))

    def is_set_at_birth(self, name: str) -> bool:
        variable = self.lineage.variables.get(name)
        return bool(variable and variable.value) or any(name in run.written for run in self.founding)

    @cached_property
    def ledgers(self) -> set[str]:
        """The variables that keep an amount for each account: one that is paid in, or can be spent."""
        return {
            name
            for _, write in self.writes()
            if (name := write.subject.variable)
            and write.subject.keys
            and (
                write.value.uses("msg.value")
                or write.how == "-="
                or (write.how == "+=" and write.value.kind != "number")
            )
        } | {
            name
            for run in self.runs
            for call in run.of("call")
            for one in call.value.walk()
            if (name := one.variable) and any(key.key == CALLER.key for key in one.keys)
        }

    @cached_property
    def roles(self) -> set[str]:
        """The variables that decide who may do something."""
        return {name for run in self.runs for name in self.roles_in(run)}

    @cached_property
    def trusted(self) -> set[str]:
        """The roles, and the single addresses whose code it runs or to which it hands all that it has."""
        return self.roles | {
            event.subject.text
            for run in self.runs
            for event in run.of("call", "destroy")
            if event.subject.kind == "state"
            and (event.how == "delegatecall" or event.kind == "destroy" or event.value.uses("this"))
        }

    def getters(self, names: set[str], arity: int) -> list[str]:
        """The functions that do nothing but show one of these variables, or one account's part of it."""
        public = (one for one in self.lineage.variables.values() if one.is_public)
        found = [one.name for one in public if one.name in names and one.type.count("=>") == arity]
        for run in self.runs:
            shown = [one.subject for one in run.of("output")]
            is_plain = len(shown) == 1 and shown[0].variable in names and not run.acts
            found += [run.entry.name] if is_plain and len(run.entry.parameters) == arity else []
        return found

    def is_granted(self, role: str) -> bool:
        """Whether someone trusted hands it out. If not, it is a register that anyone may join."""
        return self.is_set_at_birth(role) or any(
            not write.subject.keys
            or (self.guard(write, run) and not write.value.is_zero and write.value.text != "false")
            for run, write in self.writes(role)
        )

    def roles_in(self, run: Run) -> set[str]:
        acts = [event for event in run.of("write", "call", "destroy") if event.how != "view"]
        facts = {fact.term.key: fact for event in acts for fact in event.facts}
        return {name for fact in facts.values() for name in self.authority(fact.term, run) or ()}

    def guard(self, event: Event, run: Run) -> Fact | None:
        """The check that keeps an outsider from an event. One that follows it and reverts does so too."""
        facts = event.facts
        if (last := run.events[-1]).follows(event):
            required = {one.place for one in run.events[event.number :] if one.kind == "require"}
            facts += tuple(fact for fact in last.facts if fact.place in required)
        return next((fact for fact in facts if self.authority(fact.term, run) is not None), None)

    def authority(self, fact: Term, run: Run, *callers: Term) -> set[str] | None:
        """The roles that a fact asks of the caller; None if anyone can make it true."""
        key = (id(run), fact.key, "".join(one.key for one in callers))
        if key not in self._verdicts:
            self._verdicts[key] = self._authority(fact, run, callers)
        return self._verdicts[key]

    def _authority(self, fact: Term, run: Run, callers: tuple[Term, ...]) -> set[str] | None:
        if fact.kind == "binary" and fact.text in ("&&", "||"):
            sides = [self.authority(part, run, *callers) for part in fact.parts]
            known = [side for side in sides if side is not None]
            # `caller == from || approved[from][caller]` lets no one act for another either.
            is_own = any(
                side.key == CALLER.key and other.kind == "input"
                for part in fact.parts
                for side, other in compared(part, "==")
            )
            # Whether a check is switched on is not the caller's to say.
            is_switch = any(
                part.sources and all(kind == "state" for kind, _ in part.sources) for part in fact.parts
            )
            is_enough = len(known) == 2 or (known and (fact.text == "&&" or is_own or is_switch))
            return set().union(*known) if is_enough else None

        def is_caller(value: Term) -> bool:
            keys = [one.key for one in callers or (CALLER, ORIGIN)]
            return value.key in keys or (not callers and is_recovery(value))

        for one, other in compared(fact, "=="):
            is_fixed = (
                other.variable
                or other.kind in ("result", "call", "number", "mix")
                or other.text == "this"
                or not other.sources
            )
            if is_caller(one) and is_fixed and not other.is_zero and not is_recovery(other):
                # The holder of some item has no say over the contract.
                is_item = any(key.names("input") for key in other.keys)
                return {other.variable} if other.variable and not is_item else set()
            if not callers and is_recovery(one) and other.kind == "input":
                return set()
            is_secret = one.kind == "mix" or one.called in HASHES
            if (
                not callers
                and is_secret
                and other.variable
                and (one.names("input") or one.uses("msg.sender"))
            ):
                return set()
        if fact.called.startswith(UNSEEN):
            is_other = callers or UNSEEN_LOCK.match(fact.called) or _UNSEEN_SWITCH.match(fact.called)
            return None if is_other else set()
        for value in _affirmed(fact):
            if value.variable and any(map(is_caller, value.keys)) and not self._is_amount(value):
                return (
                    set()
                    if any(key.names("input") and not is_caller(key) for key in value.keys)
                    else {value.variable}
                )
            is_answer = (
                value.kind == "result" and value.text.isdigit() and any(map(is_caller, value.parts[1:]))
            )
            if is_answer and run.events[int(value.text)].how == "view" and not value.parts[0].names("input"):
                return set()
        return None

    def _is_amount(self, value: Term) -> bool:
        return value.variable in self.ledgers


def _affirmed(fact: Term) -> list[Term]:
    """What a fact says to be true, not zero, or at least some constant."""
    if fact.kind != "binary":
        return [fact]
    found = [one for one, other in compared(fact, "!=") if other.is_zero]
    found += [one for one, other in compared(fact, "==") if not other.sources and not other.is_zero]
    for low, high in compared(fact, "<", "<="):
        found += [high] if not low.sources and not (low.is_zero and fact.text == "<=") else []
    return found
