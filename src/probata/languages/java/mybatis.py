"""Writes a MyBatis statement as the body of its method. Each `${}` is a call on its own line."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from tree_sitter import Node

from probata.core import lazy, limits
from probata.core.errors import UnparsableError
from probata.languages.java.parsing import annotations, element_of, members_in, name_of, simple_names
from probata.languages.java.types import UNTYPED, JavaType, parse_type
from probata.languages.trees import children, compact, text
from probata.languages.xml_tree import Element, Text, read_xml

STATEMENTS = ("select", "insert", "update", "delete")
_RUNNER = "org.apache.ibatis.MappedStatement"
_HOLE = lazy.pattern(r"([#$])\{([^{}]*)\}")
_QUOTED = r"""'[^']*'|"[^"]*\""""
_PATH = lazy.pattern(rf"{_QUOTED}|(?<![\w.@])([A-Za-z_]\w*(?:\.\w+\b(?!\())*)")
_IS_CONSTANT = lazy.pattern(rf"\s*([\w.]+)\s*(?:==|\seq\s)\s*({_QUOTED})(?:\.toString\(\))?\s*")
_AFTER = 80
_WHOLE = ("_parameter", "list", "collection", "array")


class _Term(NamedTuple):
    code: str
    type: JavaType = UNTYPED
    is_typed: bool = True
    """Its class is known, and so its getters are."""
    depth: int = 0
    """How many properties and elements lead to it from a parameter."""


def annotated_body(method: Node) -> Node | None:
    """Of a method whose annotation holds a query or a `${}`, or names the method that writes one."""
    for mark in annotations(method):
        kind = simple_names([mark]).pop().lower()
        sql = element_of(mark, between=" ").strip() if kind in STATEMENTS else ""
        if "${" in sql or (sql and kind == "select"):
            code = " ".join(piece for _, piece in body_of(method, _statement(kind, sql), {}))
        elif kind.removesuffix("provider") in STATEMENTS and (
            provider := re.search(r"([\w.]+)\.class", compact(mark))
        ):
            given = ", ".join(map(name_of, children(method.child_by_field_name("parameters"))))
            written = f"new {provider[1]}().{element_of(mark, 'method') or name_of(method)}({given})"
            code = f"{_RUNNER}.splice({written}); return {_RUNNER}.{kind.removesuffix('provider')}();"
        else:
            continue
        return members_in(f"void $() {{ {code} }}", mark)[0].child_by_field_name("body")
    return None


def inherited(superclass: list[Node], members: list[Node]) -> list[Node]:
    """The mapper that a class has from MyBatis-Plus's `ServiceImpl<Mapper, Record>`."""
    found = re.match(r"ServiceImpl\s*<\s*(\w+)\s*,", text(superclass[0])) if superclass else None
    if found is None or any("baseMapper" in text(one.child_by_field_name("declarator")) for one in members):
        return []
    getter = f"{found[1]} getBaseMapper() {{ return baseMapper; }}"
    return members_in(f"{found[1]} baseMapper; {getter}", superclass[0])


def is_statement(body: Node | None) -> bool:
    """Whether it is a body that was written here."""
    return any(text(last).startswith(f"return {_RUNNER}.") for last in children(body)[-1:])


def _statement(kind: str, sql: str) -> Element:
    statement = Element(kind, "", 0, content=[Text(sql, 0)])
    with suppress(UnparsableError):
        statement.content = read_xml("", sql).content if sql.startswith("<script>") else statement.content
    return statement


def body_of(method: Node, statement: Element, fragments: Mapping[str, Element]) -> Iterator[tuple[int, str]]:
    """Pieces of code, each with its line. `fragments` are the `<sql>` elements, by name."""
    writer = _Writer(method, statement.path, fragments)
    yield from writer.walk(statement, statement.line, {})
    yield statement.line, f"return {_RUNNER}.{statement.tag}();"


