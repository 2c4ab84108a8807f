"""Harmless edits within one file. Each leaves alone whatever it cannot be sure of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from random import Random

from tree_sitter import Node

from probata.evaluation.mutants.syntax import Source, Splice, enclosing, parts

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_BOUND_TO_ITS_FRAME = (
    r"\b(yield|super|arguments|locals|func_get_args|func_num_args|__FUNCTION__|__METHOD__|recover)\b"
)


def new_name(random: Random) -> str:
    """A word with no meaning, and too long to be anyone's already."""
    return "".join(random.choices(_SYLLABLES, k=5))


def renamed_variables(source: Source, random: Random) -> Iterator[Splice]:
    """Gives the local variables of every function new names."""
    grammar = source.grammar
    for function in source.nodes(grammar.functions):
        text = source.text(function)
        if enclosing(function, grammar.functions) or (
            grammar.reflection and re.search(grammar.reflection, text)
        ):
            continue
        uses = defaultdict(list)
        for node in source.nodes([grammar.variable], function):
            uses[source.text(node)].append(node)
        for name, nodes in uses.items():
            # The name may also stand in a string or a shorthand, which the parser does not call a variable.
            mentions = re.findall(rf"(?<![\w$])(?<![\w)\]]\.){re.escape(name)}(?![\w$])", text)
            variables = [node for node in nodes if _is_a_variable(source, node)]
            if name != "_" and 0 < len(mentions) == len(variables) and _is_local(source, variables):
                fresh = ("$" if source.language == "php" else "") + new_name(random)
                yield from (Splice(*node.byte_range, fresh) for node in variables)


def reordered_functions(source: Source, random: Random) -> Iterator[Splice]:
    """Reverses each run of neighbouring functions."""
    functions = source.nodes(source.grammar.functions)
    owners = {it.parent for it in map(_declaration, functions) if it.parent and not _is_nested(source, it)}
    movable = {_declaration(function) for function in functions if _is_movable(source, function)}
    for owner in owners:
        for can_move, neighbours in groupby(parts(owner), movable.__contains__):
            run = list(neighbours)
            if can_move and len(run) > 1:
                for node, other in zip(run, reversed(run), strict=True):
                    yield Splice(*_with_comments(node), source.between(*_with_comments(other)))


def extracted_helper(source: Source, random: Random) -> Iterator[Splice]:
    """Moves the body of one function into a new one, which it then calls."""
    functions = source.nodes(source.grammar.functions)
    random.shuffle(functions)
    for function in functions:
        name, body = (function.child_by_field_name(field) for field in ("name", "body"))
        names = _parameter_names(source, function)
        if not name or not body or names is None or _is_nested(source, function):
            continue
        if source.text(name).startswith("__") or re.search(_BOUND_TO_ITS_FRAME, source.text(function)):
            continue
        helper = new_name(random)
        if forwarding := _forwarding(source, function, helper, names):
            head, call = forwarding
            end = _declaration(function).end_byte
            line = source.between(source.data.rfind(b"\n", 0, name.start_byte) + 1, name.start_byte)
            indent = line[: len(line) - len(line.lstrip())]
            moved = f"{head}{helper}{source.between(name.end_byte, function.end_byte)}"
            if source.language != "python":
                call = f"{{\n{indent}    {call}\n{indent}}}"
            yield Splice(body.start_byte, end, f"{call}\n\n{indent}{moved}")
            return


def _is_a_variable(source: Source, node: Node) -> bool:
    parent = node.parent
    assert parent is not None
    field = parent.field_name_for_child(parent.children.index(node))
    return {parent.type, f"{parent.type}.{field}"}.isdisjoint(source.grammar.not_variables)


def _is_local(source: Source, uses: list[Node]) -> bool:
    """The first use declares it, without reading an outer namesake, and the others are in that block."""
    first, *later = uses
    declaration = enclosing(first, list(source.grammar.declarations))
    if declaration is None or (block := enclosing(declaration, source.grammar.blocks)) is None:
        return False
    target = declaration.child_by_field_name(source.grammar.declarations[declaration.type])
    if target is None or first not in (parts(target) if target.type == "expression_list" else [target]):
        return False
    # The variable of an `if` or a `for` ends with that statement.
    statement = declaration
    while statement.parent and statement.parent != block:
        statement = statement.parent
    scope = statement if statement.type.startswith(("if", "for")) or "switch" in statement.type else block
    return all(declaration.end_byte <= node.start_byte < scope.end_byte for node in later)


