"""Tells from a file's syntax where it goes down into an object, one computed key after another."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from probata.core import lazy
from probata.languages.javascript.nodes import FUNCTIONS, child
from probata.languages.trees import text

_WORD = lazy.pattern(r"[A-Za-z_$][\w$]*")
_ALONE = r"(?<![\w$.])"
_NEW_OBJECT = r"(?:[{\[]|new\b|Object\.(?:create|assign\(\{)|Array\.isArray\([\w$]+\)\s*\?\s*\[)"
_AT_A_KEY = r"\[[A-Za-z_$](?:[^\[\]]|\[[^\[\]]*\])*\]"
_STEP = lazy.pattern(rf"{_ALONE}([\w$]+)\s*=\s*\(?\1{_AT_A_KEY}")
_FOLDED_STEP = lazy.pattern(rf"\.reduce\(\s*(?:function\s*)?\(\s*([\w$]+)[^)]*\)(?s:.*?)\b\1{_AT_A_KEY}")
_SCREENS = lazy.pattern(r"__proto__|hasOwn|\bthrow\b.*(?i:proto|unsafe|illegal)")
_SECOND_WAY = lazy.pattern(r"""["'`|(](?:constructor|prototype)["'`|)]|Object\.prototype\s*[)|&;]""")
_ONLY_OBJECTS = lazy.pattern(r"""["']object["']|object Object|(?i:plain-?obj)|hasOwn""")
_ALSO_FUNCTIONS = lazy.pattern(r"""["']object["']\s*\|\|[^;|&]*["']function["']""")
_CALLS_BETWEEN = 3
"""Functions that a recursion may go through."""
_VARIABLES_BETWEEN = 3
"""As in `old = a[k]`, then `inner = old || {}`, then `merge(inner)`."""
_LONGEST_FUNCTION = 20_000
"""Bytes. A function's text is searched for each of its writes, and a longer one wraps a whole bundle."""


def _ancestors(node: Node) -> Iterator[Node]:
    while outer := node.parent:
        yield (node := outer)


def functions_around(node: Node) -> Iterator[Node]:
    for outer in _ancestors(node):
        if outer.end_byte - outer.start_byte > _LONGEST_FUNCTION:
            return
        if outer.type in FUNCTIONS:
            yield outer


def line_written(place: str, function: Node) -> int | None:
    """The row of the last write to it at a computed key. Those before it mostly make an empty object."""
    code = text(function)
    if f"{place}[" not in code:
        return None
    writes = list(re.finditer(rf"{_ALONE}{re.escape(place)}{_AT_A_KEY}\s*=(?!=)", code))
    return function.start_point[0] + code.count("\n", 0, writes[-1].start()) if writes else None


def is_written_nearby(place: str, node: Node) -> bool:
    function = next(functions_around(node), None)
    return function is not None and line_written(place, function) is not None


def _is_made_here(name: str, code: str) -> bool:
    """As a copy is, into which other objects are merged."""
    return bool(re.search(rf"\b(?:var|let|const)\s+{re.escape(name)}\b[^=;]*=\s*{_NEW_OBJECT}", code))


def _lists_its_keys(place: str, code: str) -> bool:
    """A walk over an object's own keys finds only what the object already holds."""
    listed = rf"(?:\bfor\s*\([\w$ ]+\bin\s+|\b(?:keys|entries)\(\s*){re.escape(place)}\s*\)"
    return bool(re.search(listed, code))


def _holder_of(member: Node, code: str) -> str | None:
    """The `a` of `a[k]`, or of a variable that is given it."""
    written = text(member)
    for _ in range(_VARIABLES_BETWEEN):
        if found := re.search(rf"{_ALONE}([\w$.]+){_AT_A_KEY}", written):
            return found[1]
        names = "|".join(map(re.escape, _WORD.findall(written)))
        written = " ".join(re.findall(rf"{_ALONE}(?:{names})\s*=(?!=)([^;,\n]*)", code))
    return None


def is_given_a_member(name: str, function: Node) -> bool:
    """Or another variable, which may hold one."""
    given = rf"{_ALONE}{re.escape(name)}\s*=(?!=)(?:[^;\n]*{_AT_A_KEY}|\s*[\w$]+\s*[;\n}}])"
    return bool(re.search(given, text(function)))


def is_folded(name: str, function: Node) -> bool:
    """Whether this is what a `reduce` carries along, and each turn hands on one of its members."""
    call = function.parent.parent if function.parent else None
    if call is None or not text(child(call, "function")).endswith(".reduce"):
        return False
    first = _WORD.search(text(function.child_by_field_name("parameters")))
    handed_on = rf"(?:\breturn\b|=>)[^;{{]*{_ALONE}{re.escape(name)}{_AT_A_KEY}"
    return first is not None and first[0] == name and bool(re.search(handed_on, text(function)))


def walks_unscreened(code: Node) -> bool:
    """Whether it follows a list of keys, with no sign of a check on them."""
    written = text(code)
    return bool(_STEP.search(written) or _FOLDED_STEP.search(written)) and not _SCREENS.search(written)


def _names_of(function: Node) -> Iterator[str]:
    yield text(function.child_by_field_name("name"))
    for holder in _ancestors(function):
        if holder.type not in ("variable_declarator", "assignment_expression", "pair"):
            break
        named = child(holder, "name") or child(holder, "left") or child(holder, "key")
        yield text(named).rpartition(".")[2]


class NestedKeys:
    def __init__(self, inside: Node) -> None:
        *_, self._root = inside, *_ancestors(inside)

    @cached_property
    def functions(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        pending = [self._root]
        for node in pending:
            pending += node.named_children
            for name in filter(None, _names_of(node)) if node.type in FUNCTIONS else ():
                found.setdefault(name, []).append(node)
        return found

    def line_merged(self, callee: str, member: Node) -> int | None:
        """The row where this argument's holder is written, if the call leads back there."""
        chain = list(functions_around(member))
        for position, function in enumerate(chain):
            code = text(function)
            holder = _holder_of(member, code)
            write = line_written(holder, function) if holder else None
            if holder is None or write is None:
                continue
            for outer in chain[position:]:
                if _is_made_here(holder, text(outer)) or _lists_its_keys(holder, text(outer)):
                    return None
                if self._leads_back(callee, outer):
                    return write
        return None

    def _leads_back(self, callee: str, function: Node) -> bool:
        """Whether calling the function of that name may run this one again."""
        own, names = set(_names_of(function)) - {""}, {callee}
        for _ in range(_CALLS_BETWEEN):
            if not own or own & names:
                break
            called = (node for name in names for node in self.functions.get(name, ()))
            names = {word for node in called for word in _WORD.findall(text(node))}
        return bool(own & names)

    def is_a_walker(self, callee: str) -> bool:
        return any(map(walks_unscreened, self.functions.get(callee, ())))

    @cached_property
    def overlooks_constructors(self) -> bool:
        """`constructor.prototype` leads where `__proto__` does, in a walk that goes on through a function."""
        written = text(self._root)
        if "__proto__" not in written or _SECOND_WAY.search(written):
            return False
        return bool(_ALSO_FUNCTIONS.search(written)) or not _ONLY_OBJECTS.search(written)
