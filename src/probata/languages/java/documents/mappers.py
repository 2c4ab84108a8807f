"""A MyBatis mapper implements the interface that it names. Its queries and splices are written."""

from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.languages.java import mybatis
from probata.languages.java.documents.project import Declared, Project
from probata.languages.java.documents.scripts import Script
from probata.languages.java.parsing import name_of
from probata.languages.trees import text
from probata.languages.xml_tree import Element


def scripts(roots: list[Element], project: Project) -> Iterator[Script | Skip]:
    shared = {f"{_namespace(root)}.{name}": one for root in roots for name, one in _fragments(root).items()}
    for root in roots:
        fragments = shared | _fragments(root)
        statements = [
            one
            for one in root.children
            if one.tag == "select" or (one.tag in mybatis.STATEMENTS and _splices(one, fragments))
        ]
        if statements:
            yield from _mapper(root, statements, fragments, project)


def _mapper(
    root: Element, statements: list[Element], fragments: dict[str, Element], project: Project
) -> Iterator[Script | Skip]:
    interface = project.find(_namespace(root), root.path)
    lineage = project.lineage(interface) if interface else []
    methods = {
        name_of(method): method for one in reversed(lineage) for method in project.written_methods(one)
    }
    spliced = [one for one in statements if _splices(one, fragments)]
    if unlinked := [one for one in spliced if one.attributes.get("id") not in methods]:
        reason = say("no interface has a method for the statement at line {line}", line=unlinked[0].line)
        yield Skip(root.path, reason, SkipKind.EXCLUDED)
    if interface is None:
        return
    script = Script(root.path)
    script.add(root.line, " ".join(_heading(interface, lineage)))
    for statement in statements:
        if method := methods.get(statement.attributes.get("id", "")):
            script.add(statement.line, f"public {_signature(method)} {{")
            read = statement if any(statement is one for one in spliced) else replace(statement, content=[])
            for line, code in mybatis.body_of(method, read, fragments):
                script.add(line, code)
            script.add(statement.end_line, "}")
    script.add(root.end_line, "}")
    yield script


def _heading(interface: Declared, lineage: list[Declared]) -> Iterator[str]:
    """The names in its methods' signatures must mean what they do in the interface's file."""
    yield f"package {interface.package};" if interface.package else ""
    for module in (one.module for one in reversed(lineage)):
        yield from (f"import {one.name}.*;" for one in module.wildcards if one.name)
        yield from (
            f"import {one.name};" for one in module.definitions.values() if isinstance(one, ir.Import)
        )
    yield f"class {interface.code.name}Xml implements {interface.code.name} {{"


def _signature(method: Node) -> str:
    parameters = method.child_by_field_name("parameters")
    written = (
        f"{text(one.child_by_field_name('type'))} {name_of(one)}" if name_of(one) else text(one)
        for one in (parameters.named_children if parameters else ())
        if not one.is_extra
    )
    return " ".join(
        f"{text(method.child_by_field_name('type'))} {name_of(method)}({', '.join(written)})".split()
    )


def _splices(statement: Element, fragments: dict[str, Element]) -> bool:
    pending, seen = [statement], set[str]()
    for element in pending:
        if "${" in element.text or "${" in element.attributes.get("value", ""):
            return True
        pending += element.children
        if (name := element.attributes.get("refid", "")) in fragments and name not in seen:
            seen.add(name)
            pending.append(fragments[name])
    return False


def _namespace(root: Element) -> str:
    return root.attributes.get("namespace", "").strip()


def _fragments(root: Element) -> dict[str, Element]:
    return {one.attributes.get("id", ""): one for one in root.all("sql")}
