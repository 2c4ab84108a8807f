"""What the names in a Go file stand for: its imports, its variables and its package's other files."""

from collections.abc import Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.blocks import Blocks
from probata.languages.go import literals
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, text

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


class NameLowering(TreeLowering):
    def __init__(self, file_lines: Sequence[int]) -> None:
        super().__init__(file_lines)
        self.top = self.scope
        self.blocks = Blocks()
        self.packages: dict[str, str] = {}
        self.receiver: tuple[str, Scope] | None = None
        self._temporaries = 0

    def import_(self, spec: Node) -> None:
        path = literals.string(text(spec.child_by_field_name("path")))
        name = text(spec.child_by_field_name("name")) or package_name(path)
        # The catalog knows a library by its short name.
        self.imports.update(dict.fromkeys((path, package_name(path))))
        if name == ".":
            self.wildcards.append(ir.Import(path, self.line(spec)))
        elif name != "_":
            self.packages[name] = path
            self.define(name, ir.Import(path, self.line(spec)))

    def define(self, name: str, meaning: ir.Import | ir.Closure | ir.ClassValue) -> None:
        self.top.definitions.setdefault(name, meaning)
        self.blocks.declare(name, self.top)

    def is_local(self, name: str) -> bool:
        variable = self.blocks.find(name)
        return variable is not None and variable.owner is not self.top

    def is_builtin(self, name: str) -> bool:
        return name in PREDECLARED and self.blocks.find(name) is None

    def read(self, name: str, line: int) -> ir.Name:
        if name not in PREDECLARED and self.blocks.find(name) is None:
            self.imports[f"{OWN_PACKAGE}{name}"] = None
        return self.blocks.read(self._unaliased(name), line, self.scope)

    def member(self, base: ir.Expr, name: str, line: int) -> ir.Field:
        self.scope.members.add(name)
        if isinstance(base, ir.Name) and base.name in self.packages:
            self.imports[f"{self.packages[base.name]}.{name}"] = None
        return ir.Field(base, name, line)

    def declare(self, name: str, line: int) -> ir.Name | ir.Global:
        self.blocks.declare(name, self.scope)
        return self.written(name, line)

    def written(self, name: str, line: int) -> ir.Name | ir.Global:
        return self.blocks.written(self._unaliased(name), line, self.scope)

    def temporary(self, line: int) -> ir.Name:
        """Its name has no letters, since the finders read the words in names."""
        self._temporaries += 1
        name = f"'{self._temporaries}"
        return ir.Name(name, line)

    def _unaliased(self, name: str) -> str:
        is_receiver = self.receiver and name == self.receiver[0] and self.blocks.find(name) == self.receiver
        return RECEIVER if is_receiver else name
