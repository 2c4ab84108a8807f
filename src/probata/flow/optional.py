"""Keeps note of a check that a setting turns on, as in `if self.confined: check(path)`."""

from msgspec.structs import replace

from probata.core import ir
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow import checks
from probata.flow.frame import Frame
from probata.flow.state import State
from probata.flow.values import Checks

_DEFENDS = {MarkKind.CONTAINED: ("path",), MarkKind.KNOWN_HOST: ("url", "redirect")}
_NOTE = say("it is checked only under a condition")


def optional_checks(frame: Frame, node: ir.If, before: Checks, taken: State) -> Checks:
    """`taken` is the state at the end of the only arm, and the frame's is that of passing it by."""
    if taken.checks is before or taken.ended or taken.dead or node.otherwise:
        return {}
    passed: Checks = {
        identity: (replace(mark, kind=MarkKind.CONDITIONAL, note=_NOTE, detail=_DEFENDS[mark.kind]),)
        for identity, marks in checks.since(taken.checks, before).items()
        for mark in marks
        if mark.kind in _DEFENDS
    }
    return passed if passed and not _reads_input(frame, node.arms[0].test) else {}


def _reads_input(frame: Frame, test: ir.Expr) -> bool:
    """An attacker who has a say in the condition can choose to skip the check."""
    nodes = list(walk(test))
    values = (frame.state.variables.get(node.name) for node in nodes if isinstance(node, ir.Name))
    fields = (node for node in nodes if isinstance(node, ir.Field) and _is_a_plain_read(node))
    return any(value and value.flows for value in values) or any(
        frame.evaluate(field).flows for field in fields
    )


def _is_a_plain_read(expr: ir.Expr) -> bool:
    return _is_a_plain_read(expr.base) if isinstance(expr, ir.Field) else isinstance(expr, ir.Name)
