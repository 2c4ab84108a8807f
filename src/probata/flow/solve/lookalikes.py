"""Recognises a handler in a framework that has no model, by what it reads from what it is given."""

from probata.catalog.names import lexicon
from probata.core import ir
from probata.core.claims import Origin
from probata.core.steps import Step, StepKind
from probata.core.traversal import walk
from probata.flow.domain.taint import Source, flow_from
from probata.flow.domain.values import Value
from probata.program.entities import FunctionInfo

_TAKEN = Step("", 0, StepKind.TAKEN_FOR_A_REQUEST)


def parts_read(function: FunctionInfo) -> dict[str, dict[str, int]]:
    """For each parameter that is used as a request is, the parts that are read of it, with their lines."""
    requests, found = lexicon().requests, dict[str, dict[str, int]]()
    if requests.telling.isdisjoint(function.code.mentions):
        return found
    own = {one.name for one in function.code.parameters[function.takes_receiver :]}
    for node in walk(function.code.body):
        if isinstance(node, ir.Field) and isinstance(node.base, ir.Name) and node.base.name in own:
            found.setdefault(node.base.name, {}).setdefault(node.name, node.line)
    return {
        name: {
            part: line for part, line in parts.items() if part in requests.telling or part in requests.others
        }
        for name, parts in found.items()
        if not requests.telling.isdisjoint(parts)
    }


def as_a_request(function: FunctionInfo, name: str) -> Value | None:
    parts = parts_read(function).get(name)
    if not parts:
        return None
    source = Source(Origin.REMOTE, f"{function.label}({name})")
    flows = {
        part: flow_from(source, Step(function.module.path, line), (part,)) for part, line in parts.items()
    }
    return Value(fields={part: Value((flow.through(_TAKEN),)) for part, flow in flows.items()})
