"""For each class of flaw, the attacker, its tricks, and the properties that it may break."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from msgspec.structs import replace

from probata.solidity.prove import goals, limits
from probata.solidity.prove.cast import DAY, ETHER, Harm
from probata.solidity.prove.moves import (
    Call,
    Door,
    Goal,
    Hunt,
    Message,
    Move,
    direct,
    doors_of,
    messages,
    order,
    pause,
)
from probata.solidity.prove.staging import DEPOSIT, Stage
from probata.solidity.prove.values import (
    ACCOMPLICE,
    ALICE,
    ATTACKER,
    BOB,
    MAX,
    NO_BYTES,
    OUTSIDER,
    OWNER,
    TOKEN,
    Pool,
    Value,
    number,
)

_YES = Value(1, "true")


class Side:
    """Who moves in one hunt: a user in person, or else the outsider's contract, if its tricks need that."""

    def __init__(
        self, stage: Stage, attacker: str, doors: Sequence[Door] | None = None, *, user: Value = OUTSIDER
    ) -> None:
        self.stage, self.attacker = stage, attacker
        self.doors = stage.doors if doors is None else doors
        self.kit = stage.bench.forge.kit[attacker]
        self.me = user if attacker in ("Attacker", "Lure", "Hijacker") else ATTACKER
        self.pool = Pool(
            tuple(dict.fromkeys((self.me, *[TOKEN] * stage.uses_token, ALICE, ACCOMPLICE, OWNER))),
            tuple(dict.fromkeys((ETHER, 1, *stage.constants, 0, DEPOSIT))),
        )
        self.payments = tuple(
            dict.fromkeys(
                (ETHER, *(one for one in stage.constants if one > 10**9 or one % 60), 3 * DEPOSIT, 0)
            )
        )

    def call(self, message: Message) -> Call:
        if self.me is not ATTACKER:
            return direct(self.me, self.stage.target, message)
        return order(self.kit, "act", self.stage.target, number(message.value), message.encoded())

    def tries(self, doors: Iterable[Door], most: int, pool: Pool | None = None) -> list[Message]:
        return [one for door in doors for one in messages(door, pool or self.pool, self.payments, most)]

    def _in_turn(self, most: int) -> list[Message]:
        """Every door's first, then every door's second, so that a cut leaves none out."""
        return [
            one
            for row in zip_longest(*(self.tries([door], most) for door in self.doors))
            for one in row
            if one
        ]

    def suspect(self, message: Message) -> Move:
        return Move(str(message), (self.call(message),), message, is_suspect=True)

    def move_of(self, other: Value, message: Message) -> Move:
        return Move(f"{other.text}: {message}", (direct(other, self.stage.target, message),), message)

    def owners_moves(self) -> list[Move]:
        """For a harm by which no one gains, so that the owner may well be the one who owes or pays."""
        guarded = filter(self.stage.is_guarded, self.stage.doors)
        return [self.move_of(OWNER, one) for one in self.tries(guarded, 2)]

    def hunt(
        self, aims: Iterable[Goal], suspects: Iterable[Move], more: Iterable[Move] = (), *, waits: bool = True
    ) -> Hunt:
        ordinary = [Move(str(one), (self.call(one),), one) for one in self._in_turn(2 * limits.VARIANTS)]
        is_timed = any(
            one.subject.uses("block.timestamp", "block.number")
            for run in self.stage.survey.runs
            for one in run.of("require", "branch")
        )
        pauses = [pause(400 * DAY), pause(60)] if is_timed and waits else []
        chosen = list(islice(suspects, limits.MOVES // 2))
        moves = islice(chain(chosen, pauses, ordinary, more), limits.MOVES) if chosen else ()
        return Hunt(self.attacker, tuple(aims), tuple(moves))


def _reentries(side: Side, doors: Sequence[Door]) -> Iterator[Move]:
    spenders = [
        door
        for door in side.doors
        if door.run and door.run.written & side.stage.survey.ledgers and not door.member.takes_ether
    ]
    elsewhere = side.tries(spenders, 2, replace(side.pool, addresses=(ACCOMPLICE, side.me)))
    firsts = side.tries(doors, limits.VARIANTS)
    for first, again in (
        *zip(firsts, firsts, strict=True),
        *((one, other) for one in firsts for other in elsewhere),
    ):
        calls = (order(side.kit, "reenter", side.stage.target, again.encoded()), side.call(first))
        yield Move(f"{first} ↻ {again}", calls, first, True, calls[1:])


def _reentrancy(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Reenterer")
    payers = [door for door in stage.doors if door.run and any(one.pays for one in door.run.of("call"))]
    cashing = side.tries(payers, 2, replace(side.pool, addresses=(ACCOMPLICE,)))
    more = (side.move_of(ACCOMPLICE, one) for one in cashing)
    yield side.hunt(goals.gains(stage), _reentries(side, doors), more)


def _access(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Attacker")
    pool = replace(side.pool, blobs=(NO_BYTES, *_orders(stage)))
    yield side.hunt(
        goals.every_gain(stage), map(side.suspect, side.tries(doors, limits.SUSPECT_VARIANTS, pool))
    )


def _destruction(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Attacker")
    yield side.hunt([goals.DESTRUCTION], map(side.suspect, side.tries(doors, limits.VARIANTS)), waits=False)


def _phishing(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Lure")
    suspects = (
        Move(
            f"{victim.text} → Lure → {message}",
            (
                order(side.kit, "arm", stage.target, message.encoded()),
                order(side.kit, "claimPrize", who=victim),
            ),
            message,
            True,
            (side.call(message),),
        )
        for message in side.tries(doors, 2 * limits.VARIANTS)
        for victim in (OWNER, ALICE)
    )
    yield side.hunt(goals.every_gain(stage), suspects)


def _overflow(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Attacker")
    # The least number whose product with each of the contract's constants wraps round.
    wrapping = [MAX // constant + 1 for constant in stage.constants]
    numbers = (2**255, ETHER, MAX, 1, *wrapping, MAX - 365 * DAY)
    addresses = (OUTSIDER, ACCOMPLICE, ALICE, OWNER)
    side.payments = (
        0,
        *(one * constant % 2**256 for one, constant in zip(wrapping, stage.constants, strict=True)),
        ETHER,
    )
    tries = side.tries(doors, 2 * limits.SUSPECT_VARIANTS, Pool(addresses, numbers))
    side = Side(stage, "Attacker")
    yield side.hunt(goals.gains(stage), map(side.suspect, tries))


def _unchecked(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Refuser")
    payers = [door for door in doors if door.run and any(one.pays for one in door.run.of("call"))]
    awards = side.owners_moves()
    for message in side.tries((door for door in payers if door.run and door.run.written), 2):
        is_owners = stage.is_guarded(message.door)
        calls = (
            order(side.kit, "refuse", _YES),
            direct(OWNER, stage.target, message) if is_owners else side.call(message),
        )
        goal = goals.probing(Harm.LOST_PAYOUT, "expectLostPayout(", replace(message, value=0))
        yield side.hunt([goal], [Move(f"refuse; {message}", calls, message, True, calls[1:])], awards)
    # A transfer of more than anyone holds, which a token answers with `false`.
    side = Side(stage, "Attacker")
    pullers = [door for door in doors if door.run and any(one.how == "method" for one in door.run.of("call"))]
    tries = side.tries(pullers, limits.VARIANTS, replace(side.pool, numbers=(10**6 * ETHER,)))
    yield side.hunt(goals.gains(stage), map(side.suspect, tries))


def _delegation(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Hijacker")
    numbers = (ATTACKER.data, OUTSIDER.data, ETHER, 0)
    pool = Pool((ATTACKER, OUTSIDER), numbers, (NO_BYTES, *_orders(stage)))
    side.payments = (0, ETHER)
    tries = side.tries(doors, limits.SUSPECT_VARIANTS, pool)
    yield side.hunt([*goals.every_gain(stage), goals.DESTRUCTION], map(side.suspect, tries))


def _orders(stage: Stage) -> Iterator[Value]:
    """Calls of the contracts around the target, for it to pass on."""
    kit, pool = stage.bench.forge.kit, Pool((OUTSIDER,), (ETHER, 1, 0))
    doors = [door for name in stage.others for door in doors_of(stage.bench.artifacts[name], ())]
    doors += [one for one in doors_of(kit["ProbataToken"], ()) if one.name == "transfer" and stage.uses_token]
    for door in (one for one in doors if one.member.name and not one.member.only_reads):
        for message in messages(door, pool, (0,), 2):
            signature = f"{door.name}({','.join(one.type for one in door.member.inputs)})"
            arguments = "".join(f", {one.text}" for one in message.arguments)
            text = f'abi.encodeWithSignature("{signature}"{arguments})'
            needs = tuple(need for one in message.arguments for need in one.needs)
            yield Value(message.data, text if message.is_plain else f'hex"{message.data.hex()}"', needs)


def _blocking(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Refuser")
    refusal = order(side.kit, "refuse", _YES)
    suspects = (
        Move(f"{one}; refuse", (side.call(one), refusal), one, True, (side.call(one),))
        for one in side.tries(stage.doors, limits.VARIANTS)
    )
    yield side.hunt((goal for door in doors for goal in goals.blockings(stage, door)), suspects, waits=False)


def theft(stage: Stage, doors: Sequence[Door]) -> Hunt:
    """With no claim to go on, only the plainest harm counts: users can no longer get back what they could."""
    side = Side(stage, "Reenterer", doors)
    free = [door for door in doors if not door.member.takes_ether]
    payers = [door for door in stage.doors if door.run and any(one.pays for one in door.run.of("call"))]
    exits = (
        direct(user, stage.target, message)
        for user in (ALICE, BOB)
        for door in payers
        for message in messages(door, Pool((user,), (DEPOSIT,)), (0,), 1)
    )
    suspects = chain(
        map(side.suspect, side.tries(free, limits.VARIANTS)),
        _reentries(side, [one for one in payers if one in doors]),
    )
    return replace(side.hunt([goals.ETHER_GAIN], suspects, waits=False), exits=tuple(exits))


TACTICS: dict[str, Callable[[Stage, Sequence[Door]], Iterator[Hunt]]] = {
    "reentrancy": _reentrancy,
    "contract-access-control": _access,
    "open-initializer": _access,
    "open-selfdestruct": _destruction,
    "tx-origin": _phishing,
    "integer-overflow": _overflow,
    "unchecked-call": _unchecked,
    "unsafe-delegatecall": _delegation,
    "blocking-payout": _blocking,
}
"""Each takes the doors that lead to the claim."""
