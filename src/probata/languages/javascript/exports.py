"""Lowers imports and exports, of ECMAScript modules and of CommonJS. An export is a name of the module."""

import posixpath
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.javascript.specifiers import DEFAULT, WHOLE
from probata.languages.javascript.walk import Walk, child, has_word, kind_of
from probata.languages.trees import NONE, children, text

_EXPORTED = lazy.pattern(r"""(?:module\.)?exports(?:\.([\w$]+)|\[["']([\w$]+)["']\])?""")


def _word(node: Node | None) -> str:
    return text(node).strip("'\"")


def import_(walk: Walk, node: Node) -> Iterator[ir.Statement]:
    line = walk.line(node)
    for clause in children(node):
        source = _word(node.child_by_field_name("source") or clause.child_by_field_name("source"))
        whole = walk.imported(source, None, line)
        for part in children(clause) if clause.type.startswith("import_") else ():
            if part.type == "identifier":
                is_require = clause.type == "import_require_clause"
                yield _import(walk, text(part), whole if is_require else walk.imported(source, DEFAULT, line))
            elif part.type == "namespace_import":
                yield from (_import(walk, text(name), whole) for name in children(part))
            for specifier in children(part) if part.type == "named_imports" else ():
                name = _word(specifier.child_by_field_name("name"))
                alias = text(specifier.child_by_field_name("alias")) or name
                yield _import(walk, alias, walk.imported(source, name, line))


def _import(walk: Walk, name: str, imported: ir.Import) -> ir.Statement:
    walk.declare(name)
    return walk.assigned(walk.written(name, imported.line), imported, imported.line)


def export(walk: Walk, node: Node) -> None:
    """One that declares nothing."""
    line, source = walk.line(node), _word(node.child_by_field_name("source"))
    parts = [part for part in children(node) if part.type != "decorator"]
    if has_word(node, "=") and parts:
        walk.last += commonjs(walk, WHOLE, walk.named(parts[0], default_name(walk)), line)
    elif value := child(node, "value"):
        walk.last += exported(
            walk, DEFAULT, walk.named(value, default_name(walk), walk.read(DEFAULT, line)), line
        )
        walk.free.discard(DEFAULT)
    elif source and has_word(node, "*"):
        walk.wildcards.append(walk.imported(source, None, line))
    for part in parts:
        for name in children(part) if part.type == "namespace_export" else ():
            walk.last += exported(walk, _word(name), walk.imported(source, None, line), line)
        for specifier in children(part) if part.type == "export_clause" else ():
            own = _word(specifier.child_by_field_name("name"))
            meant = walk.imported(source, own, line) if source else walk.read(own, line)
            walk.last += exported(walk, _word(specifier.child_by_field_name("alias")) or own, meant, line)


def default_name(walk: Walk) -> str:
    """What importers are likeliest to call an export that has no name."""
    return posixpath.basename(walk.path).partition(".")[0] or DEFAULT


def exported(walk: Walk, name: str, value: ir.Expr, line: int) -> list[ir.Expr]:
    walk.exports.setdefault(name, []).append(value)
    if isinstance(value, ir.Name) and value.name == name and walk.blocks.find(name):
        return []
    walk.aliases.add(name)
    if not walk.at_top:
        walk.scope.globals.add(name)
        return [ir.Assign((ir.Global(name, line),), value, line)]
    walk.scope.bound[name] += 1
    return [walk.assigned(ir.Name(name, line), value, line)]


def export_named_by(walk: Walk, target: Node) -> str | None:
    """The export that assigning to this makes, if any: `WHOLE` for `module.exports` itself."""
    if kind_of(target) == "identifier" and not walk.is_global(target, "exports"):
        return None
    found = _EXPORTED.fullmatch(text(target))
    if found is None or walk.blocks.find(found[0].partition(".")[0].partition("[")[0]):
        return None
    return found[1] or found[2] or WHOLE


def exports_object(walk: Walk, line: int) -> ir.Expr:
    return walk.blocks.read(WHOLE, line, walk.scope) if WHOLE in walk.exports else walk.itself(line)


def commonjs(walk: Walk, name: str, value: ir.Expr, line: int) -> Sequence[ir.Expr]:
    if value == NONE or value == walk.itself(line):
        return []  # Compilers announce each export so, before they define it.
    if name != WHOLE and WHOLE in walk.exports:
        return [walk.assigned(ir.Field(exports_object(walk, line), name, line), value, line)]
    if name == WHOLE and (items := _listed(value)) is not None:
        steps: list[ir.Expr] = []
        for item in items:
            if isinstance(item.value, ir.Import) and item.key is None:
                walk.wildcards.append(item.value)
            elif isinstance(item.key, ir.Const):
                steps += exported(walk, str(item.key.value), item.value, line)
        return steps
    return exported(walk, name, value, line)


def _listed(value: ir.Expr) -> tuple[ir.Item, ...] | None:
    """The members of an object that only lists exports."""
    match value:
        case ir.Op(operator="object", operands=(ir.Container(items=items),)) if items and all(
            isinstance(item.key, ir.Const) or (item.key is None and isinstance(item.value, ir.Import))
            for item in items
        ):
            return items
    return None
