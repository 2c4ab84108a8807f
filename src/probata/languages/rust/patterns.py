"""Lowers a pattern to the tests that it makes of a value, and the variables that it binds.

`Some(x)` and `Ok(x)` are `x` itself, and `None` and `Err(_)` are both nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from tree_sitter import Node

from probata.core import ir
from probata.core.marks import SPECIAL
from probata.languages.rust.lowering import Lowering
from probata.languages.rust.names import declare, identifier, members, path_value, resolved, segments
from probata.languages.rust.parsing import string
from probata.languages.trees import NONE, children, text

_TRANSPARENT = ("ref_pattern", "reference_pattern", "mut_pattern", "match_pattern")


@dataclass
class Match:
    tests: list[ir.Expr] = field(default_factory=list)
    bound: dict[str, ir.Expr] = field(default_factory=dict)

    def test(self, line: int) -> ir.Expr:
        return connected("and", self.tests, line)

    def bindings(self, lowering: Lowering, line: int) -> list[ir.Assign]:
        """Declares its variables in the innermost block."""
        return [
            ir.Assign((ir.Name(declare(lowering, name), line),), value, line)
            for name, value in self.bound.items()
        ]


def connected(sign: str, tests: list[ir.Expr], line: int) -> ir.Expr:
    return ir.Op(sign, tuple(tests), line) if tests[1:] else tests[0] if tests else ir.Const(True)


def is_absent(subject: ir.Expr, line: int) -> ir.Expr:
    return ir.Op("==", (subject, NONE), line)


def negated(test: ir.Expr, line: int) -> ir.Expr:
    is_negative = isinstance(test, ir.Op) and test.operator == "not"
    return test.operands[0] if isinstance(test, ir.Op) and is_negative else ir.Op("not", (test,), line)


def among(subject: ir.Expr, holds_for: Callable[[str], bool], line: int) -> ir.Expr:
    """A test of one character, by the special ones for which it holds."""
    return ir.Op("is among", (subject, ir.Const("".join(sorted(filter(holds_for, SPECIAL))))), line)


def equals_path(lowering: Lowering, subject: ir.Expr, node: Node) -> ir.Expr:
    """The catalog may say what it shows of a value to be one of the standard library's variants."""
    path, line = segments(node), lowering.line(node)
    if path[-1] == "None":
        return is_absent(subject, line)
    if (
        path[1:]
        and path[-2][:1].isupper()
        and not path[-1].isupper()
        and resolved(lowering, path)[0] == "std"
    ):
        return _is_variant(lowering, subject, node)
    return ir.Op("==", (subject, path_value(lowering, path, line)), line)


def _is_variant(lowering: Lowering, subject: ir.Expr, node: Node) -> ir.Expr:
    line = lowering.line(node)
    test = members(lowering, path_value(lowering, segments(node), line), ("<is>",), line)
    return ir.Call(test, (ir.Argument(subject),), line, line)


def matched(lowering: Lowering, pattern: Node | None, subject: ir.Expr) -> Match:
    """`subject` may be read many times."""
    match = Match()
    _add(lowering, match, pattern, subject)
    return match


def _add(lowering: Lowering, match: Match, node: Node | None, subject: ir.Expr) -> None:
    if node is None or not node.is_named or lowering.is_beyond_depth(node):
        return
    lowering.depth += 1
    _PATTERNS.get(node.type, _literal)(lowering, match, node, subject)
    lowering.depth -= 1


def _parts(node: Node) -> list[Node]:
    """Its patterns, `_` among them."""
    inner = (one for one in node.children if (one.is_named and not one.is_extra) or one.type == "_")
    return [one for one in inner if one.type != "mutable_specifier"]


