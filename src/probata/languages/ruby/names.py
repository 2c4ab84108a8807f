"""Ruby's variables and constants, and the object on which a bare name is called."""

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.ruby.lowering import Lowering
from probata.languages.trees import text

SELF = "self"
BLOCK = "_block"
"""The keyword under which a call hands over its block."""
KERNEL = "Kernel"
FUNCTION = "<function> "
"""Starts an import of one function, by its file's path and its key there."""
RENDER = "<render>"
LAST_MATCH = "<match>"
SINATRA = "Sinatra::Application"


def class_key(name: str) -> str:
    return f"class {name}"


def kernel(name: str, line: int) -> ir.Import:
    return ir.Import(f"{KERNEL}.{name}", line)


def call(callee: ir.Expr, *given: ir.Expr, line: int) -> ir.Call:
    return ir.Call(callee, tuple(map(ir.Argument, given)), line, line)


def spelling(node: Node | None) -> str | None:
    """`A::B` or `::A`, if the node is a path of constants."""
    parts: list[str] = []
    while node and node.type == "scope_resolution":
        parts.append(text(node.child_by_field_name("name")))
        node = node.child_by_field_name("scope")
    is_a_path = node.type == "constant" if node else bool(parts)
    return "::".join((text(node), *reversed(parts))) if is_a_path else None


def qualified(lowering: Lowering, written: str) -> str:
    """The name that a definition gives."""
    return written[2:] if written.startswith("::") else "::".join((*lowering.nesting[-1:], written))


def constant(lowering: Lowering, written: str, line: int) -> ir.Name:
    """What the file has defined around it is known at once. The linker looks for the rest."""
    first = written.partition("::")[0]
    around = next(
        (one for one in reversed(lowering.nesting) if f"{one}::{first}" in lowering.constants), None
    )
    written = f"::{around}::{written}" if around else written
    dotted = written.replace("::", ".")
    lowering.scopes[0].definitions.setdefault(written, ir.Import(dotted, line))
    lowering.imports[dotted.lstrip(".")] = None
    lowering.scope.used.add(written)
    return ir.Name(written, line)


def function_named(lowering: Lowering, name: str, line: int) -> ir.Expr:
    """One that is defined outside any class, or else Kernel's."""
    if name[:1].isupper():  # `URI` is also a constant.
        return kernel(name, line)
    lowering.scopes[0].definitions.setdefault(name, kernel(name, line))
    lowering.scope.used.add(name)
    return ir.Name(name, line)


def itself(lowering: Lowering, line: int) -> ir.Expr | None:
    """`self`. The top level has none."""
    if lowering.body.scope.kind in (FunctionKind.METHOD, FunctionKind.CLASS_METHOD):
        lowering.scope.used.add(SELF)
        return ir.Name(SELF, line)
    return lowering.enclosing.itself if lowering.enclosing else None


def is_local(lowering: Lowering, name: str) -> bool:
    return lowering.body.variables.find(name) is not None


def read_local(lowering: Lowering, name: str, line: int) -> ir.Name:
    return lowering.body.variables.read(name, line, lowering.scope)


def bind_local(lowering: Lowering, name: str, line: int, *, is_new: bool = False) -> ir.Name | ir.Global:
    """`is_new` is for a block's parameter, which hides a variable of its name."""
    variables = lowering.body.variables
    if is_new or not variables.find(name):
        variables.declare(name, lowering.scope)
    return variables.written(name, line, lowering.scope)


def member(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Field:
    lowering.scope.members.add(name)
    return ir.Field(base, name, line)


def method(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Field:
    lowering.scope.methods.add(name)
    return member(lowering, base, name, line)


def marked_variable(lowering: Lowering, name: str, line: int, *, is_written: bool = False) -> ir.Expr:
    """`@a` of an object is its field. That of a class, `@@a` and `$a` are variables of the file."""
    home = lowering.body.scope
    if home.kind is FunctionKind.METHOD and name[0] == "@" != name[1]:
        if is_written and home.parent:
            home.parent.writers.setdefault(name, {})[home.index] = None
        lowering.scope.used.add(SELF)
        return member(lowering, ir.Name(SELF, line), name, line)
    name = name if name[0] == "$" else qualified(lowering, name)
    lowering.scope.used.add(name)
    if not is_written:
        return ir.Name(name, line)
    if lowering.scope.kind is FunctionKind.MODULE:
        lowering.scope.bound[name] += 1
        return ir.Name(name, line)
    lowering.scope.globals.add(name)
    return ir.Global(name, line)
