"""The forms in which functions are compared: shingles of normalised tokens, and the exact code."""

from collections.abc import Iterator
from zlib import crc32

from msgspec import Struct, json

from probata.core import ir
from probata.core.traversal import walk

_NAME = "\x7f"
"""Starts the token of a variable."""
_GAP = ("", "")
"""Keeps a shingle within one statement, so that the statements' order does not matter."""
_PLACES = frozenset(("line", "end_line"))


def statements(block: ir.Block, module: ir.Module) -> Iterator[object]:
    """The simple statements and the heads of the compound ones, those of inner functions included."""
    for statement in block:
        if type(statement) is ir.If:
            for arm in statement.arms:
                yield "If", arm.test
                yield from statements(arm.body, module)
            yield from statements(statement.otherwise, module)
        elif type(statement) is ir.Loop:
            yield "Loop", statement.target, statement.subject
            yield from statements(statement.body + statement.otherwise, module)
        elif type(statement) is ir.Try:
            yield ("Try",)
            handled = (each for handler in statement.handlers for each in handler.body)
            yield from statements((*statement.body, *handled, *statement.otherwise, *statement.final), module)
        else:
            yield statement
            if type(value := getattr(statement, "value", None)) is ir.Closure:
                yield from statements(module.functions[value.function].body, module)


def nodes_of(part: object) -> Iterator[ir.Node]:
    """Of one that `statements` gave."""
    pieces = part if isinstance(part, tuple) else (part,)
    return (node for piece in pieces if isinstance(piece, ir.Node) for node in walk(piece))


class Shingler(dict[str, int]):
    """Turns statements into shingles, and remembers each token's number. A local's name is no part of it."""

    def __missing__(self, token: str) -> int:
        number = self[token] = 0 if token.startswith(_NAME) else crc32(token.encode(), 1)
        return number

    def shingles(self, parts: list[object], function: ir.Function) -> frozenset[int]:
        """A number for each run of three tokens: kinds of node, operators, members, outer names and text."""
        # The tokens are the strings of the IR's JSON, which C encodes and splits faster than Python walks.
        encoded = json.encode([(part, _GAP) for part in parts]).decode()
        if "\\" in encoded:
            encoded = encoded.replace("\\\\", "").replace('\\"', "")
        # A member's name stands for its node, and a variable's likewise.
        tokens = encoded.replace('"Field",', "").replace('"Name","', f'"{_NAME}').split('"')[1::2]
        outer = {_NAME + name: crc32(name.encode()) for name in function.mentions}
        for name in _variables(function):
            outer.pop(_NAME + name, None)
        numbers = list(map(outer.get, tokens, map(self.__getitem__, tokens)))
        # Unlike that of text, the hash of integers does not depend on the process.
        return frozenset(map(hash, zip(numbers, numbers[1:], numbers[2:], strict=False)))


def _variables(function: ir.Function) -> set[str]:
    """Its own. One may be named as a member is, as in `db.query(query)`."""
    names = {parameter.name for parameter in function.parameters}
    for node in walk(function.body):
        if isinstance(node, ir.Assign | ir.Loop):
            for target in node.targets if isinstance(node, ir.Assign) else (node.target,):
                parts = (
                    (item.value for item in target.items) if isinstance(target, ir.Container) else (target,)
                )
                names.update(part.name for part in parts if isinstance(part, ir.Name))
    return names.difference(function.captures)


def exact_form(module: ir.Module, function: ir.Function) -> object:
    """Equal for functions that differ only in their own names, their layout and their comments."""

    def form(node: object) -> object:
        if type(node) is ir.Closure:
            return exact_form(module, module.functions[node.function])
        if type(node) is ir.ClassValue:
            return exact_form(module, module.functions[module.classes[node.index].body])
        if isinstance(node, Struct):
            fields = (getattr(node, name) for name in node.__struct_fields__ if name not in _PLACES)
            return type(node), *map(form, fields)
        # With its type, since 1, 1.0 and True are equal.
        return tuple(map(form, node)) if isinstance(node, tuple) else (type(node), node)

    return form((function.parameters, function.body))
