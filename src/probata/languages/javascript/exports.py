"""Lowers imports and exports, of ECMAScript modules and of CommonJS. An export is a name of the module."""

import posixpath
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import (
    assign,
    declare_variable,
    import_of,
    is_global,
    own_module,
    read_name,
    write_name,
)
from probata.languages.javascript.nodes import child, has_word, kind_of
from probata.languages.javascript.specifiers import DEFAULT, WHOLE
from probata.languages.trees import NONE, children, text

_EXPORTED = lazy.pattern(r"""(?:module\.)?exports(?:\.([\w$]+)|\[["']([\w$]+)["']\])?""")


def _word(node: Node | None) -> str:
    return text(node).strip("'\"")


def import_(lowering: Lowering, node: Node) -> Iterator[ir.Statement]:
    line = lowering.line(node)
    for clause in children(node):
        source = _word(node.child_by_field_name("source") or clause.child_by_field_name("source"))
        whole = import_of(lowering, source, None, line)
        for part in children(clause) if clause.type.startswith("import_") else ():
            if part.type == "identifier":
                is_require = clause.type == "import_require_clause"
                yield _import(
                    lowering, text(part), whole if is_require else import_of(lowering, source, DEFAULT, line)
                )
            elif part.type == "namespace_import":
                yield from (_import(lowering, text(name), whole) for name in children(part))
            for specifier in children(part) if part.type == "named_imports" else ():
                name = _word(specifier.child_by_field_name("name"))
                alias = text(specifier.child_by_field_name("alias")) or name
                yield _import(lowering, alias, import_of(lowering, source, name, line))


def _import(lowering: Lowering, name: str, imported: ir.Import) -> ir.Statement:
    declare_variable(lowering, name)
    return assign(lowering, write_name(lowering, name, imported.line), imported, imported.line)


def export(lowering: Lowering, node: Node) -> None:
    """One that declares nothing."""
    line, source = lowering.line(node), _word(node.child_by_field_name("source"))
    parts = [part for part in children(node) if part.type != "decorator"]
    if has_word(node, "=") and parts:
        lowering.epilogue += commonjs(lowering, WHOLE, lowering.named(parts[0], default_name(lowering)), line)
    elif value := child(node, "value"):
        lowering.epilogue += exported(
            lowering,
            DEFAULT,
            lowering.named(value, default_name(lowering), read_name(lowering, DEFAULT, line)),
            line,
        )
        lowering.free.discard(DEFAULT)
    elif source and has_word(node, "*"):
        lowering.wildcards.append(import_of(lowering, source, None, line))
    for part in parts:
        for name in children(part) if part.type == "namespace_export" else ():
            lowering.epilogue += exported(
                lowering, _word(name), import_of(lowering, source, None, line), line
            )
        for specifier in children(part) if part.type == "export_clause" else ():
            own = _word(specifier.child_by_field_name("name"))
            meant = import_of(lowering, source, own, line) if source else read_name(lowering, own, line)
            lowering.epilogue += exported(
                lowering, _word(specifier.child_by_field_name("alias")) or own, meant, line
            )


def default_name(lowering: Lowering) -> str:
    """What importers are likeliest to call an export that has no name."""
    return posixpath.basename(lowering.path).partition(".")[0] or DEFAULT


def exported(lowering: Lowering, name: str, value: ir.Expr, line: int) -> list[ir.Expr]:
    lowering.exports.setdefault(name, []).append(value)
    if isinstance(value, ir.Name) and value.name == name and lowering.blocks.find(name):
        return []
    lowering.aliases.add(name)
    if not lowering.at_top:
        lowering.scope.globals.add(name)
        return [ir.Assign((ir.Global(name, line),), value, line)]
    lowering.scope.bound[name] += 1
    return [assign(lowering, ir.Name(name, line), value, line)]


def export_named_by(lowering: Lowering, target: Node) -> str | None:
    """The export that assigning to this makes, if any: `WHOLE` for `module.exports` itself."""
    if kind_of(target) == "identifier" and not is_global(lowering, target, "exports"):
        return None
    found = _EXPORTED.fullmatch(text(target))
    if found is None or lowering.blocks.find(found[0].partition(".")[0].partition("[")[0]):
        return None
    return found[1] or found[2] or WHOLE


def exports_object(lowering: Lowering, line: int) -> ir.Expr:
    return (
        lowering.blocks.read(WHOLE, line, lowering.scope)
        if WHOLE in lowering.exports
        else own_module(lowering, line)
    )


def commonjs(lowering: Lowering, name: str, value: ir.Expr, line: int) -> Sequence[ir.Expr]:
    if value == NONE or value == own_module(lowering, line):
        return []  # Compilers announce each export so, before they define it.
    if name != WHOLE and WHOLE in lowering.exports:
        return [assign(lowering, ir.Field(exports_object(lowering, line), name, line), value, line)]
    if name == WHOLE and (items := _listed(value)) is not None:
        steps: list[ir.Expr] = []
        for item in items:
            if isinstance(item.value, ir.Import) and item.key is None:
                lowering.wildcards.append(item.value)
            elif isinstance(item.key, ir.Const):
                steps += exported(lowering, str(item.key.value), item.value, line)
        return steps
    return exported(lowering, name, value, line)


def _listed(value: ir.Expr) -> tuple[ir.Item, ...] | None:
    """The members of an object that only lists exports."""
    match value:
        case ir.Op(operator="object", operands=(ir.Container(items=items),)) if items and all(
            isinstance(item.key, ir.Const) or (item.key is None and isinstance(item.value, ir.Import))
            for item in items
        ):
            return items
    return None
