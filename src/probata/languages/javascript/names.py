"""What the names in a JavaScript file stand for: its variables, its inner functions and its imports."""

import posixpath
from collections.abc import Iterable

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.blocks import Variable
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.nodes import call, kind_of, root_name
from probata.languages.javascript.specifiers import dotted, package_of
from probata.languages.scopes import Scope
from probata.languages.trees import text


def fresh_name(lowering: Lowering, name: str) -> str:
    lowering.fresh_names += 1
    return f"{name}'{lowering.fresh_names}"


def declare_variable(
    lowering: Lowering, name: str, *, level: int | None = None, is_parameter: bool = False
) -> Variable:
    """Two variables of one name are never in sight of one function, so captures can be handed on."""
    level = lowering.blocks.level if level is None else level
    if own := lowering.blocks.declared_at(level, name):
        return own
    hidden = lowering.blocks.find(name)
    if lowering.at_top:
        lowering.free.add(name)
        is_taken = name in lowering.known.clashes or (level and (hidden or name in lowering.scope.bound))
    else:
        is_own = is_parameter or level == lowering.function_level
        is_taken = hidden is not None and not (is_own and hidden.owner.kind is FunctionKind.MODULE)
    variable = Variable(fresh_name(lowering, name) if is_taken else name, lowering.scope)
    lowering.blocks.put(level, name, variable)
    lowering.inner_functions.pop(variable, None)
    return variable


def temporary(lowering: Lowering, value: ir.Expr, line: int) -> tuple[ir.Name, ir.Assign]:
    name = ir.Name(fresh_name(lowering, "<value>"), line)
    lowering.scope.bound[name.name] += 1
    return name, ir.Assign((name,), value, line)


def read_name(lowering: Lowering, name: str, line: int) -> ir.Expr:
    variable = lowering.blocks.find(name)
    if variable is None:
        lowering.free.add(name)
        if name in lowering.known.clashes:
            return ir.Import(f"builtins.{name}", line)
    elif function := lowering.inner_functions.get(variable):
        lowering.refers_to.setdefault(lowering.scope, {})[function] = None
        return ir.Op("inner function", (ir.Const(function.index),), line)
    return lowering.blocks.read(name, line, lowering.scope)


def write_name(lowering: Lowering, name: str, line: int) -> ir.Name | ir.Global:
    if lowering.blocks.find(name) in lowering.inner_functions:
        lowering.learnt.reassigned.add(name)
    return lowering.blocks.written(name, line, lowering.scope)


def intrinsic(lowering: Lowering, name: str, arguments: Iterable[ir.Expr], line: int) -> ir.Call:
    """Syntax that the catalog models as a call of `builtins.<name>`."""
    lowering.scope.used.add(f"<{name}>")
    return call(ir.Name(f"<{name}>", line), arguments, line)


def select_member(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Field:
    lowering.scope.members.add(name)
    return ir.Field(base, name, line)


def import_of(lowering: Lowering, specifier: str, member: str | None, line: int) -> ir.Import:
    whole = dotted(specifier)
    lowering.imports[whole] = None
    if not specifier.startswith("."):
        lowering.imports[dotted(package_of(specifier))] = None
    return ir.Import(dotted(specifier, member), line)


def own_module(lowering: Lowering, line: int) -> ir.Import:
    return ir.Import(dotted(f"./{posixpath.basename(lowering.path)}"), line)


def assign(
    lowering: Lowering, target: ir.Expr, value: ir.Expr, line: int, declared: ir.Expr | None = None
) -> ir.Assign:
    if lowering.at_top and (name := root_name(target)):
        lowering.top_level_values.setdefault(name, []).append(value)
        if not isinstance(target, ir.Name):
            lowering.scope.decorated.add(name)
        elif isinstance(value, ir.Import | ir.Closure | ir.ClassValue):
            lowering.scope.definitions.setdefault(name, value)
    return ir.Assign((target,), value, line, declared)


def reserve_scope(lowering: Lowering, name: str, kind: FunctionKind, node: Node) -> Scope:
    """A function's scope, which others may refer to before it is entered."""
    with lowering.opened(name, kind, node) as scope:
        scope.public = False
    return scope


def is_global(lowering: Lowering, node: Node | None, name: str) -> bool:
    return kind_of(node) == "identifier" and text(node) == name and lowering.blocks.find(name) is None