def _declaration(function: Node) -> Node:
    """With the `export` before it."""
    return function.parent if function.parent and function.parent.type == "export_statement" else function


def _with_comments(node: Node) -> tuple[int, int]:
    """Its bytes, from the comments on the lines just above it. A framework may read those."""
    first = node
    while (
        (above := first.prev_sibling) and above.is_extra and above.end_point.row == first.start_point.row - 1
    ):
        if above.prev_sibling and above.prev_sibling.end_point.row == above.start_point.row:
            break
        first = above
    return first.start_byte, node.end_byte


def _is_nested(source: Source, node: Node) -> bool:
    kinds = (*source.grammar.functions, "arrow_function", "function_expression", "anonymous_function")
    return enclosing(node, kinds) is not None


def _is_movable(source: Source, function: Node) -> bool:
    """Not a route that is matched in order, Go's `init`, or one that a neighbour's signature may need."""
    name = source.text(function.child_by_field_name("name"))
    siblings = parts(_declaration(function).parent)
    if name == "init" or any(
        it.type in ("decorator", "function_signature", "method_signature") for it in siblings
    ):
        return False
    if source.language == "python":
        signature = source.text(function.child_by_field_name("parameters"))
        defined = [source.text(it.child_by_field_name("name")) for it in siblings if it.type == function.type]
        defaults = " ".join(re.findall(r"[=(]\s*(\w+)", signature[1:]))
        return defined.count(name) == 1 and set(defaults.split()).isdisjoint(defined)
    return not source.nodes(source.grammar.decorators, function) or source.language == "java"


def _parameter_names(source: Source, function: Node) -> list[str] | None:
    """None unless each is a plain name, which can be passed on as it is."""
    names: list[str] = []
    for parameter in parts(function.child_by_field_name("parameters")):
        text = source.text(parameter)
        found = parameter.children_by_field_name("name") or parameter.children_by_field_name("pattern")
        if not found:
            first = parameter.child_by_field_name("left") or [*parts(parameter), parameter][0]
            found = [] if source.language == "go" else [first]
        if not found or "..." in text or text.startswith(("*", "{", "[")):
            return None
        if any(node.type != source.grammar.variable or source.text(node) == "_" for node in found):
            return None
        names += map(source.text, found)
    return names


def _forwarding(source: Source, function: Node, helper: str, names: list[str]) -> tuple[str, str] | None:
    """What stands before the helper's name, and the statement that calls it."""

    def field(name: str) -> str:
        return source.text(function.child_by_field_name(name))

    name = function.child_by_field_name("name")
    assert name is not None
    head = source.between(function.start_byte, name.start_byte)
    call = f"{helper}({', '.join(names)})"
    is_static = bool(re.search(r"\bstatic\b", head))
    private = "private static " if is_static else "private "
    match source.language, function.type:
        case "python", _:
            if enclosing(function, ["class_definition"]):
                if names[:1] != ["self"]:
                    return None
                call = f"self.{helper}({', '.join(names[1:])})"
            return head, f"return await {call}" if head.startswith("async") else f"return {call}"
        case "javascript", "function_declaration" if not re.search(r"\bthis\b", source.text(function)):
            return head, f"return {call};"
        case "go", _ if not field("type_parameters"):
            if receiver := field("receiver"):
                if not (own := re.match(r"\(([a-zA-Z]\w*) ", receiver)):
                    return None
                call = f"{own[1]}.{call}"
            return head, f"return {call}" if field("result") else call
        case "java", _:
            generic = field("type_parameters") and f"{field('type_parameters')} "
            return f"{private}{generic}{field('type')} ", f"{call};" if field(
                "type"
            ) == "void" else f"return {call};"
        case "php", _ if "&" not in head:
            if function.type == "method_declaration":
                head, call = f"{private}function ", f"self::{call}" if is_static else f"$this->{call}"
            return head, f"{call};" if field("return_type") in ("void", "never") else f"return {call};"
    return None
