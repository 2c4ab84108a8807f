"""Lowers classes, whether written with `class` or as a function with a prototype."""

from collections.abc import Sequence

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import FunctionKind
from probata.languages.javascript.annotations import annotation
from probata.languages.javascript.functions import decorator, decorators_of, function
from probata.languages.javascript.lowering import Lowering, Member
from probata.languages.javascript.names import fresh_name, reserve_scope
from probata.languages.javascript.nodes import FUNCTIONS, bare, child, has_word, kind_of
from probata.languages.javascript.patterns import key_of
from probata.languages.trees import children, last_name, text

_PROTOCOL = {"constructor": ir.CONSTRUCTOR, "toString": ir.TO_TEXT}
_WRITES_A_FIELD = lazy.pattern(rb"\bthis\.[\w$]+\s*=[^=]")
_MEMBER = lazy.pattern(r"([\w$]+)(\.prototype)?(?:\.([\w$]+))?")
_INHERITS = lazy.pattern(r"(?:[\w$]+\.)?inherits\(\s*([\w$]+)\s*,")
_CREATES = lazy.pattern(r"Object\.create\(\s*[\w$.]+\.prototype\b")


def class_(lowering: Lowering, node: Node, name: str) -> ir.Expr:
    heritage = [part for part in children(node) if part.type == "class_heritage"]
    named = [part.child_by_field_name("value") or part for clause in heritage for part in children(clause)]
    bases = tuple(lowering.expr(base) for base in named if base.type != "implements_clause")
    decorators = decorators_of(lowering, node)
    scope = reserve_scope(lowering, name, FunctionKind.CLASS, node)
    with lowering.inside(scope):
        lowering.this, pending = ir.Unknown(), []
        scope.body += decorators
        fields: list[ir.Item] = []
        for member in children(node.child_by_field_name("body")):
            if member.type == "decorator":
                pending.append(decorator(lowering, member))
            else:
                fields += _member(lowering, member, [*pending, *decorators_of(lowering, member)])
                pending = []
        if fields:
            scope.bound[ir.DECORATED_FIELDS] += 1
            listed = ir.Container(ir.Form.MAP, tuple(fields), scope.line)
            scope.body.append(ir.Assign((ir.Name(ir.DECORATED_FIELDS, scope.line),), listed, scope.line))
    return lowering.add_class(scope, bases)


def _member(lowering: Lowering, node: Node, decorators: list[ir.Expr]) -> list[ir.Item]:
    """Adds it to the class. It gives a decorated field's name, with its decorators."""
    scope, line = lowering.scope, lowering.line(node)
    if node.type == "class_static_block":
        scope.body += lowering.block(node.child_by_field_name("body"))
    if not node.type.endswith("_definition"):
        return []
    key = key_of(lowering, node.child_by_field_name("name") or node.child_by_field_name("property"))
    name = str(key.value) if isinstance(key, ir.Const) else fresh_name(lowering, "<computed>")
    value = node if node.type == "method_definition" else child(node, "value")
    if value and value.type in FUNCTIONS:
        _method(lowering, name, value, node, decorators, is_static=has_word(node, "static"))
        return []
    initial = lowering.expr(value) if value else None
    declared = annotation(lowering, node.child_by_field_name("type"))
    if isinstance(initial, ir.Call) and last_name(initial) == "inject" and initial.arguments:
        declared, initial = declared or initial.arguments[0].value, None
    if declared and not has_word(node, "static"):
        scope.declared[name] = declared
    if initial:
        scope.bound[name] += 1
        scope.body.append(ir.Assign((ir.Name(name, line),), initial, line))
    return [ir.Item(ir.Op("either", tuple(decorators), line), ir.Const(name))] if decorators else []


def _method(
    lowering: Lowering,
    name: str,
    node: Node,
    written: Node,
    decorators: Sequence[ir.Expr] = (),
    *,
    is_static: bool,
) -> None:
    scope, line = lowering.scope, lowering.line(node)
    plain = FunctionKind.GETTER if has_word(written, "get") else FunctionKind.METHOD
    closure = function(lowering, node, name, FunctionKind.CLASS_METHOD if is_static else plain)
    is_hidden = any(
        part.type == "accessibility_modifier" and text(part) != "public" for part in written.children
    )
    lowering.private_methods.update([closure.function] if is_hidden or name.startswith(("_", "#")) else [])
    name = f"{name}=" if has_word(written, "set") else _PROTOCOL.get(name, name)
    scope.definitions[name] = closure
    if decorators:
        value: ir.Expr = closure
        for one in reversed(decorators):
            value = ir.Op("decorate", (one, value), getattr(one, "line", line))
        scope.bound[name] += 1
        scope.decorated.add(name)
        scope.body.append(ir.Assign((ir.Name(name, line),), value, line))


def prototypes(statements: Sequence[Node]) -> dict[str, list[Member]]:
    """By a function's name, the members that these statements give it."""
    found: dict[str, list[Member]] = {}
    for statement in statements:
        if statement.type != "expression_statement" or not (inner := children(statement)):
            continue
        node = inner[0]
        if node.type == "call_expression" and (heir := _INHERITS.match(text(node)[:100])):
            base = children(node.child_by_field_name("arguments"))[1:2]
            found.setdefault(heir[1], []).extend(Member(None, one, False, statement) for one in base)
        elif node.type == "assignment_expression":
            place, value = _MEMBER.fullmatch(text(node.child_by_field_name("left"))), child(node, "right")
            if place and value and (place[2] or (place[3] and value.type in FUNCTIONS)):
                found.setdefault(place[1], []).extend(_assigned(place[3], value, not place[2], statement))
    return found


def _assigned(name: str | None, value: Node, is_static: bool, statement: Node) -> list[Member]:
    if name:
        return [] if name == "constructor" else [Member(name, value, is_static, statement)]
    if _CREATES.match(text(value)):
        prototype = bare(children(value.child_by_field_name("arguments"))[0])
        return [Member(None, child(prototype, "object") or prototype, False, statement)]
    pairs = [(child(pair, "key") or child(pair, "name"), pair) for pair in children(value)]
    return [
        Member(text(key).strip("'\""), child(pair, "value") or pair, False, statement)
        for key, pair in pairs
        if value.type == "object" and key and text(key) != "constructor"
    ]


def is_constructor(name: str, node: Node, members: Sequence[Member]) -> bool:
    if kind_of(node) not in ("function_declaration", "function_expression"):
        return False
    is_capitalised = name[:1].isupper() and _WRITES_A_FIELD.search(node.text or b"") is not None
    return is_capitalised or any(not member.is_static for member in members)


def from_function(lowering: Lowering, name: str, node: Node, members: Sequence[Member]) -> ir.ClassValue:
    bases = tuple(lowering.expr(member.value) for member in members if member.name is None)
    scope = reserve_scope(lowering, name, FunctionKind.CLASS, node)
    with lowering.inside(scope):
        lowering.this = ir.Unknown()
        _method(lowering, "constructor", node, node, is_static=False)
        for member_name, value, is_static, _ in members:
            if member_name and value.type in FUNCTIONS:
                _method(lowering, member_name, value, value, is_static=is_static)
            elif member_name:
                line = lowering.line(value)
                scope.bound[member_name] += 1
                scope.body.append(ir.Assign((ir.Name(member_name, line),), lowering.expr(value), line))
    return lowering.add_class(scope, bases)
