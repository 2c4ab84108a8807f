"""Has forge play a hunt on a stage: the short sequences in order, then a campaign of invariant testing."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from probata.core.messages import say
from probata.solidity.compiling import Parameter
from probata.solidity.prove import abi, limits
from probata.solidity.prove.cast import Harm
from probata.solidity.prove.forge import kit_text, why_not_started
from probata.solidity.prove.moves import Call, Goal, Hunt, Mode, Move
from probata.solidity.prove.staging import Stage
from probata.solidity.toolchain import ToolError

_ATTACKERS = ("Attacker", "Reenterer", "Lure", "Refuser", "Gambler", "Hijacker", "SmartWallet")
_NEVER_LONG = (Harm.REPLAY, Harm.LOST_PAYOUT, Harm.ROLE_LOST)
_CALL = abi.kinds("uint8", "address", "address", "uint256", "bytes")
_CALLS = Parameter("tuple[]", "", _CALL)
_MOVE = Parameter("tuple", "", (_CALLS, _CALLS, Parameter("bool")))
_PLAN = Parameter(
    "tuple",
    "",
    (
        Parameter("tuple[][]", "", _CALL),
        Parameter("uint256"),
        Parameter("tuple[]", "", abi.kinds("uint8", "address", "uint256", "bytes")),
        Parameter("bytes[]"),
        _CALLS,
        *abi.kinds("uint256[]", "uint256", "uint256", "uint256"),
    ),
)
_SEARCH = 0x7FA9385BE102AC3EAC297483DD6233D62B3E1496
"""Where forge puts a test contract. Only its logs are believed."""


class Attack(Struct, frozen=True):
    setting: tuple[Call, ...]
    attacker: str
    goal: Goal
    moves: tuple[Move, ...]


def search(stage: Stage, hunt: Hunt) -> Attack | None:
    if not hunt.moves or not hunt.goals:
        return None
    staged, *found = logs_of(play(stage, hunt, "test_short"))
    stage.was_searched |= bool(found)
    # A retry over hundreds of blocks is too dear to draw at random.
    is_cheap = all(call.mode is not Mode.UNTIL_IT_SUCCEEDS for move in hunt.moves for call in move.calls)
    if found == [[]] and is_cheap and hunt.goals[0].harm not in _NEVER_LONG:
        longer = list(_counterexample(play(stage, hunt, "invariant_unharmed"), len(hunt.moves)))
        found = logs_of(play(stage, hunt, "test_settle", longer))[1:] if longer else []
    if not found or not found[0]:
        return None
    *path, goal = found[0]
    groups = (*stage.groups, *hunt.setting)
    setting = (group[at] for group, at in zip(groups, staged, strict=True) if at < len(group))
    return Attack(tuple(setting), hunt.attacker, hunt.goals[goal], tuple(hunt.moves[at] for at in path))


def play(
    stage: Stage, hunt: Hunt, name: str, numbers: Sequence[int] = (), *, traced: bool = False
) -> dict[str, Any]:
    plan = (
        [_rows(group) for group in (*stage.groups, *hunt.setting)],
        _ATTACKERS.index(hunt.attacker),
        [(goal.harm, goal.party, goal.value, goal.probe) for goal in hunt.goals],
        [abi.encode([_MOVE], [(_rows(one.calls), _rows(one.control), one.is_suspect)]) for one in hunt.moves],
        _rows(hunt.exits),
        numbers,
        limits.CALLS,
        limits.SHORT_SEQUENCE,
        limits.BLOCKS,
    )
    bench = stage.bench
    results = bench.forge.run(
        kit_text("Search.t.sol"),
        name,
        bench.build,
        traced=traced,
        plan=abi.encode([_PLAN], [plan]),
    )
    if (result := results.get(f"{name}()")) is None:
        why = why_not_started(results)
        raise StagingError(say("it could not be deployed with made-up arguments: `{error}`", error=why))
    return dict(result)


class StagingError(ToolError):
    """Every tool worked, but the search does not know how to deploy this contract."""


def logs_of(result: dict[str, Any]) -> list[list[int]]:
    own = (log for log in result["logs"] if int(log["address"], 16) == _SEARCH)
    return [abi.numbers_in(bytes.fromhex(log["data"][2:])) for log in own]


def _rows(calls: Sequence[Call]) -> list[tuple[object, ...]]:
    return [call.row() for call in calls]


def _counterexample(result: dict[str, Any], moves: int) -> Iterator[int]:
    for step in ((result.get("counterexample") or {}).get("Sequence") or [0, []])[1]:
        yield int(step["calldata"][10:], 16) % moves
