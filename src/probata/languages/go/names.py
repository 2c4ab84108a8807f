"""What the names in a Go file stand for: its imports, its variables and its package's other files."""

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.go import literals
from probata.languages.go.lowering import Lowering
from probata.languages.trees import text

OWN_PACKAGE = "."
RECEIVER = "this"
"""Whatever a method calls its receiver. The finders know one by its name."""

NUMBERS = frozenset(
    (
        *(f"{sign}int{bits}" for sign in ("", "u") for bits in ("", "8", "16", "32", "64")),
        *("float32", "float64", "uintptr", "complex64", "complex128"),
    )
)
PREDECLARED = NUMBERS | {
    *(
        "any",
        "bool",
        "byte",
        "comparable",
        "error",
        "rune",
        "string",
        "append",
        "cap",
        "clear",
        "close",
        "copy",
    ),
    *("delete", "len", "make", "max", "min", "new", "panic", "print", "println", "recover"),
}
_VERSION = lazy.pattern(r"/v[2-9]\d*$|(?<=[a-z])/v1\d+$|\.v\d+$")
_AFFIX = lazy.pattern(r"^go[-.]|[-.]go$")


def package_name(path: str) -> str:
    """What a package calls itself, by convention."""
    return _AFFIX.sub("", _VERSION.sub("", path).rpartition("/")[2]).replace("-", "")


def add_import(lowering: Lowering, spec: Node) -> None:
    path = literals.string(text(spec.child_by_field_name("path")))
    name = text(spec.child_by_field_name("name")) or package_name(path)
    # The catalog knows a library by its short name.
    lowering.imports.update(dict.fromkeys((path, package_name(path))))
    if name == ".":
        lowering.wildcards.append(ir.Import(path, lowering.line(spec)))
    elif name != "_":
        lowering.packages[name] = path
        define(lowering, name, ir.Import(path, lowering.line(spec)))


def define(lowering: Lowering, name: str, meaning: ir.Import | ir.Closure | ir.ClassValue) -> None:
    lowering.top.definitions.setdefault(name, meaning)
    lowering.blocks.declare(name, lowering.top)


def is_local(lowering: Lowering, name: str) -> bool:
    variable = lowering.blocks.find(name)
    return variable is not None and variable.owner is not lowering.top


def is_builtin(lowering: Lowering, name: str) -> bool:
    return name in PREDECLARED and lowering.blocks.find(name) is None


def read_name(lowering: Lowering, name: str, line: int) -> ir.Name:
    if name not in PREDECLARED and lowering.blocks.find(name) is None:
        lowering.imports[f"{OWN_PACKAGE}{name}"] = None
    return lowering.blocks.read(_unaliased(lowering, name), line, lowering.scope)


def select_member(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Field:
    lowering.scope.members.add(name)
    if isinstance(base, ir.Name) and base.name in lowering.packages:
        lowering.imports[f"{lowering.packages[base.name]}.{name}"] = None
    return ir.Field(base, name, line)


def declare(lowering: Lowering, name: str, line: int) -> ir.Name | ir.Global:
    lowering.blocks.declare(name, lowering.scope)
    return write_name(lowering, name, line)


def write_name(lowering: Lowering, name: str, line: int) -> ir.Name | ir.Global:
    return lowering.blocks.written(_unaliased(lowering, name), line, lowering.scope)


def temporary(lowering: Lowering, line: int) -> ir.Name:
    """Its name has no letters, since the finders read the words in names."""
    lowering.temporaries += 1
    name = f"'{lowering.temporaries}"
    return ir.Name(name, line)


def _unaliased(lowering: Lowering, name: str) -> str:
    is_receiver = (
        lowering.receiver and name == lowering.receiver[0] and lowering.blocks.find(name) == lowering.receiver
    )
    return RECEIVER if is_receiver else name
