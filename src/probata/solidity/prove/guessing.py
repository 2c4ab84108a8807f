"""Plans the attacks on a game of chance: undo every loss, or work the answer out beforehand."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probata.solidity.prove import goals, limits
from probata.solidity.prove.cast import ETHER
from probata.solidity.prove.moves import Door, Hunt, Message, Mode, Move, order
from probata.solidity.prove.search import logs_of, play
from probata.solidity.prove.staging import Stage
from probata.solidity.prove.tactics import Side
from probata.solidity.prove.values import Value, number

_DUMMY = 167
"""A guess that fits the smallest type, and is no offset or length that the compiler's own code compares."""


def gambles(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    side = Side(stage, "Gambler")
    side.pool = replace(side.pool, numbers=(1, 0, ETHER))
    bets = []
    for message in side.tries(doors, limits.VARIANTS):
        bet = (stage.target, number(message.value), message.encoded())
        call = order(side.kit, "winOrUndo", *bet, mode=Mode.UNTIL_IT_SUCCEEDS)
        bets.append(Move(f"winOrUndo({message})", (call,), message, True))
    yield side.hunt([goals.ETHER_GAIN], bets)
    yield from _predictions(stage, doors)


def _predictions(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    """A dry run shows what a guess is compared with. Anyone can make one before they send the real call."""
    side = Side(stage, "Attacker")
    side.pool = replace(side.pool, numbers=(_DUMMY,))
    drafts = [_guessing(one, _DUMMY) for one in side.tries(doors, limits.VARIANTS) if one.arguments]
    if drafts:
        dry_run = Hunt("Attacker", (), tuple(map(side.suspect, drafts)))
        answers = logs_of(play(stage, dry_run, "test_compare", [_DUMMY], traced=True))[1:]
        guesses = (_guessing(one, seen[0]) for one, seen in zip(drafts, answers, strict=False) if seen)
        yield Side(stage, "Attacker").hunt(goals.gains(stage), map(side.suspect, guesses))


def _guessing(message: Message, guess: int) -> Message:
    def argument(kind: str, old: Value) -> Value:
        if kind == "bytes32":
            return Value(guess.to_bytes(32), f"bytes32(uint256({guess}))")
        return number(guess) if kind.startswith("uint") and "[" not in kind else old

    kinds = (one.type for one in message.door.member.inputs)
    return replace(message, arguments=tuple(map(argument, kinds, message.arguments)))
