"""Plans the honest world in which an attack is tried: deployed, initialised and funded, going by shape."""

from collections.abc import Iterator
from itertools import islice

from probata.solidity.compiling import Artifact, Parameter
from probata.solidity.prove import abi, cast, limits, values
from probata.solidity.prove.cast import DAY, ETHER
from probata.solidity.prove.judge import Bench
from probata.solidity.prove.moves import Call, Door, Message, Mode, direct, doors_of, messages
from probata.solidity.prove.values import ALICE, BOB, OWNER, TOKEN, Pool, Value, number
from probata.solidity.source.events import Event, Run
from probata.solidity.source.survey import Survey

DEPOSIT = 10 * ETHER
_TOKEN_CALLS = {
    "transfer",
    "transferFrom",
    "balanceOf",
    "approve",
    "allowance",
    "decimals",
    "totalSupply",
    "safeTransfer",
    "safeTransferFrom",
}
_TRIES = 12


class Stage:
    def __init__(self, bench: Bench, artifact: Artifact, *, initialised: bool = True) -> None:
        self.bench, self.artifact, self.survey = bench, artifact, bench.survey(artifact)
        self.groups: list[list[Call]] = []
        """Of each, the first call that succeeds is made."""
        self.others: dict[str, Value] = {}
        """What is deployed before the target, by name."""
        self.was_searched = False
        self.constants = values.constants_of(self.survey)
        self.doors = [
            door
            for door in doors_of(artifact, self.survey.runs)
            if (door.run and door.run.acts) or door.member.takes_ether
        ]
        self.uses_token = any(map(_moves_tokens, self.survey.runs))
        first = [
            door for door in self.doors if door.run and initialised and _initialises(self.survey, door.run)
        ]
        openings = [
            (door, self._options(door.member.inputs, [door.run] if door.run else [], self.survey))
            for door in first
        ]
        self.target = Value(self._deploy(artifact, ()).data, "target")
        for door, options in openings:
            rows = islice(values.combinations(options), _TRIES)
            self.groups.append([direct(OWNER, self.target, Message(door, row)) for row in rows])
        self._initialise_delegates()
        self._fund([door for door in self.doors if door not in first])

    def is_guarded(self, door: Door) -> bool:
        run = door.run
        acts = [one for one in run.of("write", "call", "destroy") if one.how != "view"] if run else []
        return run is not None and bool(acts) and all(self.survey.guard(one, run) for one in acts)

    def _initialise_delegates(self) -> None:
        """Code that the target runs as its own is initialised through the target."""
        passes_on = (
            one for run in self.survey.runs if run.entry.name == "fallback" for one in run.of("call")
        )
        for name in list(self.others) if any(one.how == "delegatecall" for one in passes_on) else ():
            artifact = self.bench.artifacts[name]
            survey = self.bench.survey(artifact)
            for door in doors_of(artifact, survey.runs):
                if door.run and _initialises(survey, door.run):
                    tries = messages(door, Pool((OWNER, ALICE), (1, ETHER)), (0,), _TRIES)
                    self.groups.append([direct(OWNER, self.target, message) for message in tries])

    def _deploy(self, artifact: Artifact, above: tuple[str, ...]) -> Value:
        survey = self.bench.survey(artifact)
        member = next((one for one in artifact.abi if one.type == "constructor"), None)
        inputs = member.inputs if member else ()
        options = self._options(inputs, survey.founding[-1:], survey, (*above, artifact.name))
        payments = (DEPOSIT, *(one for one in (ETHER, *values.constants_of(survey)) if one > 10**9), 0)
        amounts = [Value(one, None) for one in (payments if member and member.takes_ether else (0,))]
        place = Value(cast.DEPLOYED[len(self.others)], f"the{artifact.name}")
        lead = f"{place.text} = " if artifact is not self.artifact else ""
        group = []
        for *row, paid in islice(values.combinations([*options, amounts]), 4 * _TRIES):
            encoded = abi.encode(inputs, [one.data for one in row])
            is_plain = all(one.text for one in row)
            text = (
                f"abi.encode({', '.join(str(one.text) for one in row)})"
                if is_plain
                else f'hex"{encoded.hex()}"'
            )
            text = f'{lead}deploy("{artifact.name}", {text}, {number(paid.data).text});'
            data = abi.encode(abi.kinds("string", "bytes"), (artifact.name.encode(), encoded))
            needs = (
                *(need for one in row for need in one.needs),
                *([f"address {place.text};"] if lead else []),
            )
            group.append(Call(OWNER, 0, paid.data, data, text, needs, Mode.DEPLOY))
        self.groups.append(group)
        return place

    def _options(
        self, inputs: tuple[Parameter, ...], runs: list[Run], survey: Survey, above: tuple[str, ...] = ()
    ) -> list[list[Value]]:
        """What to pass for each parameter, going by what becomes of it."""
        options = []
        for kind in inputs:
            writes = [one for run in runs for one in run.of("write") if kind.name in one.value.names("input")]
            declared = (one.type for run in runs for one in run.entry.parameters if one.name == kind.name)
            addresses: tuple[Value, ...] = (OWNER, ALICE, BOB)
            if kind.type == "address" and (
                partner := self._partner(survey, next(declared, ""), writes, above)
            ):
                addresses = (partner,)
            options.append(values.choices(kind, Pool(addresses, _numbers(survey, writes))))
        return options

    def _partner(
        self, survey: Survey, declared: str, writes: list[Event], above: tuple[str, ...]
    ) -> Value | None:
        """The contract that an address is meant to be: one of the audited, or else a token."""
        calls = [call for write in writes for call in _calls_on(survey, write.subject.variable)]
        methods = {call.name for call in calls if call.name}
        is_delegate = any(call.how == "delegatecall" for call in calls)
        own = (self.artifact.name, *above, *(base.name for base in survey.lineage.order))
        deployable = [one for one in self.bench.artifacts.values() if one.name not in own and one.selectors]
        is_token = methods <= _TOKEN_CALLS and any(call.name or _passes_token_call(call) for call in calls)
        fitting = [one for one in deployable if one.name == declared] or [
            one
            for one in deployable
            if (is_delegate or (methods and not is_token)) and methods <= {member.name for member in one.abi}
        ]
        if fitting and fitting[0].name in self.others:
            return self.others[fitting[0].name]
        if fitting and len(self.others) + len(above) < limits.DEPENDENCIES:
            self.others[fitting[0].name] = self._deploy(fitting[0], above)
            return self.others[fitting[0].name]
        return TOKEN if is_token else None

    def _fund(self, doors: list[Door]) -> None:
        payments = tuple(dict.fromkeys((DEPOSIT, *self.constants, ETHER, 2 * DEPOSIT)))
        for door in doors:
            credits = door.run and any(
                one.subject.variable in self.survey.ledgers and one.how == "+="
                for one in door.run.of("write")
            )
            is_guarded = self.is_guarded(door)
            pulls = door.run and _moves_tokens(door.run) and credits
            if is_guarded and (door.member.takes_ether or credits):
                pairs = [(OWNER, ALICE)]
            else:
                pairs = [(ALICE, ALICE), (BOB, BOB)] if door.member.takes_ether or pulls else []
            for who, beneficiary in pairs:
                pool = Pool((beneficiary, *[TOKEN] * self.uses_token), (DEPOSIT, 1, 0, 7 * DAY))
                tries = messages(door, pool, payments, 2 * _TRIES)
                self.groups.append([direct(who, self.target, message) for message in tries])
        if self.uses_token:
            token = next(
                one for one in doors_of(self.bench.forge.kit["ProbataToken"], ()) if one.name == "transfer"
            )
            gift = Message(token, (self.target, number(DEPOSIT)))
            self.groups.append([Call(OWNER, TOKEN.data, 0, gift.data, f"TOKEN.{gift};")])


