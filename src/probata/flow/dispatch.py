"""The catalog's operations that find a function by a name that is computed."""

from msgspec.structs import replace

from probata.core import ir, limits
from probata.flow import context, members, names
from probata.flow.entities import ClassInfo, ModuleInfo, Namespace
from probata.flow.frame import Arguments, Frame
from probata.flow.text_operations import Operation
from probata.flow.values import ANY, UNKNOWN, Instance, Value, join_all, texts_of


def get_member(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2:
        return None
    owner, name, *default = operands
    candidates = texts_of(name) or _like(name, _members(frame, owner, name))
    found = [members.member(frame, owner, candidate, call.line) for candidate in candidates]
    if not texts_of(name):
        found.append(frame.item(owner, ANY))
    return join_all([*found, *(replace(value, firm=False) for value in default)])


def get_global(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2:
        return None
    candidates = texts_of(operands[1]) or _like(operands[1], _definitions(frame.module))
    return join_all([UNKNOWN, *(names.outer_name(frame, name, call.line) for name in candidates)])


def _members(frame: Frame, owner: Value, name: Value) -> list[str]:
    found: list[str] = []
    is_chosen = bool(context.known_start(name.text) or context.known_end(name.text) or name.flows)
    for kind in owner.types:
        if isinstance(kind, Namespace) and (module := frame.program.module_of(kind)):
            found += _definitions(module)
        elif isinstance(kind, Instance) and isinstance(kind.of, ClassInfo) and is_chosen:
            found += [key for one in kind.of.lineage for key in one.code.methods if key.isidentifier()]
    return found


def _definitions(module: ModuleInfo) -> list[str]:
    return [key for key, value in module.code.definitions.items() if not isinstance(value, ir.Import)]


def _like(name: Value, candidates: list[str]) -> list[str]:
    """Those that a computed name could be, given its constant start and end."""
    start, end = context.known_start(name.text), context.known_end(name.text)
    chosen = [one for one in dict.fromkeys(candidates) if one.startswith(start) and one.endswith(end)]
    return chosen if len(chosen) <= (limits.NAMED_ALIKE if start or end else limits.TYPES) else []


OPERATIONS: dict[str, Operation] = {"get-member": get_member, "get-global": get_global}