class _Writer:
    def __init__(self, method: Node, path: str, fragments: Mapping[str, Element]) -> None:
        self._path, self._fragments, self._sql = path, fragments, ""
        self._depth = self._visited = 0
        self._names: dict[str, _Term] = {}
        self._only: _Term | None = None
        """A lone parameter with no `@Param`. Any name stands for it, or for its property."""
        parameters = children(method.child_by_field_name("parameters"))
        for position, parameter in enumerate(parameters):
            term = _Term(name_of(parameter), parse_type(text(parameter.child_by_field_name("type"))))
            marks = [mark for mark in annotations(parameter) if "Param" in simple_names([mark])]
            called = (term.code, f"arg{position}", f"param{position + 1}", *map(element_of, marks))
            if marks or parameters[1:]:
                self._names |= dict.fromkeys(called, term)
            else:
                self._only = term
                self._names = dict.fromkeys(_WHOLE, term)

    def walk(self, element: Element, line: int, properties: dict[str, str]) -> Iterator[tuple[int, str]]:
        """`line` is the last that was seen in the statement's own file."""
        for part in element.content:
            line = part.line if element.path == self._path else line
            if isinstance(part, Text):
                yield from self._text(part.text, line, properties)
            elif (
                visited := self._visited + 1
            ) < limits.TEMPLATE_NODES and self._depth < limits.TEMPLATE_DEPTH:
                self._visited, self._depth = visited, self._depth + 1
                yield from self._element(part, line, properties)
                self._depth -= 1

    def _element(self, element: Element, line: int, properties: dict[str, str]) -> Iterator[tuple[int, str]]:
        said = element.attributes
        if element.tag == "include":
            given = {
                one.attributes.get("name", ""): one.attributes.get("value", "")
                for one in element.all("property")
            }
            if fragment := self._fragments.get(said.get("refid", "")):
                yield from self.walk(fragment, line, properties | given)
        elif element.tag == "bind":
            self._names[said.get("name", "")] = _Term(self._value(said.get("value", "")), is_typed=False)
        elif element.tag == "foreach":
            yield line, self._loop(said)
            yield from self.walk(element, line, properties)
            yield line, "}"
        elif test := self._test(said.get("test", "")):
            yield line, f"if ({test}) {{"
            yield from self.walk(element, line, properties)
            yield line, "}"
        else:
            yield from self.walk(element, line, properties)

    def _loop(self, said: dict[str, str]) -> str:
        """Its head. Over a mapping, the index is a key."""
        path, _, view = re.sub(r"\.(\w+)\(\)$", r" \1", said.get("collection", "").strip()).partition(" ")
        listed, item = self._term(path), f"${self._visited}"
        is_a_map = listed.type.simple.endswith("Map") or bool(view)
        kind = UNTYPED if view == "keySet" else JavaType(listed.type.element)
        self._names[said.get("item", "")] = _Term(item, kind, bool(kind.name), listed.depth + 1)
        self._names[said.get("index", "")] = _Term(f"{item}key" if is_a_map else '""')
        elements = f"{listed.code}.keySet()" if view == "keySet" else listed.code + ".values()" * is_a_map
        over_keys = f"for (var {item}key : {listed.code}.keySet()) " * is_a_map
        return f"{over_keys}for ({kind.name or 'var'} {item} : {elements}) {{"

    def _text(self, sql: str, line: int, properties: dict[str, str]) -> Iterator[tuple[int, str]]:
        position = 0
        for hole in _HOLE.finditer(sql):
            self._sql += sql[position : hole.start()]
            position = hole.end()
            for source in _spliced(hole, properties):
                before = json.dumps(re.sub(r"\s+", " ", self._sql))
                after = json.dumps(re.split(r"[#$]", sql[position : position + _AFTER])[0])
                splice = "spliceFromDeep" if self._term(source).depth > limits.FIELD_DEPTH else "splice"
                yield line, f"{_RUNNER}.{splice}({before} + {self._value(source)} + {after});"
            self._sql += "?"
        self._sql += sql[position:]

    def _test(self, source: str) -> str:
        """What it shows of a value, which is only ever that it equals some constant."""
        choices = []
        for choice in re.split(r"\sor\s|\|\|", source):
            found = next(filter(None, map(_IS_CONSTANT.fullmatch, re.split(r"\sand\s|&&", choice))), None)
            if found is None or "(" in source.replace("()", ""):
                return ""
            choices.append(f"{self._term(found[1]).code}.equals({json.dumps(found[2][1:-1])})")
        return " || ".join(choices)

    def _value(self, source: str) -> str:
        """Of an OGNL expression. A static method in it is called as it is named."""
        paths = [path for path in _PATH.findall(source.rpartition("?")[2]) if path]
        terms = [self._term(path).code for path in paths] or ['""']
        if called := re.match(r"\s*@([\w.]+)@(\w+)\(", source):
            return f"{called[1]}.{called[2]}({', '.join(terms)})"
        return " + ".join(terms)

    def _term(self, path: str) -> _Term:
        first, *rest = re.findall(r"\b[A-Za-z_]\w*", path) or [""]
        term = self._names.get(first)
        if term is None and self._only:
            has_properties = self._only.type.class_name or self._only.type.simple.endswith(("Map", "Object"))
            term, rest = (
                self._only,
                [first, *rest] if has_properties and not self._only.type.is_number else rest,
            )
        if term is None:
            return _Term('""')
        for name in rest:
            if term.type.simple.endswith("Map"):
                term = _Term(f'{term.code}.get("{name}")', is_typed=False, depth=term.depth + 1)
            else:
                member = f"get{name[:1].upper()}{name[1:]}()" if term.is_typed else name
                term = _Term(f"{term.code}.{member}", is_typed=term.is_typed, depth=term.depth + 1)
        return term


def _spliced(hole: re.Match[str], properties: dict[str, str]) -> list[str]:
    """The expressions that it puts into the text. An include's property is written in first."""
    if hole[1] == "#":
        return []
    if (given := properties.get(hole[2].strip())) is None:
        return [hole[2].partition(",jdbcType")[0]]
    return [source for sign, source in _HOLE.findall(given) if sign == "$"]
