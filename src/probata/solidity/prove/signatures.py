"""Plans the attacks on signatures: one that is used twice, and one that recovers to the zero address."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probata.solidity.prove import goals, limits
from probata.solidity.prove.cast import ECRECOVER, ETHER, Harm
from probata.solidity.prove.moves import Call, Door, Hunt, Message, direct, messages
from probata.solidity.prove.search import logs_of, play
from probata.solidity.prove.staging import DEPOSIT, Stage
from probata.solidity.prove.tactics import Side
from probata.solidity.prove.traces import calls_of
from probata.solidity.prove.values import ALICE, NOBODY, OUTSIDER, OWNER, TOKEN, Pool, Value
from probata.solidity.source.logic import compared
from probata.solidity.source.survey import is_recovery

_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
"""Of secp256k1. A signature's second form has this less its `s`."""
_KEYS = {"OWNER_KEY": 1, "ALICE_KEY": 2}
_FIRST, _SECOND = ("v", "r", "s"), ("55 - v", "r", "bytes32(CURVE_ORDER - uint256(s))")
_VOID = ("27", "bytes32(0)", "bytes32(0)")
_VOID_BYTES = Value(bytes(64) + b"\x1b", "abi.encodePacked(uint256(0), uint256(0), uint8(27))")


def forgeries(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    """The signature is well formed and no one's. Failing all else, it takes what users have sent to zero."""
    side = Side(stage, "Attacker")
    pool = Pool((OUTSIDER, NOBODY, ALICE, OWNER), (ETHER, 0), (_VOID_BYTES,))
    drafts = (_signed(one, (27, 0, 0), _VOID, ()) for one in side.tries(doors, limits.MOVES, pool))
    hunt = side.hunt(goals.every_gain(stage), map(side.suspect, {one.data: one for one in drafts}.values()))
    yield hunt
    if losses := tuple(_losses(stage)):
        yield replace(hunt, setting=losses)


def _losses(stage: Stage) -> Iterator[list[Call]]:
    """The calls by which a user, or the owner, credits the zero address."""
    pool = Pool((NOBODY, *[TOKEN] * stage.uses_token), (ETHER, 1))
    for door, run in ((door, door.run) for door in stage.doors if door.run):
        credits = (
            one for one in run.of("write") if one.subject.variable in stage.survey.ledgers and one.how == "+="
        )
        if any(key.is_zero or run.takes_address(key) for one in credits for key in one.subject.keys):
            user = OWNER if stage.is_guarded(door) else ALICE
            tries = messages(door, pool, (DEPOSIT, *stage.constants), limits.VARIANTS)
            yield [direct(user, stage.target, one) for one in tries]


def replays(stage: Stage, doors: Sequence[Door]) -> Iterator[Hunt]:
    """First where each signer has been named: until then no one's signature is good even once."""
    if appointments := tuple(_appointments(stage, doors)):
        yield from _replays(stage, doors, appointments)
    yield from _replays(stage, doors, ())


def _appointments(stage: Stage, doors: Sequence[Door]) -> Iterator[list[Call]]:
    tests = (one.subject for door in doors if door.run for one in door.run.of("require", "branch"))
    parts = [part for test in tests for part in test.walk()]
    signers = {
        other.variable for part in parts for one, other in compared(part, "==", "!=") if is_recovery(one)
    }
    signers |= {part.variable for part in parts if any(map(is_recovery, part.keys))}
    unset = {
        name for name in signers - stage.survey.ledgers if name and not stage.survey.is_set_at_birth(name)
    }
    for door in stage.doors:
        if door.run and door not in doors and door.run.written & unset:
            user = OWNER if stage.is_guarded(door) else ALICE
            tries = messages(door, Pool((OWNER, ALICE), (1, ETHER)), (0, ETHER), limits.VARIANTS)
            yield [direct(user, stage.target, one) for one in tries]


def _replays(stage: Stage, doors: Sequence[Door], setting: tuple[list[Call], ...]) -> Iterator[Hunt]:
    """It need not know how the digest is made: a rehearsal shows it."""
    side, pool = Side(stage, "Attacker"), Pool((OUTSIDER, ALICE, OWNER), (ETHER, 1, 0))
    drafts = [
        _signed(one, (27, 1, 1), _FIRST, ())
        for door in doors
        for one in messages(door, pool, (0, ETHER), limits.SUSPECT_VARIANTS)
    ]
    drafts = list({one.data: one for one in drafts}.values())[: 2 * limits.VARIANTS]
    rehearsal = Hunt("Attacker", (), tuple(map(side.suspect, drafts)), setting=setting)
    steps = calls_of(play(stage, rehearsal, "test_rehearse", traced=True))[-1].children
    digests = [next((one.data[:32] for one in step.walk() if one.to == ECRECOVER), None) for step in steps]
    wanted = [
        (one, digest, key) for one, digest in zip(drafts, digests, strict=False) if digest for key in _KEYS
    ]
    asked = [number for _, digest, key in wanted for number in (_KEYS[key], int.from_bytes(digest))]
    signatures = logs_of(play(stage, rehearsal, "test_sign", asked))[1:] if asked else []
    for is_second in (False, True):
        moves, aims = [], []
        for (draft, digest, key), (v, r, s) in zip(wanted, signatures, strict=True):
            signing = f"vm.sign({key}, bytes32(uint256({int.from_bytes(digest)})))"
            needs: tuple[str, ...] = (f"(uint8 v, bytes32 r, bytes32 s) = {signing};",)
            first = again = _signed(draft, (v, r, s), _FIRST, needs)
            if is_second:
                needs += (f"uint256 constant CURVE_ORDER = {_ORDER};",)
                again = _signed(draft, (55 - v, r, _ORDER - s), _SECOND, needs)
            moves.append(side.suspect(first))
            aims.append(goals.probing(Harm.REPLAY, "expectReplay(", again))
        yield replace(side.hunt(aims, moves), setting=setting)


def _signed(
    message: Message, signature: tuple[int, int, int], texts: tuple[str, str, str], needs: tuple[str, ...]
) -> Message:
    """With the signature in the parameters that reach the recovery, other than through the digest."""
    run = message.door.run
    recovery = next(run.of("recover"), None) if run else None
    if recovery is None:
        return message
    digest, *parts = recovery.subject.parts[1:]
    v, r, s = signature
    packed = Value(
        r.to_bytes(32) + s.to_bytes(32) + bytes([v]),
        "abi.encodePacked({1}, {2}, uint8({0}))".format(*texts),
        needs,
    )
    singles = (
        Value(v, texts[0], needs),
        Value(r.to_bytes(32), texts[1], needs),
        Value(s.to_bytes(32), texts[2], needs),
    )
    arguments = list(message.arguments)
    for at, kind in enumerate(message.door.member.inputs):
        fed = [which for which, part in enumerate(parts) if kind.name in part.names("input")]
        if fed and kind.name not in digest.names("input"):
            is_single = kind.type in ("uint8", "bytes32") and len(parts) == 3
            arguments[at] = (
                packed if kind.type == "bytes" else singles[fed[0]] if is_single else arguments[at]
            )
    return replace(message, arguments=tuple(arguments))
