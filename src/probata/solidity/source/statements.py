"""Lowers statements, and inline assembly to the same forms."""

from tree_sitter import Node

from probata.core.errors import UnparsableError
from probata.core.messages import say
from probata.languages.trees import children, text
from probata.solidity import limits
from probata.solidity.source.expressions import expression
from probata.solidity.source.model import Statement, Variable
from probata.solidity.source.terms import NOTHING, Term, term

YUL = "yul:"
"""Starts the name of whatever assembly calls."""

_YUL_OPERATORS = {"eq": "==", "lt": "<", "gt": ">", "mod": "%"}
_YUL_GLOBALS = {"caller": "msg.sender", "origin": "tx.origin", "callvalue": "msg.value"}


def variable(node: Node) -> Variable:
    words = {child.type for child in node.children}
    value = node.child_by_field_name("value")
    return Variable(
        text(node.child_by_field_name("name")),
        " ".join(text(node.child_by_field_name("type")).split()),
        node.start_point[0] + 1,
        expression(value) if value else None,
        is_constant=not words.isdisjoint(("constant", "immutable")),
        is_public=text(node.child_by_field_name("visibility")) == "public",
        location=next((word for word in ("storage", "memory", "calldata") if word in words), ""),
    )


def block(node: Node | None, depth: int = 0) -> tuple[Statement, ...]:
    return _all(children(node), depth)


def _all(nodes: list[Node], depth: int) -> tuple[Statement, ...]:
    return tuple(filter(None, (_statement(node, depth + 1) for node in nodes)))


def _statement(node: Node, depth: int) -> Statement | None:
    if depth > limits.NESTING:
        raise UnparsableError(say("nested too deeply"))
    if node.type == "statement" and children(node):
        node = children(node)[0]
    at = node.start_point[0] + 1, node.end_point[0] + 1
    inner, field = children(node), node.child_by_field_name
    bodies = node.children_by_field_name("body")
    match node.type:
        case "expression_statement" if inner:
            value = expression(inner[0])
            return Statement("revert", *at) if value.key == "na:throw" else Statement("do", *at, value)
        case "variable_declaration_statement" if inner:
            return Statement("declare", *at, expression(field("value")), declared=_declared(inner[0]))
        case "block_statement":
            is_unchecked = any(child.type == "unchecked" for child in inner)
            return Statement("unchecked" if is_unchecked else "block", *at, body=block(node, depth))
        case "if_statement":
            branches = [_all([body], depth) for body in bodies if body.is_named]
            first, second, *_ = (*branches, (), ())
            return Statement("if", *at, expression(field("condition")), first, second)
        case "for_statement" | "while_statement" | "do_while_statement":
            test = field("condition")
            test = next(iter(children(test)), None) if test and test.type != "expression" else test
            loop = Statement("loop", *at, expression(test), _all(bodies, depth))
            return Statement("block", *at, body=(*_all(node.children_by_field_name("initial"), depth), loop))
        case "try_statement":
            handlers = [one.child_by_field_name("body") for one in inner if one.type == "catch_clause"]
            caught = _all(list(filter(None, handlers)), depth)
            return Statement("try", *at, expression(field("attempt")), _all(bodies, depth), caught)
        case "return_statement":
            return Statement("return", *at, expression(inner[0]) if inner else NOTHING)
        case "revert_statement":
            return Statement("revert", *at)
        case "break_statement" | "continue_statement":
            return Statement("leave", *at)
        case "emit_statement":
            passed = tuple(expression(one) for one in inner if one.type == "call_argument")
            return Statement("do", *at, term("tuple", "", passed))
        case "assembly_statement" | "yul_block":
            return Statement("block", *at, body=block(node, depth))
    return _assembly(node, at, depth)


def _declared(node: Node) -> tuple[Variable | None, ...]:
    if node.type == "variable_declaration":
        return (variable(node),)
    places: list[Variable | None] = [None]
    for child in node.children:
        if child.type == ",":
            places.append(None)
        elif child.type in ("variable_declaration", "identifier"):
            places[-1] = variable(child) if child.child_count else Variable(text(child), "var")
    return tuple(places)


def _assembly(node: Node, at: tuple[int, int], depth: int) -> Statement | None:
    inner = children(node)
    blocks = [one for one in inner if one.type == "yul_block"]
    match node.type:
        case "yul_variable_declaration" if len(inner) > 1:
            return Statement("declare", *at, _yul(inner[-1], depth), declared=(Variable(text(inner[0]), ""),))
        case "yul_assignment" if len(inner) > 1:
            sides = (_yul(inner[0], depth), _yul(inner[-1], depth))
            return Statement("do", *at, term("assign", "=", sides, at[0]))
        case "yul_function_call":
            value = _yul(node, depth)
            return Statement("revert", *at) if value.called == f"{YUL}revert" else Statement("do", *at, value)
        case "yul_if_statement" if inner:
            return Statement("if", *at, _yul(inner[0], depth), _all(blocks, depth))
        case "yul_switch_statement" if inner:
            case = term("binary", "==", (_yul(inner[0], depth), term("name", "case")), at[0])
            return Statement("if", *at, case, _all(blocks[:1], depth), _all(blocks[1:], depth))
        case "yul_for_statement":
            return Statement("loop", *at, body=_all(blocks, depth))
    return None


def _yul(node: Node, depth: int) -> Term:
    if depth > limits.NESTING:
        raise UnparsableError(say("nested too deeply"))
    line = node.start_point[0] + 1
    if node.type != "yul_function_call" or not children(node):
        return term("number" if "number" in node.type else "name", text(node), (), line)
    callee, *rest = children(node)
    name, arguments = text(callee), tuple(_yul(one, depth + 1) for one in rest)
    if name in _YUL_GLOBALS:
        return term("global", _YUL_GLOBALS[name], (), line)
    if name in _YUL_OPERATORS and len(arguments) == 2:
        return term("binary", _YUL_OPERATORS[name], arguments, line)
    if name == "iszero" and arguments:
        return term("unary", "!", arguments[:1], line)
    return term("call", "", (term("name", YUL + name, (), line), *arguments), line)
