"""The calls by which an application sets up what holds for its other files: policies, routes and services."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from probata.core import lazy
from probata.languages.csharp.constants import Constant, constant_at
from probata.languages.csharp.parsing import LAMBDAS, first_of_type, identifier, parts, value_of
from probata.languages.csharp.types import Type, written_type

_SETTING = lazy.pattern(
    rb"\.\s*(AddPolicy|Map(?:Area)?(?:Controller|Http)?Route|MapHub|Add(?:Controllers|Mvc|RazorPages)\w*"
    rb"|(?:AllowAnonymousTo|Authorize)(?:Area)?(?:Page|Folder)|RequireAuthorization|(?:Set)?FallbackPolicy|Filters"
    rb"|SuppressModelStateInvalidFilter|(?:Try)?Add(?:Keyed)?(?:Scoped|Transient|Singleton|HttpClient))\s*[<(=.]"
)
_NAMES = ("identifier", "generic_name", "member_access_expression")
_CALLS = ("invocation_expression", "object_creation_expression")
_NODES = 400
"""Of one setting, that are searched for the calls inside it."""


class Setting(NamedTuple):
    name: str
    line: int
    types: tuple[Type, ...] = ()
    arguments: tuple[Constant, ...] = ()
    inner: tuple["Setting", ...] = ()
    """The calls in what it is given, with those that make objects."""
    follows: tuple[str, ...] = ()
    """The calls before it in its chain."""


def settings_in(root: Node) -> Iterator[Setting]:
    for found in _SETTING.finditer(root.text or b""):
        start = root.start_byte + found.start(1)
        node = root.descendant_for_byte_range(start, start + 1)
        while node and node.type in _NAMES:
            node = node.parent
        if node and node.type in ("invocation_expression", "assignment_expression"):
            given = node.child_by_field_name("arguments") or node.child_by_field_name("right")
            yield setting_at(node)._replace(
                name=found[1].decode(), inner=tuple(calls_in(given)), follows=tuple(_links_before(node))
            )


def calls_in(root: Node | None) -> Iterator[Setting]:
    pending = [root] if root else []
    for node in pending:
        pending += parts(node) if len(pending) < _NODES else ()
        if node.type in _CALLS:
            yield setting_at(node)


def setting_at(call: Node) -> Setting:
    named = _named(call)
    given = (value_of(one) for one in parts(call.child_by_field_name("arguments")))
    return Setting(
        identifier(named),
        (named or call).start_point[0] + 1,
        tuple(map(written_type, parts(first_of_type(named, "type_argument_list")))),
        tuple([constant_at(one) for one in given if one and one.type not in LAMBDAS]),
    )


def _named(call: Node) -> Node | None:
    callee = call.child_by_field_name("function") or call.child_by_field_name("type")
    return callee and (callee.child_by_field_name("name") or callee)


def _links_before(call: Node) -> Iterator[str]:
    for _ in range(_NODES):
        callee = call.child_by_field_name("function")
        earlier = callee and callee.child_by_field_name("expression")
        if earlier is None or earlier.type != "invocation_expression":
            return
        yield identifier(_named(call := earlier))