def _initialises(survey: Survey, run: Run) -> bool:
    """It gives a first value to what the contract trusts or calls, or opens it for business."""
    for write in run.of("write"):
        name = write.subject.variable or ""
        if survey.is_set_at_birth(name) or write.value.is_zero or write.value.uses("msg.value"):
            continue
        is_open = not survey.guard(write, run)
        is_role = name in survey.trusted and is_open and survey.is_granted(name) | (not survey.founding)
        is_called = write.subject.kind == "state" and any(
            one.how != "transfer" and not one.pays for one in _calls_on(survey, name)
        )
        is_switch = (
            not is_open
            and write.subject.kind == "state"
            and any(fact.term.key == write.subject.key for _, one in survey.writes() for fact in one.facts)
        )
        is_paid_for = any(fact.term.uses("msg.value") for fact in write.facts)
        if (is_role or is_called or is_switch) and not is_paid_for:
            return True
    return False


def _calls_on(survey: Survey, name: str | None) -> Iterator[Event]:
    return (call for run in survey.runs for call in run.of("call") if name and call.subject.variable == name)


def _passes_token_call(call: Event) -> bool:
    """As a wrapper for tokens that answer irregularly does."""
    return call.how == "call" and not call.pays and bool(call.arguments) and call.arguments[0].key != 'st:""'


def _moves_tokens(run: Run) -> bool:
    return any(
        call.name.lower().removeprefix("safe") in ("transfer", "transferfrom")
        or (call.subject.kind == "state" and _passes_token_call(call))
        for call in run.of("call")
    )


def _numbers(survey: Survey, writes: list[Event]) -> tuple[int, ...]:
    rest = (ETHER, 1, 2, 100, cast.NOW + 7 * DAY, 0)
    names = {write.subject.variable for write in writes}
    if any(write.value.uses("block.timestamp", "block.number") for write in writes):
        return (7 * DAY, *rest)
    if names & survey.ledgers:
        return (10**6 * ETHER, *rest)
    uses = [
        one
        for run in survey.runs
        for event in run.events
        for term in event.terms
        for one in term.walk()
        if one.kind == "binary" and any(part.variable in names for part in one.parts if part.variable)
    ]
    if timed := next((one for one in uses if one.uses("block.timestamp")), None):
        return (7 * DAY if timed.text in ("+", "-") else cast.NOW + 7 * DAY, *rest)
    return (2, *rest) if any(one.text in ("*", "/", "%") for one in uses) else rest
