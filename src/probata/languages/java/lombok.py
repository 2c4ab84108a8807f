"""Writes the builder that Lombok would, as Java that is then lowered with the class."""

from collections.abc import Iterator

from tree_sitter import Node

from probata.languages.java.parsing import (
    annotations,
    element_of,
    has_modifier,
    members_in,
    name_of,
    simple_names,
)
from probata.languages.trees import children, text


def generated(node: Node, members: list[Node]) -> list[Node]:
    """They stand on the line of the class's name. A builder that the class writes itself is left as it is."""
    mark = next((one for one in annotations(node) if "Builder" in simple_names([one])), None)
    if mark is None or f"{name_of(node)}Builder" in map(name_of, members):
        return []
    fields = {name_of(one): _type_of(one) for one in children(node.child_by_field_name("parameters"))}
    for member in members:
        if member.type == "field_declaration" and not has_modifier(member, "static"):
            declarators = member.children_by_field_name("declarator")
            fields |= dict.fromkeys(map(name_of, declarators), _type_of(member))
    return members_in(" ".join(_builder(node, mark, fields)), node.child_by_field_name("name") or node)


def _builder(node: Node, mark: Node, fields: dict[str, str]) -> Iterator[str]:
    built, builder, prefix = name_of(node), f"{name_of(node)}Builder", element_of(mark, "setterPrefix")
    start = element_of(mark, "builderMethodName") or "builder"
    yield f"public static {builder} {start}() {{ return new {builder}(); }}"
    yield f"public {builder} toBuilder() {{ {builder} copy = new {builder}();"
    yield from (f"copy.{name}$ = {name};" for name in fields)
    yield f"return copy; }} public static class {builder} {{"
    for name, kind in fields.items():
        setter = prefix + name[:1].upper() + name[1:] if prefix else name
        yield f"public {builder} {setter}({kind} value) {{ this.{name}$ = value; return this; }}"
    yield f"public {built} {element_of(mark, 'buildMethodName') or 'build'}() {{"
    if node.type == "record_declaration":
        yield f"return new {built}({', '.join(f'this.{name}$' for name in fields)}); }} }}"
    else:
        yield f"{built} made = new {built}();"
        yield from (f"made.{name} = this.{name}$;" for name in fields)
        yield "return made; } }"


def _type_of(declaration: Node) -> str:
    return " ".join(text(declaration.child_by_field_name("type")).split())
