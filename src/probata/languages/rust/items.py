"""Lowers Rust's items. Wherever one is written, it becomes a definition of its file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.languages.rust import classes
from probata.languages.rust.attributes import decorate
from probata.languages.rust.control import is_item
from probata.languages.rust.functions import function
from probata.languages.rust.lowering import Items, Lowering
from probata.languages.rust.macro_rules import macro_function
from probata.languages.rust.macros import parsed_from
from probata.languages.rust.names import MODULE, OWN, identifier, imported_by, resolved
from probata.languages.rust.parsing import Attributed, attributed, parse, string
from probata.languages.rust.types import generics_of, lower_type
from probata.languages.trees import children, text

_TYPES = ("struct_item", "union_item", "enum_item", "trait_item")
_NAMED = (*_TYPES, "function_item", "const_item", "static_item", "type_item")


def add_items(lowering: Lowering, nodes: list[Node]) -> None:
    """Those of a file or a block, which are all in sight whatever their order."""
    outer = lowering.scope, lowering.out, lowering.generics
    is_the_file = lowering.items.around is None
    lowering.scope, lowering.out, lowering.generics = lowering.top, lowering.top.body, {}
    items = [one for one in attributed(nodes) if is_the_file or is_item(one.node)]
    for step in (_declare, _export, _lower):
        _each(lowering, items, step)
    lowering.scope, lowering.out, lowering.generics = outer


def _each(lowering: Lowering, items: list[Attributed], step: Callable[[Lowering, Attributed], None]) -> None:
    """Also of those in inline modules and in macros, which come after the others."""
    for item in items:
        step(lowering, item)
    for node, _ in items:
        if not lowering.is_beyond_depth(node):
            with _opened(lowering, node) as inner:
                _each(lowering, list(attributed(inner)), step)


@contextmanager
def _opened(lowering: Lowering, node: Node) -> Iterator[list[Node]]:
    """The items inside one."""
    outer = lowering.items
    node = children(node)[0] if node.type == "expression_statement" and children(node) else node
    lowering.depth += 1
    if node.type == "mod_item" and (inline := outer.modules.get(_name_of(node))):
        lowering.items = inline
        yield children(node.child_by_field_name("body"))
    elif node.type == "macro_invocation":
        tree = node.children[-1]
        root = parse(text(tree)[1:-1].replace("static ref ", "static "))
        with parsed_from(lowering, tree):
            yield [] if root.has_error else children(root)
    else:
        yield []
    lowering.items = outer
    lowering.depth -= 1


def _name_of(node: Node) -> str:
    return identifier(node.child_by_field_name("name"))


def _declare(lowering: Lowering, item: Attributed) -> None:
    node, items, name = item.node, lowering.items, _name_of(item.node)
    if node.type == "use_declaration":
        items.uses |= {alias: path for alias, path in _imports(node) if alias not in ("*", "_")}
    elif node.type == "extern_crate_declaration":
        lowering.imports[name] = None
        if alias := identifier(node.child_by_field_name("alias")):
            items.uses[alias] = ("crate" if name == "self" else name,)
    elif node.type == "mod_item":
        _declare_module(lowering, item)
    elif node.type == "macro_definition":
        lowering.keys.add(f"{name}!")
    elif node.type in _NAMED and name not in items.own:
        key = name
        while key in lowering.keys or (items.around and key in lowering.modules[()].uses):
            key += "'"
        lowering.keys.add(key)
        items.own[name] = key
        if node.type in _TYPES:
            classes.declare(lowering, key, node)


def _imports(node: Node) -> Iterator[tuple[str, tuple[str, ...]]]:
    return imported_by(node.child_by_field_name("argument"))


def _declare_module(lowering: Lowering, item: Attributed) -> None:
    items, name, line = lowering.items, _name_of(item.node), lowering.line(item.node)
    path, named = (*items.module, name), item.attribute("path")
    if item.node.child_by_field_name("body"):
        items.modules[name] = lowering.modules.setdefault(path, Items(items, path))
        meaning = ir.Import("self", line)
    else:
        items.modules[name] = None
        lowering.imports[".".join(("self", *path))] = None
        meaning = ir.Import(string(text(named.child_by_field_name("value"))) if named else "", line)
    lowering.top.definitions.setdefault(MODULE + "::".join(path), meaning)


def _export(lowering: Lowering, item: Attributed) -> None:
    """Other files may reach what this one imports."""
    line = lowering.line(item.node)
    for alias, written in _imports(item.node) if item.node.type == "use_declaration" else ():
        path = resolved(lowering, written, passed=(alias,) * (written[:1] == (alias,))) if written else ()
        whole = ".".join(("self", *path[1:]) if path[:1] == (OWN,) else path)
        lowering.imports[whole] = None
        if alias == "*":
            lowering.wildcards += [ir.Import(whole, line)] * (whole not in ("self", ""))
        elif alias not in lowering.keys and lowering.items is lowering.modules[lowering.items.module]:
            lowering.top.definitions.setdefault(alias, ir.Import(whole, line))


def _lower(lowering: Lowering, item: Attributed) -> None:
    node, line = item.node, lowering.line(item.node)
    key = lowering.items.own.get(_name_of(node), "")
    if node.type == "function_item":
        scope = function(lowering, key, item)
        scope.public = text(node).startswith("pub ")
        _define(lowering, key, ir.Closure(scope.index), line)
        decorate(lowering, item, scope)
    elif node.type == "macro_definition":
        name = f"{_name_of(node)}!"
        lowering.top.definitions[name] = ir.Closure(macro_function(lowering, name, node).index)
    elif node.type in _TYPES and key in lowering.types_by_name:
        classes.fill(lowering, lowering.types_by_name[key], item)
    elif node.type == "impl_item":
        classes.implement(lowering, node)
    elif node.type in _NAMED:
        with generics_of(lowering, node):
            kind = lower_type(lowering, node.child_by_field_name("type"))
        value, declared = (kind, None) if node.type == "type_item" else (lowering.part(node, "value"), kind)
        lowering.top.bound[key] += 1
        lowering.emit(ir.Assign((ir.Name(key, line),), value or ir.Unknown(), line, declared))
    if lowering.items.module and key in lowering.top.definitions:
        qualified = "::".join((*lowering.items.module, _name_of(node)))
        lowering.top.definitions.setdefault(qualified, lowering.top.definitions[key])


def _define(lowering: Lowering, key: str, meaning: ir.Closure, line: int) -> None:
    """A function that is written once for each platform may be any of them."""
    if (first := lowering.top.definitions.setdefault(key, meaning)) is not meaning:
        earlier = ir.Name(key, line) if lowering.top.bound[key] else first
        lowering.top.bound[key] += 2
        lowering.emit(ir.Assign((ir.Name(key, line),), ir.Op("either", (earlier, meaning), line), line))