def _inner(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    _add(lowering, match, next(iter(_parts(node)), None), subject)


def _name(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    if node.type == "identifier" and not identifier(node)[:1].isupper():
        match.bound[identifier(node)] = subject
    else:
        match.tests.append(equals_path(lowering, subject, node))


def _captured(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    for part in _parts(node):
        _add(lowering, match, part, subject)


def _literal(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    line = lowering.line(node)
    if node.type == "boolean_literal":
        match.tests.append(subject if text(node) == "true" else negated(subject, line))
    elif holds_for := _characters(node):
        match.tests.append(among(subject, holds_for, line))
    elif node.type.endswith("_literal"):
        match.tests.append(ir.Op("==", (subject, lowering.expr(node)), line))
    elif node.type != "remaining_field_pattern":
        match.tests.append(ir.Unknown())


def _characters(node: Node) -> Callable[[str], bool] | None:
    """Of `'a'` or `'a'..='z'`."""
    ends = children(node) if node.type == "range_pattern" else [node, node]
    if [one.type for one in ends] != ["char_literal"] * 2:
        return None
    low, high = (string(text(one)) for one in ends)
    return lambda character: low <= character <= high


def _either(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    options, pending, line = list[Node](), [node], lowering.line(node)
    while pending:
        if (one := pending.pop()).type == "or_pattern":
            pending += reversed(_parts(one))
        else:
            options.append(one)
    if len(ranges := list(filter(None, map(_characters, options)))) == len(options):
        match.tests.append(among(subject, lambda character: any(one(character) for one in ranges), line))
    elif all(one.type == "string_literal" for one in options):
        listed = tuple([ir.Item(lowering.expr(one)) for one in options])
        match.tests.append(ir.Op("in", (subject, ir.Container(ir.Form.LIST, listed, line)), line))
    else:
        ways = [matched(lowering, one, subject) for one in options]
        match.tests.append(connected("or", [way.test(line) for way in ways], line))
        for name in ways[0].bound:
            values = dict.fromkeys(way.bound[name] for way in ways if name in way.bound)
            match.bound[name] = connected("either", list(values), line)


def _sequence(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    parts, line = _parts(node), lowering.line(node)
    if node.type == "slice_pattern":
        match.tests.append(ir.Unknown())  # Of its length.
    elif len(parts) == 1 and not any(one.type == "," for one in node.children):
        _add(lowering, match, parts[0], subject)
        return
    listed = subject.items if isinstance(subject, ir.Container) and len(subject.items) == len(parts) else ()
    shift = 0
    for position, part in enumerate(parts):
        if text(part).endswith(".."):
            shift = len(parts)
            _add(lowering, match, part, subject)
        else:
            element = (
                listed[position].value if listed else ir.Index(subject, ir.Const(position - shift), line)
            )
            _add(lowering, match, part, element)


def _payload(lowering: Lowering, subject: ir.Expr, kind: Node, name: str) -> ir.Expr:
    line = lowering.line(kind)
    lowering.scope.members.add(name)
    return ir.Op("payload", (subject, path_value(lowering, segments(kind), line), ir.Const(name)), line)


def _tuple_struct(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    kind, *parts = _parts(node)
    name, line = segments(kind)[-1], lowering.line(node)
    if name in ("Some", "Ok"):
        if [one.type for one in parts] != ["boolean_literal"]:
            match.tests.append(negated(is_absent(subject, line), line))
        _add(lowering, match, next(iter(parts), None), subject)
    elif name == "Err":
        inner = matched(lowering, next(iter(parts), None), ir.Unknown())
        match.tests += [is_absent(subject, line), *[ir.Unknown()] * bool(inner.tests)]
        match.bound |= inner.bound
    else:
        match.tests.append(_is_variant(lowering, subject, kind))
        for position, part in enumerate(parts):
            _add(lowering, match, part, _payload(lowering, subject, kind, str(position)))


def _struct(lowering: Lowering, match: Match, node: Node, subject: ir.Expr) -> None:
    kind, *parts = _parts(node)
    match.tests.append(_is_variant(lowering, subject, kind))
    for part in (one for one in parts if one.type == "field_pattern"):
        name = identifier(part.child_by_field_name("name"))
        value = _payload(lowering, subject, kind, name)
        if inner := part.child_by_field_name("pattern"):
            _add(lowering, match, inner, value)
        else:
            match.bound[name] = value


_PATTERNS: dict[str, Callable[[Lowering, Match, Node, ir.Expr], None]] = {
    **dict.fromkeys(_TRANSPARENT, _inner),
    **dict.fromkeys(("identifier", "scoped_identifier"), _name),
    **dict.fromkeys(("tuple_pattern", "slice_pattern"), _sequence),
    "captured_pattern": _captured,
    "or_pattern": _either,
    "tuple_struct_pattern": _tuple_struct,
    "struct_pattern": _struct,
}
