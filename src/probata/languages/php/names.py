"""What names mean: variables by their function, and classes, functions and constants by their namespace."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from probata.core import ir
from probata.languages.scopes import Scope
from probata.languages.trees import TreeLowering, children, text

BUILTINS = "builtins"
THIS = "this"
# What the linker reads in the name of an import, and in the name of a file's own declaration.
INCLUDED, NAMESPACE, VARIABLE, HOLDER = "<include>", "<namespace>", f"{BUILTINS}.$", f"{BUILTINS}.@"
Kind = Literal["class", "function", "const"]

SUPERGLOBALS = frozenset(("_GET", "_POST", "_REQUEST", "_COOKIE", "_FILES", "_SERVER", "_SESSION", "_ENV"))
_SPELLINGS = {
    name.lower(): name
    for name in (
        "PDO", "PDOStatement", "mysqli", "SQLite3", "DOMDocument", "DOMXPath", "SimpleXMLElement",
        "XMLReader", "ZipArchive", "SplFileObject", "SoapClient", "DateTime", "DateTimeImmutable", "wpdb",
    )
}  # fmt: skip


@dataclass
class Locals:
    """What is known of one function's variables while it is being lowered."""

    inherited: dict[str, None] = field(default_factory=dict)
    """Those that it reads before it assigns them."""
    declared_global: set[str] = field(default_factory=set)
    literals: dict[str, str] = field(default_factory=dict)
    """Those that have only ever been given one text."""
    tables: dict[str, ir.Container] = field(default_factory=dict)
    """Those that have only ever been given one array of texts."""
    delimiters: dict[str, ir.Expr] = field(default_factory=dict)
    """Those that were last given a split text with its delimiters, each with their pattern."""
    objects: set[str] = field(default_factory=set)
    """Those that have been given what a `new` made."""
    not_text: str | None = None
    """The one that the arm being lowered has found to be no string."""
    printed: str = ""
    """What its output so far leaves open."""


@dataclass
class Enclosing:
    """The class that is being lowered."""

    itself: ir.Expr
    parent: ir.Expr
    methods: frozenset[str]
    literals: dict[str, str] = field(default_factory=dict)


def declaration(kind: Kind, qualified: str) -> str:
    """Only constants are told apart by case."""
    return f"{kind} {qualified if kind == 'const' else qualified.lower()}"


class NameLowering(TreeLowering):
    def __init__(self, file_lines: Sequence[int], code: str) -> None:
        super().__init__(file_lines)
        self.definitions = self.scope.definitions
        self.namespace = ""
        self.enclosing: Enclosing | None = None
        self.mutated: set[str] = set()
        self._locals: dict[Scope, Locals] = {}
        self._uses: dict[tuple[Kind, str], str] = {}
        self._variable_names = frozenset(re.findall(r"\$\{?(\w+)", code))

    @property
    def locals(self) -> Locals:
        return self._locals.get(self.scope) or self._locals.setdefault(self.scope, Locals())

    def enter_namespace(self, name: str) -> None:
        self.namespace, self._uses = name.replace("\\", "."), {}
        self.imports[NAMESPACE + self.namespace] = None

    def use(self, node: Node) -> None:
        group = node.child_by_field_name("body")
        stem = text(children(node)[0]) + "\\" if group else ""
        for clause in children(group or node):
            words = {child.type for child in (*node.children, *clause.children)}
            kind: Kind = "function" if "function" in words else "const" if "const" in words else "class"
            if parts := children(clause):
                qualified = (stem + text(parts[0])).strip("\\").replace("\\", ".")
                alias = text(clause.child_by_field_name("alias")) or qualified.rpartition(".")[2]
                self._uses[kind, alias.lower()] = qualified
                self.imports[qualified] = None

    def qualified(self, name: str) -> str:
        return f"{self.namespace}.{name}" if self.namespace else name

    def named(self, kind: Kind, written: str, line: int) -> ir.Name:
        """A class, function or constant. The IR has one space of names, which variables get first."""
        qualified = self._resolved(kind, written.replace("\\", "."))
        stem, _, last = qualified.rpartition(".")
        if kind != "const" and (kind == "function" or not stem):
            last = last.lower() if kind == "function" else _SPELLINGS.get(last.lower(), last)
        imported = f"{stem or BUILTINS}.{last}"
        name = written.rpartition("\\")[2]
        known = self.definitions.get(name)
        if name in self._variable_names or (isinstance(known, ir.Import) and known.name != imported):
            name = "\\" + (qualified if stem else last).replace(".", "\\") + "()" * (kind == "function")
        self.definitions.setdefault(name, ir.Import(imported, line))
        if stem:
            self.imports[imported] = None
        self.scope.used.add(name)
        return ir.Name(name, line)

    def _resolved(self, kind: Kind, dotted: str) -> str:
        first, dot, rest = dotted.partition(".")
        if not first:
            return rest
        if dot and first.lower() == "namespace":
            return self.qualified(rest)
        if used := self._uses.get(("class" if dot else kind, first.lower())):
            return used + dot + rest
        # A bare function or constant may be the namespace's or the global one, which the linker knows.
        return self.qualified(dotted) if dot or kind == "class" else dotted

    def class_named(self, node: Node | None) -> ir.Expr:
        if node is None or node.type not in ("name", "qualified_name", "relative_name", "relative_scope"):
            return self.expr(node)
        if (word := text(node).lower()) not in ("self", "static", "parent"):
            return self.named("class", text(node), self.line(node))
        if self.enclosing is None:
            return ir.Unknown()
        found = self.enclosing.parent if word == "parent" else self.enclosing.itself
        if isinstance(found, ir.Name):
            self.scope.used.add(found.name)
        return found

    def construct(self, name: str, *arguments: ir.Expr, line: int, end_line: int = 0) -> ir.Call:
        """A call of one of the language's own functions, or of a construct that the catalog models as one."""
        callee = self.named("function", f"\\{name}", line)
        return ir.Call(callee, tuple(map(ir.Argument, arguments)), line, end_line or line)

    def read(self, name: str, line: int) -> ir.Name:
        self.scope.used.add(name)
        if name not in self.scope.bound and name not in SUPERGLOBALS:
            self.locals.inherited[name] = None
        return ir.Name(name, line)

    def bind(self, name: str, line: int) -> ir.Name:
        if name not in SUPERGLOBALS:
            self.scope.bound[name] += 1
        self.locals.literals.pop(name, None)
        self.locals.tables.pop(name, None)
        self.locals.delimiters.pop(name, None)
        return ir.Name(name, line)

    def global_place(self, name: str, line: int) -> ir.Field:
        """A global variable as the target of an assignment, in whichever file holds it."""
        self.scope.globals.add(name)
        return ir.Field(ir.Import(HOLDER + name, line), name, line)

    def field_of(self, base: ir.Expr, name: str, line: int) -> ir.Field:
        self.scope.members.add(name)
        return ir.Field(base, name, line)
