"""Plans the harms that need no attacker: an address that is left empty, and a wallet that cannot be paid."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probata.solidity.prove import goals, limits
from probata.solidity.prove.cast import ETHER, Harm
from probata.solidity.prove.harms import role_parameters
from probata.solidity.prove.moves import Door, Hunt, Message, Move, messages
from probata.solidity.prove.staging import DEPOSIT, Stage
from probata.solidity.prove.tactics import Side
from probata.solidity.prove.values import ALICE, BOB, NOBODY, OWNER, TOKEN, Pool


def slips(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    """Whoever has the right to a call makes it with the zero address. In the control they name BOB."""
    for door in doors:
        side = Side(stage, "Attacker", user=OWNER if stage.is_guarded(door) else ALICE)
        intended = replace(side.pool, addresses=(BOB, side.me, *[TOKEN] * stage.uses_token))
        tries = side.tries([door], limits.SUSPECT_VARIANTS, intended)
        places = [at for at, kind in enumerate(door.member.inputs) if kind.type == "address"]
        for at in role_parameters(stage.survey, door.run) if door.run else ():
            for meant in [one for one in tries if one.arguments[at] == BOB][:1]:
                goal = goals.probing(Harm.ROLE_LOST, "expectRoleLost(", meant)
                # The judge takes the one call, and nothing before it.
                yield Hunt(side.attacker, (goal,), (_slip(side, meant, at),))
        if door.run and any(one.pays for one in door.run.of("call")):
            suspects = (_slip(side, one, at) for one in tries for at in places if one.arguments[at] == BOB)
            yield side.hunt([goals.BURNT_ETHER], suspects, side.owners_moves() if side.me is ALICE else ())


def _slip(side: Side, meant: Message, at: int) -> Move:
    made = replace(meant, arguments=(*meant.arguments[:at], NOBODY, *meant.arguments[at + 1 :]))
    return Move(f"{side.me.text}: {made}", (side.call(made),), made, True, (side.call(meant),))


def strandings(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    """A contract wallet pays in, and others do what makes its withdrawal due, such as to outbid it."""
    side = Side(stage, "SmartWallet")
    entrances = [door for door in stage.doors if door.member.takes_ether]
    withdrawals = side.tries(doors, limits.VARIANTS)
    aims = (goals.probing(Harm.STRANDED_ETHER, "expectStrandedEther(", one) for one in withdrawals)
    pool = Pool((BOB,), (ETHER, 1, 0))
    rivals = (
        side.move_of(BOB, one) for door in entrances for one in messages(door, pool, (10 * DEPOSIT,), 1)
    )
    yield side.hunt(
        aims, map(side.suspect, side.tries(entrances, 2 * limits.VARIANTS)), (*rivals, *side.owners_moves())
    )
