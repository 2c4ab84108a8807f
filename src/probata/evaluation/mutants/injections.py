"""Flaws of injection: a bound parameter is spliced into its query, or an escape is dropped."""

import re
from collections.abc import Iterator
from string import Template

from tree_sitter import Node

from probata.evaluation.mutants.syntax import (
    WORDS,
    Flaw,
    Source,
    Splice,
    arguments,
    enclosing,
    parts,
    says,
    unwrapped,
)

_SQL_INJECTION = 89
_OPENING = re.compile(r"""[a-zA-Z]*("{3}|'{3}|["'`])""")
_PLAIN_VALUE = re.compile(r"\$?[a-z_]\w*((\.|->)\w+(\(\))?)*")
_MAPPER_PARAMETER = re.compile(rb"#\{([\w.]+)(,\s*jdbcType=VARCHAR)?\}")


def dropped_escapes(source: Source) -> Iterator[Flaw]:
    for call in source.nodes(source.grammar.calls):
        name, given = source.called(call), arguments(call)
        cwe = next((cwe for cwe, pattern in WORDS.escapes.items() if says(pattern, name)), None)
        is_used = call.parent is not None and call.parent.type != "expression_statement"
        if cwe and is_used and given and not says(WORDS.not_markup, source.text(call).partition("(")[0]):
            value = unwrapped(given[0])
            if value.type not in (*source.grammar.strings, "keyword_argument"):
                text = source.text(value)
                is_whole = _PLAIN_VALUE.fullmatch(text) or value.type in source.grammar.calls
                yield Flaw(cwe, (Splice(*call.byte_range, text if is_whole else f"({text})"),))


def spliced_parameters(source: Source) -> Iterator[Flaw]:
    """The query is written in the call, or in a variable of the same function."""
    for call in source.nodes(source.grammar.calls):
        given = arguments(call)
        for position, argument in enumerate(given[:-1]):
            query = _literal(source, unwrapped(argument))
            if query and says(WORDS.sql, source.text(query)):
                yield from _spliced_into(source, query, given[position:])


def spliced_mapper_parameters(data: bytes) -> Iterator[Flaw]:
    """A Java application may keep its SQL in MyBatis's XML, where `#{x}` is bound and `${x}` is spliced."""
    is_handwritten = b"<mapper" in data and not says(WORDS.generated_mapper, data.decode(errors="replace"))
    for found in _MAPPER_PARAMETER.finditer(data) if is_handwritten else ():
        name = found[1].decode()
        if not says(WORDS.not_text, name):
            yield Flaw(_SQL_INJECTION, (Splice(*found.span(), f"'${{{name}}}'"),))


def _literal(source: Source, node: Node) -> Node | None:
    if node.type in source.grammar.strings:
        return node
    function = enclosing(node, source.grammar.functions) if node.type == source.grammar.variable else None
    name = source.text(node)
    if function is None or len(re.findall(rf"{re.escape(name)}\s*[:+.]?=", source.text(function))) != 1:
        return None
    for declaration in source.nodes(list(source.grammar.declarations), function):
        if (
            source.text(declaration.child_by_field_name(source.grammar.declarations[declaration.type]))
            == name
        ):
            value = parts(declaration)[-1]
            value = parts(value)[0] if value.type == "expression_list" else value
            return value if value.type in source.grammar.strings else None
    return None


def _spliced_into(source: Source, query: Node, given: list[Node]) -> Iterator[Flaw]:
    """`given` is the query's argument, and those after it."""
    text = source.text(query)
    marks = list(re.finditer(r"%s|\?" if source.language == "python" else r"\$(\d+)|\?(?!\?)", text))
    numbers = [int(mark[1]) if mark.lastindex else order for order, mark in enumerate(marks, 1)]
    count = max(numbers, default=0)
    listed = next((it for it in map(unwrapped, given[1:]) if it.type in source.grammar.lists), None)
    values = parts(listed) if listed else given[1:][-count:]
    opening = _OPENING.match(text)
    if not opening or len(values) != count or (source.language == "java" and len(opening[1]) > 1):
        return
    for number, value in enumerate(values, 1):
        name = source.text(value)
        if (
            not _PLAIN_VALUE.fullmatch(name)
            or says(WORDS.not_text, name)
            or not _is_known_at(source, name, query)
        ):
            continue
        quote = "\\'" if "'" in opening[1] else "'"
        joined = Template(source.grammar.splice).substitute(value=name)
        rewritten = text
        for mark, own in reversed(list(zip(marks, numbers, strict=True))):
            if own == number:
                new = f"{quote}{opening[1]}{joined}{opening[0]}{quote}"
            else:
                new = f"${own - 1}" if mark.lastindex and own > number else mark[0]
            rewritten = rewritten[: mark.start()] + new + rewritten[mark.end() :]
        if listed:
            others = ", ".join(source.text(other) for other in values if other != value)
            unbound = Splice(*listed.byte_range, f"[{others}]")
        else:
            unbound = Splice(given[given.index(value) - 1].end_byte, value.end_byte, "")
        yield Flaw(_SQL_INJECTION, (Splice(*query.byte_range, rewritten), unbound))


def _is_known_at(source: Source, value: str, query: Node) -> bool:
    """A query that is written early cannot use a variable that is declared after it."""
    function = enclosing(query, source.grammar.functions) or source.root
    variable = re.split(r"\.|->", value)[0]
    before = source.between(function.start_byte, query.start_byte)
    return variable.lstrip("$") == "this" or bool(re.search(rf"(?<!\w){re.escape(variable)}\b", before))
