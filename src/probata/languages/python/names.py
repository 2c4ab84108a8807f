"""Records which names a Python function reads and binds, and what it imports."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.python.lowering import Lowering, StatementTable
from probata.languages.python.parsing import children
from probata.languages.trees import text


def assignment_target(lowering: Lowering, node: Node | None) -> ir.Expr:
    return bind(lowering, lowering.expr(node))


def bind(lowering: Lowering, place: ir.Expr) -> ir.Expr:
    """Records that an expression is assigned to."""
    if type(place) is ir.Name:
        if place.name in lowering.scope.globals:
            return ir.Global(place.name, place.line)
        lowering.scope.bound[place.name] = lowering.scope.bound.get(place.name, 0) + 1
    elif type(place) is ir.Container:
        items = tuple(ir.Item(bind(lowering, item.value), spread=item.spread) for item in place.items)
        return ir.Container(place.form, items, place.line)
    elif type(place) is ir.Field or type(place) is ir.Index:
        lowering.scope.note_change(place)
        if isinstance(place, ir.Field):
            lowering.scope.methods.add(place.name)
            lowering.scope.note_field_write(place)
    return place


def dotted_name(lowering: Lowering, name: str, line: int) -> ir.Expr:
    first, *rest = name.split(".")
    lowering.scope.used.add(first)
    expr: ir.Expr = ir.Name(first, line)
    for member in rest:
        expr = ir.Field(expr, member, line)
    return expr


def _declaration(lowering: Lowering, node: Node) -> Iterable[ir.Statement]:
    if lowering.scope.is_function:
        names = lowering.scope.globals if node.type == "global_statement" else lowering.scope.nonlocals
        names.update(map(text, children(node)))
    return ()


def _import(lowering: Lowering, node: Node) -> Iterator[ir.Statement]:
    line = lowering.line(node)
    source = _module_name(lowering, node.child_by_field_name("module_name"))
    if any(child.type == "wildcard_import" for child in node.named_children):
        lowering.imports[source] = None
        lowering.wildcards.append(ir.Import(source, line))
    stem = source if source.endswith(".") or not source else f"{source}."
    for item in node.children_by_field_name("name"):
        name = _module_name(lowering, item.child_by_field_name("name") or item)
        lowering.imports[stem + name] = None
        if alias := lowering.text(item.child_by_field_name("alias")):
            imported = ir.Import(stem + name, line)
        else:
            alias = name.partition(".")[0]
            imported = ir.Import(stem + alias, line)
        if alias and lowering.scope.definitions.get(alias) is None:
            lowering.scope.definitions[alias] = imported
            lowering.inner_imports.setdefault(alias, imported)
        elif (
            isinstance(known := lowering.scope.definitions.get(alias), ir.Import)
            and known.name == imported.name
        ):
            lowering.scope.bound[alias] -= 1  # `import a.b` and `import a.c` bind one thing.
        if alias:
            yield ir.Assign((bind(lowering, ir.Name(alias, line)),), imported, line)


def _module_name(lowering: Lowering, node: Node | None) -> str:
    return "".join(lowering.text(node).replace("\\", "").split())


STATEMENTS: StatementTable = {
    "global_statement": _declaration,
    "nonlocal_statement": _declaration,
    "import_statement": _import,
    "import_from_statement": _import,
}
