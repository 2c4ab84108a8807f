"""What the names in a Rust file stand for: its variables, its items, and what `use` brings in.

A path is followed through the file's own imports and inline modules. What is left is a module, which the IR
knows by a name such as `std::fs::`, and then members of that.
"""

from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.blocks import Variable
from probata.languages.rust.lowering import Items, Lowering, Path
from probata.languages.rust.parsing import first_child
from probata.languages.trees import children, text

MODULE = "mod "
"""Starts the name of a definition that declares a module. It imports the module's file, if that is named."""
OWN = "<own>"
"""Starts a path to one of the file's definitions."""
_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_WITH_ARGUMENTS = {
    "generic_type": "type",
    "generic_type_with_turbofish": "type",
    "generic_function": "function",
}
_LONGEST_CHAIN = 16


def identifier(node: Node | None) -> str:
    return text(node).removeprefix("r#")


def segments(node: Node | None) -> Path:
    """Of a path, without its type arguments. `<T as Trait>::name` is `T::name`."""
    found: list[str] = []
    while node:
        if node.type in _SCOPED:
            found.append(identifier(node.child_by_field_name("name")))
            node = node.child_by_field_name("path")
        elif node.type in _WITH_ARGUMENTS:
            node = node.child_by_field_name(_WITH_ARGUMENTS[node.type])
        elif node.type in ("bracketed_type", "qualified_type", "reference_type"):
            node = node.child_by_field_name("type") or first_child(node)
        else:
            found.append(identifier(node))
            break
    return tuple(reversed(found))


def imported_by(node: Node | None) -> Iterator[tuple[str, Path]]:
    """Each name that the argument of a `use` brings in, with its path. A glob's name is `*`."""
    pending: list[tuple[Node, Path]] = [(node, ())] if node else []
    for one, prefix in pending:
        if one.type == "use_list":
            pending += [(inner, prefix) for inner in children(one)]
        elif one.type == "scoped_use_list":
            start = prefix + segments(one.child_by_field_name("path"))
            pending += [(inner, start) for inner in children(one.child_by_field_name("list"))]
        elif one.type == "use_wildcard":
            yield "*", prefix + segments(first_child(one))
        else:
            alias = one.child_by_field_name("alias")
            own = segments(one.child_by_field_name("path") if alias else one)
            if path := prefix if prefix and own == ("self",) else prefix + own:
                yield identifier(alias) or path[-1], path


def resolved(lowering: Lowering, path: Path, items: Items | None = None, passed: Path = ()) -> Path:
    """It starts with `OWN`, or else is as the top of the file would write it in full."""
    items = items or lowering.items
    if path[0] in ("self", "super"):
        module, path = items.module, path[path[0] == "self" :]
        while path[:1] == ("super",) and module:
            module, path = module[:-1], path[1:]
        if path[:1] == ("super",):
            return path
        return _inside(lowering, path, lowering.modules[module], passed) or ("self", *module, *path)
    scope: Items | None = items
    while scope:
        if found := _inside(lowering, path, scope, passed):
            return found
        scope = scope.around
    return path


def _inside(lowering: Lowering, path: Path, items: Items, passed: Path) -> Path | None:
    """`passed` has the imports that are being followed. In `use log::log`, the first name is a crate's."""
    if not path:
        return None
    first, rest = path[0], path[1:]
    if first in items.modules and (rest or not (first in items.own or first in items.uses)):
        inline = items.modules[first]
        return (inline and _inside(lowering, rest, inline, passed)) or ("self", *items.module, *path)
    if first in items.own and not (rest and first.islower()):
        return (OWN, items.own[first], *rest)
    used = items.uses.get(first)
    if used is None or first in passed or len(passed) > _LONGEST_CHAIN or (rest and used == (first, first)):
        return None
    return resolved(lowering, used + rest, items, (*passed, first))


def path_value(lowering: Lowering, written: Path, line: int) -> ir.Expr:
    if not written:
        return ir.Unknown()
    if written[0] in lowering.generics:
        return members(lowering, lowering.generics[written[0]] or ir.Unknown(), written[1:], line)
    path = resolved(lowering, written)
    if path[0] == OWN:
        return members(lowering, _defined(lowering, path[1], line), path[2:], line)
    lowering.imports[".".join(path)] = None
    inner = next((at for at, name in enumerate(path) if name[:1].isupper()), len(path) - 1)
    if not inner:
        return members(lowering, _defined(lowering, path[0], line), path[1:], line)
    module = "::".join((*path[:inner], ""))
    lowering.top.definitions.setdefault(module, ir.Import(".".join(path[:inner]), line))
    return members(lowering, _defined(lowering, module, line), path[inner:], line)


def macro_value(lowering: Lowering, written: Path, line: int) -> ir.Expr:
    """A macro's name ends in `!`, as does an attribute's."""
    path = resolved(lowering, written)
    path = written if path[0] == OWN else path
    name, whole = f"{path[-1]}!", f"{'.'.join(path)}!"
    lowering.imports[whole] = None
    if name not in lowering.keys:
        lowering.top.definitions.setdefault(name, ir.Import(whole, line))
    return _defined(lowering, name, line)


def _defined(lowering: Lowering, name: str, line: int) -> ir.Name:
    lowering.scope.used.add(name)
    return ir.Name(name, line)


def members(lowering: Lowering, base: ir.Expr, names: Path, line: int) -> ir.Expr:
    for name in names:
        lowering.scope.members.add(name)
        base = ir.Field(base, name, line)
    return base


def method_call(
    lowering: Lowering, receiver: ir.Expr, name: str, arguments: list[ir.Expr], line: int
) -> ir.Call:
    lowering.scope.methods.add(name)
    return ir.Call(members(lowering, receiver, (name,), line), tuple(map(ir.Argument, arguments)), line, line)


def read_name(lowering: Lowering, name: str, line: int) -> ir.Expr:
    if lowering.blocks.find(name):
        return lowering.blocks.read(name, line, lowering.scope)
    return path_value(lowering, (name,), line)


def declare(lowering: Lowering, name: str, *, keeps_name: bool = False) -> str:
    """One that hides another gains a prime, which is no word to the checks that read names."""
    hidden = lowering.blocks.find(name)
    if hidden and hidden is lowering.blocks.declared_at(lowering.blocks.level, name):
        spelled = hidden.name
    elif hidden:
        spelled = f"{hidden.name}'"
    else:
        spelled = f"{name}'" if name in lowering.keys and not keeps_name else name
    lowering.blocks.put(lowering.blocks.level, name, Variable(spelled, lowering.scope))
    lowering.scope.bound[spelled] += lowering.scope is not lowering.top
    return spelled
