"""What names mean: variables by their function, and classes, functions and constants by their namespace."""

from tree_sitter import Node

from probata.core import ir
from probata.languages.php.lowering import Kind, Lowering
from probata.languages.trees import children, text

BUILTINS = "builtins"
THIS = "this"
# What the linker reads in the name of an import, and in the name of a file's own declaration.
INCLUDED, NAMESPACE, VARIABLE, HOLDER = "<include>", "<namespace>", f"{BUILTINS}.$", f"{BUILTINS}.@"
CONTROLLER = "<controller>"
"""Before the end of a class's qualified name."""

SUPERGLOBALS = frozenset(("_GET", "_POST", "_REQUEST", "_COOKIE", "_FILES", "_SERVER", "_SESSION", "_ENV"))
_SPELLINGS = {
    name.lower(): name
    for name in (
        "PDO", "PDOStatement", "mysqli", "SQLite3", "DOMDocument", "DOMXPath", "SimpleXMLElement",
        "XMLReader", "ZipArchive", "SplFileObject", "SoapClient", "DateTime", "DateTimeImmutable", "wpdb",
    )
}  # fmt: skip


def declaration(kind: Kind, qualified: str) -> str:
    """Only constants are told apart by case."""
    return f"{kind} {qualified if kind == 'const' else qualified.lower()}"


def enter_namespace(lowering: Lowering, name: str) -> None:
    lowering.namespace, lowering.uses = name.replace("\\", "."), {}
    lowering.imports[NAMESPACE + lowering.namespace] = None


def add_use(lowering: Lowering, node: Node) -> None:
    group = node.child_by_field_name("body")
    stem = text(children(node)[0]) + "\\" if group else ""
    for clause in children(group or node):
        words = {child.type for child in (*node.children, *clause.children)}
        kind: Kind = "function" if "function" in words else "const" if "const" in words else "class"
        if parts := children(clause):
            qualified = (stem + text(parts[0])).strip("\\").replace("\\", ".")
            alias = text(clause.child_by_field_name("alias")) or qualified.rpartition(".")[2]
            lowering.uses[kind, alias.lower()] = qualified
            lowering.imports[qualified] = None


def qualify(lowering: Lowering, name: str) -> str:
    return f"{lowering.namespace}.{name}" if lowering.namespace else name


def global_name(lowering: Lowering, kind: Kind, written: str, line: int) -> ir.Name:
    """A class, function or constant. The IR has one space of names, which variables get first."""
    qualified = _resolved(lowering, kind, written.replace("\\", "."))
    stem, _, last = qualified.rpartition(".")
    if kind != "const" and (kind == "function" or not stem):
        last = last.lower() if kind == "function" else _SPELLINGS.get(last.lower(), last)
    imported = f"{stem or BUILTINS}.{last}"
    name = written.rpartition("\\")[2]
    known = lowering.definitions.get(name)
    if name in lowering.variable_names or (isinstance(known, ir.Import) and known.name != imported):
        name = "\\" + (qualified if stem else last).replace(".", "\\") + "()" * (kind == "function")
    lowering.definitions.setdefault(name, ir.Import(imported, line))
    if stem:
        lowering.imports[imported] = None
    lowering.scope.used.add(name)
    return ir.Name(name, line)


def _resolved(lowering: Lowering, kind: Kind, dotted: str) -> str:
    first, dot, rest = dotted.partition(".")
    if not first:
        return rest
    if dot and first.lower() == "namespace":
        return qualify(lowering, rest)
    if used := lowering.uses.get(("class" if dot else kind, first.lower())):
        return used + dot + rest
    # A bare function or constant may be the namespace's or the global one, which the linker knows.
    return qualify(lowering, dotted) if dot or kind == "class" else dotted


def class_named(lowering: Lowering, node: Node | None) -> ir.Expr:
    if node is None or node.type not in ("name", "qualified_name", "relative_name", "relative_scope"):
        return lowering.expr(node)
    if (word := text(node).lower()) not in ("self", "static", "parent"):
        return global_name(lowering, "class", text(node), lowering.line(node))
    if lowering.enclosing is None:
        return ir.Unknown()
    found = lowering.enclosing.parent if word == "parent" else lowering.enclosing.itself
    if isinstance(found, ir.Name):
        lowering.scope.used.add(found.name)
    return found


def builtin_call(lowering: Lowering, name: str, *arguments: ir.Expr, line: int, end_line: int = 0) -> ir.Call:
    """A call of one of the language's own functions, or of a construct that the catalog models as one."""
    callee = global_name(lowering, "function", f"\\{name}", line)
    return ir.Call(callee, tuple(map(ir.Argument, arguments)), line, end_line or line)


def read_variable(lowering: Lowering, name: str, line: int) -> ir.Name:
    lowering.scope.used.add(name)
    if name not in lowering.scope.bound and name not in SUPERGLOBALS:
        lowering.locals.free[name] = None
    return ir.Name(name, line)


def bind_variable(lowering: Lowering, name: str, line: int) -> ir.Name:
    if name not in SUPERGLOBALS:
        lowering.scope.bound[name] += 1
    lowering.locals.literals.pop(name, None)
    lowering.locals.tables.pop(name, None)
    lowering.locals.delimiters.pop(name, None)
    return ir.Name(name, line)


def global_place(lowering: Lowering, name: str, line: int) -> ir.Field:
    """A global variable as the target of an assignment, in whichever file holds it."""
    lowering.scope.globals.add(name)
    return ir.Field(ir.Import(HOLDER + name, line), name, line)


def field_of(lowering: Lowering, base: ir.Expr, name: str, line: int) -> ir.Field:
    lowering.scope.members.add(name)
    return ir.Field(base, name, line)


def any_method(lowering: Lowering, owner: ir.Expr, name: str, line: int) -> ir.Expr:
    return field_of(lowering, any_instance(lowering, owner, line), name, line)


def any_instance(lowering: Lowering, owner: ir.Expr, line: int) -> ir.Expr:
    return ir.Assign((bind_variable(lowering, "<instance>", line),), ir.Unknown(), line, declared=owner)
