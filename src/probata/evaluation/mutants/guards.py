"""Flaws of access: a check is removed, or a middleware is unwrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from probata.evaluation.mutants.syntax import (
    WORDS,
    Flaw,
    Source,
    Splice,
    arguments,
    last_word,
    parts,
    says,
    unwrapped,
)

_MISSING_AUTHORIZATION, _MISSING_AUTHENTICATION = 862, 306
_LONGEST_REFUSAL = 3
"""Statements. A longer branch does more than turn the request away."""


def removed_checks(source: Source) -> Iterator[Flaw]:
    """An `if` that refuses the request, or a call that throws unless it is allowed."""
    branches = (node for node in source.nodes(["if_statement"]) if _refuses(source, node))
    calls = (call.parent for call in source.nodes(source.grammar.calls) if _asserts(source, call))
    for node in (*branches, *calls):
        if node and _is_a_statement(source, node):
            yield Flaw(_MISSING_AUTHORIZATION, (source.removal(node),))


def unwrapped_middleware(source: Source) -> Iterator[Flaw]:
    """A decorator, a wrapper around a handler, or a middleware on a route or a router."""
    for decorator in source.nodes(source.grammar.decorators):
        if _is_middleware(source, decorator):
            yield Flaw(_MISSING_AUTHENTICATION, (source.removal(decorator),))
    for call in source.nodes(source.grammar.calls):
        for splice in _without_middleware(source, call):
            yield Flaw(_MISSING_AUTHENTICATION, (splice,))


def _refuses(source: Source, node: Node) -> bool:
    branch = node.child_by_field_name("consequence") or node.child_by_field_name("body")
    if (
        branch is None
        or node.child_by_field_name("alternative")
        or not says(WORDS.refusal, source.text(branch))
    ):
        return False
    statements = [branch]
    while len(statements) == 1 and statements[0].type in (*source.grammar.blocks, "block"):
        statements = parts(statements[0])
    if not 0 < len(statements) <= _LONGEST_REFUSAL or source.nodes(["if_statement"], branch):
        return False
    last = source.text(statements[-1])
    stops = re.match(r"(return|raise|throw)\b", last) or says(WORDS.abort, last_word(last.partition("(")[0]))
    return bool(stops) and not says(WORDS.failure, source.text(node.child_by_field_name("condition")))


def _asserts(source: Source, call: Node) -> bool:
    is_alone = call.parent is not None and call.parent.type == "expression_statement"
    return is_alone and says(WORDS.assertion, source.called(call))


def _is_a_statement(source: Source, node: Node) -> bool:
    """As opposed to the second half of an `else if`."""
    return node.parent is not None and node.parent.type in source.grammar.blocks


def _is_middleware(source: Source, node: Node) -> bool:
    """By its name, whether that is called, imported from somewhere, or written as a string."""
    name = re.match(r"""[@#\['"]*([\w.]+)(\(|[\]'":]|$)""", source.text(node))
    return bool(name and any(says(WORDS.middleware, word) for word in name[1].split(".")[-1:]))


def _without_middleware(source: Source, call: Node) -> Iterator[Splice]:
    name, given = source.called(call), arguments(call)
    if not given or call.parent is None:
        return
    if len(given) == 1 and says(WORDS.mounting, name) and _is_middleware(source, given[0]):
        receiver = call.child_by_field_name("object")
        if receiver and receiver.type in source.grammar.calls:
            yield Splice(receiver.end_byte, call.end_byte, "")
        elif call.parent.type == "expression_statement" and _is_a_statement(source, call.parent):
            yield source.removal(call.parent)
    elif says(WORDS.routing, name) and unwrapped(given[0]).type in source.grammar.strings:
        for middleware, following in pairwise(given[1:]):
            if _is_middleware(source, middleware):
                yield Splice(middleware.start_byte, following.start_byte, "")
    elif len(given) == 1 and says(WORDS.middleware, name) and _wraps_a_handler(source, call, given[0]):
        yield Splice(*call.byte_range, source.text(given[0]))


def _wraps_a_handler(source: Source, call: Node, inner: Node) -> bool:
    """It is handed to a call that mounts it, or it is a link in a chain of wrappers."""
    outer = call.parent.parent if call.parent else None
    if outer is None or outer.type not in source.grammar.calls or inner.type in source.grammar.strings:
        return False
    first = unwrapped(arguments(outer)[0]) if arguments(outer) else None
    is_routed = first is not None and first.type in source.grammar.strings
    return is_routed or (first == call and says(WORDS.handler, source.text(outer)))
