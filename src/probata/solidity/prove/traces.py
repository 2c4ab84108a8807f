"""Reads forge's trace into calls, each with the account that really made it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from probata.solidity.prove.cast import CHEATCODES

PRANKS = {"ca669fa7": "prank", "47e50cce": "prank", "06447d56": "startPrank", "45b56078": "startPrank"}
STOP_PRANK = "90c5013b"
_CONSOLE = 0x636F6E736F6C652E6C6F67
"""Forge answers it itself, so a call of it does not use up a prank."""


@dataclass
class Call:
    phase: str
    """`Deployment`, `Setup` or `Execution`."""
    kind: str
    parent: "Call | None"
    maker: int
    """The account whose code made it."""
    sender: int
    """Its `msg.sender`, which a prank changes."""
    to: int
    value: int
    data: bytes
    output: bytes
    gas: int
    succeeded: bool
    destroys: bool
    children: list["Call"] = field(default_factory=list)

    @property
    def context(self) -> int:
        """The account whose storage and ether it works on."""
        return self.parent.context if self.parent and self.kind in ("DELEGATECALL", "CALLCODE") else self.to

    @property
    def creates(self) -> bool:
        return self.kind.startswith("CREATE")

    @property
    def pays(self) -> bool:
        return self.value > 0 and (self.kind == "CALL" or self.creates)

    @property
    def selector(self) -> str:
        return self.data[:4].hex()

    @property
    def stands(self) -> bool:
        """Neither it nor a call around it was reverted."""
        return self.succeeded and (self.parent is None or self.parent.stands)

    def word(self, position: int) -> int:
        return int.from_bytes(self.data[4 + 32 * position : 36 + 32 * position])

    def walk(self) -> Iterator["Call"]:
        waiting = [self]
        while waiting:
            yield (call := waiting.pop())
            waiting += reversed(call.children)


def calls_of(result: dict[str, Any]) -> list[Call]:
    """The test contract's constructor, `setUp` and the test itself, in that order."""
    roots = [_tree(phase, trace["arena"]) for phase, trace in result.get("traces", ()) if trace["arena"]]
    # The trace shows the test contract as the caller of all that it sends, whatever the prank.
    sender, is_lasting = None, False
    for call in (child for root in roots for child in root.children):
        if call.to == CHEATCODES and call.selector in PRANKS:
            sender, is_lasting = call.word(0), PRANKS[call.selector] == "startPrank"
        elif call.to == CHEATCODES and call.selector == STOP_PRANK:
            sender = None
        elif call.to not in (CHEATCODES, _CONSOLE) and sender is not None:
            call.sender, sender = sender, sender if is_lasting else None
    return roots


def _tree(phase: str, arena: list[dict[str, Any]]) -> Call:
    calls: list[Call] = []
    for node in arena:
        seen, parent = node["trace"], None if node["parent"] is None else calls[node["parent"]]
        maker = parent.context if parent else int(seen["caller"], 16)
        call = Call(
            phase,
            seen["kind"],
            parent,
            maker,
            maker,
            int(seen["address"], 16),
            int(seen["value"], 16),
            bytes.fromhex(seen["data"][2:]),
            bytes.fromhex(seen["output"][2:]),
            seen["gas_limit"],
            seen["success"],
            seen["status"] == "SelfDestruct",
        )
        calls.append(call)
        if parent:
            parent.children.append(call)
    return calls[0]
