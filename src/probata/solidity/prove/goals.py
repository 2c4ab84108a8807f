"""The properties that a search tries to break, for one staged contract."""

from collections.abc import Iterator
from itertools import islice

from probata.solidity.prove import limits
from probata.solidity.prove.cast import ETHER, Harm
from probata.solidity.prove.harms import privileged_runs
from probata.solidity.prove.moves import Door, Goal, Message, doors_of, messages
from probata.solidity.prove.staging import DEPOSIT, Stage
from probata.solidity.prove.values import ALICE, BOB, OUTSIDER, OWNER, TOKEN, Pool, Value, number

ETHER_GAIN = Goal(Harm.ETHER_GAIN, "expectEtherGain();")
DESTRUCTION = Goal(Harm.DESTRUCTION, "expectDestruction();")
BURNT_ETHER = Goal(Harm.BURNT_ETHER, "expectBurntEther();")


def gains(stage: Stage) -> Iterator[Goal]:
    """Of ether, of tokens, and of credit in the contract's own books."""
    yield ETHER_GAIN
    if stage.uses_token:
        selector = bytes.fromhex(stage.bench.forge.kit["ProbataToken"].selectors["balanceOf(address)"])
        text = "expectCreditGain(address(TOKEN), TOKEN.balanceOf.selector);"
        yield Goal(Harm.CREDIT_GAIN, text, TOKEN.data, probe=selector)
    for door in _getters(stage, stage.survey.ledgers, ["address"]):
        text = f"expectCreditGain(target, {_selector(door)});"
        yield Goal(Harm.CREDIT_GAIN, text, stage.target.data, probe=door.selector)


def takeovers(stage: Stage) -> Iterator[Goal]:
    privileged = privileged_runs(stage.survey)
    for door in islice(
        (one for one in stage.doors if any(one.run is run for run in privileged)), limits.VARIANTS
    ):
        for message in messages(door, Pool((OUTSIDER,), (ETHER, 1)), (0,), 2):
            yield probing(Harm.ROLE_TAKEN, "expectRoleTaken(", message)
    for door in _getters(stage, stage.survey.trusted, []):
        yield Goal(Harm.PLACE_TAKEN, f"expectPlaceTaken({_selector(door)});", probe=door.selector)


def every_gain(stage: Stage) -> list[Goal]:
    ether, *credit = gains(stage)
    return [ether, *takeovers(stage), *credit]


def blockings(stage: Stage, door: Door) -> Iterator[Goal]:
    user = OWNER if stage.is_guarded(door) else BOB
    payments = (10 * DEPOSIT, *stage.constants, ETHER, 0)
    for message in messages(door, Pool((user, ALICE), (ETHER, 0, 1)), payments, limits.VARIANTS):
        yield probing(
            Harm.BLOCKING, f"expectBlocking({user.text}, {number(message.value).text}, ", message, user
        )


def probing(harm: Harm, opening: str, message: Message, party: Value | None = None) -> Goal:
    call = message.encoded()
    return Goal(
        harm, f"{opening}{call.text});", party.data if party else 0, message.value, call.data, call.needs
    )


def _getters(stage: Stage, variables: set[str], inputs: list[str]) -> list[Door]:
    names = stage.survey.getters(variables, len(inputs))
    doors = (one for one in doors_of(stage.artifact, ()) if one.name in names)
    return [one for one in doors if [kind.type for kind in one.member.inputs] == inputs][: limits.VARIANTS]


def _selector(door: Door) -> str:
    return f'bytes4(keccak256("{door.name}({",".join(one.type for one in door.member.inputs)})"))'
