"""Lowers strings, symbols, regular expressions, lists and hashes."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from tree_sitter import Node

from probata.core import ir, lazy
from probata.core.ir import Form, Spread
from probata.languages.numbers import ANY_NUMBER, number_of
from probata.languages.ruby.lowering import ExpressionTable, Lowering, drop, parts_of
from probata.languages.ruby.names import call, kernel
from probata.languages.trees import NONE, children, text

REGEX = "(?#regex)"
"""Starts the text of a regular expression, after its flags."""

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "s": " ", "0": "\0", "e": "\x1b", "a": "\a", "\n": ""}
_CODE = lazy.pattern(r"\\(?:x([\da-fA-F]{1,2})|u\{?([\da-fA-F]{1,5})\}?)")
_REGEX_PIECE = lazy.pattern(r"(?s)\[:(\w+):\]|\\.|\[\^?|.")
_CLASSES = {
    "alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "digit": "0-9", "lower": "a-z", "upper": "A-Z",
    "xdigit": "0-9a-fA-F", "word": r"\w", "space": r"\s", "blank": r" \t", "cntrl": r"\x00-\x1f",
    "punct": r"!-/:-@\[-`{-~",
}  # fmt: skip


def text_of(expr: ir.Expr | None) -> str | None:
    return expr.value if isinstance(expr, ir.Const) and isinstance(expr.value, str) else None


def listed(values: Iterable[ir.Expr], line: int) -> ir.Container:
    return ir.Container(Form.TUPLE, tuple(map(ir.Item, values)), line)


def joined(parts: Iterable[ir.Expr], line: int) -> ir.Expr:
    merged: list[ir.Expr] = []
    for is_text, run in groupby(parts, lambda part: text_of(part) is not None):
        pieces = list(run)
        merged += [ir.Const("".join(text_of(one) or "" for one in pieces))] if is_text else pieces
    is_constant = len(merged) < 2 and all(text_of(one) is not None for one in merged)
    return next(iter(merged), ir.Const("")) if is_constant else ir.Concat(tuple(merged), line)


def _pieces(lowering: Lowering, node: Node, *, is_raw: bool = False) -> Iterator[ir.Expr]:
    is_single = (node.text or b"").startswith((b"'", b"%q"))
    for part in node.named_children:
        if part.type == "interpolation":
            statements = parts_of(part)
            lowering.run_all(statements[:-1], drop, part)
            yield lowering.expr(statements[-1]) if statements else ir.Const("")
        elif part.type == "escape_sequence" and not is_raw:
            yield ir.Const(_unescaped(text(part)))
        elif part.type != "heredoc_end" and not part.is_extra:
            yield ir.Const(re.sub(r"\\([\\'])", r"\1", text(part)) if is_single else text(part))


def _unescaped(sequence: str) -> str:
    if code := _CODE.fullmatch(sequence):
        return chr(int(code[1] or code[2], 16)).encode(errors="replace").decode()
    return _ESCAPES.get(sequence[1:], sequence[1:])


def _string(lowering: Lowering, node: Node) -> ir.Expr:
    return joined(_pieces(lowering, node), lowering.line(node))


def _symbol(lowering: Lowering, node: Node) -> ir.Expr:
    spelled, line = _string(lowering, node), lowering.line(node)
    return spelled if isinstance(spelled, ir.Const) else call(ir.Field(spelled, "to_sym", line), line=line)


def _chained(lowering: Lowering, node: Node) -> ir.Expr:
    return joined([one for part in children(node) for one in _pieces(lowering, part)], lowering.line(node))


def _command(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    return call(kernel("`", line), _string(lowering, node), line=line)


def _document(lowering: Lowering, node: Node) -> ir.Expr:
    body, line = lowering.documents.get(node.start_byte), lowering.line(node)
    parts = list(_pieces(lowering, body)) if body else []
    if parts and (first := text_of(parts[0])):
        parts[0] = ir.Const(first.lstrip())
    value = joined(parts, line)
    return call(kernel("`", line), value, line=line) if text(node).endswith("`") else value


def documents_in(root: Node) -> dict[int, Node]:
    """The text of a here document comes after the line that starts it."""
    found: dict[str, list[Node]] = {"heredoc_beginning": [], "heredoc_body": []}
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in found:
            found[node.type].append(node)
        pending += reversed(node.named_children)
    return {start.start_byte: body for start, body in zip(*found.values(), strict=False)}


def _regex(lowering: Lowering, node: Node) -> ir.Expr:
    line = lowering.line(node)
    source = joined(_pieces(lowering, node, is_raw=True), line)
    if (written := text_of(source)) is None:
        return call(ir.Import("Regexp", line), source, line=line)
    return ir.Const(_respelled(written, text(node.children[-1])))


def _respelled(source: str, options: str) -> str:
    """As the engine reads patterns. In Ruby, `^` and `$` always stand at the ends of any line."""
    flags = {"i": "i" in options, "x": "x" in options, "s": "m" in options, "m": False}
    pieces, depth = [], 0
    for found in _REGEX_PIECE.finditer(source):
        piece = found[0]
        if found[1]:
            piece = _CLASSES.get(found[1], r"\s\S")
        elif piece == r"\h":
            piece = _CLASSES["xdigit"] if depth else f"[{_CLASSES['xdigit']}]"
        elif piece[0] == "[":
            depth += 1
        elif piece == "]" and depth:
            depth -= 1
        elif piece in "^$" and not depth:
            flags["m"] = True
        pieces.append(piece)
    # With both ends of the text anchored, the anchors of lines between them let no more through.
    flags["m"] &= not (source.startswith(r"\A") and source.endswith((r"\z", r"\Z")) and "|" not in source)
    on = "".join(filter(flags.get, flags))
    return f"(?{on})" * bool(on) + REGEX + "".join(pieces)


def _array(lowering: Lowering, node: Node) -> ir.Expr:
    """A tuple, since Ruby's libraries read an array by position, as in `[sql, value]`."""
    line = lowering.line(node)
    pairs = [one for one in children(node) if one.type in ("pair", "hash_splat_argument")]
    items = [
        ir.Item(lowering.inner(one), spread=Spread.ELEMENTS)
        if one.type == "splat_argument"
        else ir.Item(lowering.expr(one))
        for one in children(node)
        if one.type not in ("pair", "hash_splat_argument")
    ]
    last = [ir.Item(mapping(lowering, pairs, line))] if pairs else []
    return ir.Container(Form.TUPLE, (*items, *last), line)


def mapping(lowering: Lowering, pairs: Iterable[Node], line: int) -> ir.Container:
    return ir.Container(Form.MAP, tuple([_entry(lowering, one) for one in pairs]), line)


def _entry(lowering: Lowering, pair: Node) -> ir.Item:
    if pair.type != "pair":
        return ir.Item(lowering.inner(pair), spread=Spread.ENTRIES)
    key, value = lowering.part(pair, "key"), pair.child_by_field_name("value")
    if value is None and (name := pair.child_by_field_name("key")):
        return ir.Item(lowering.handler_for("identifier")(lowering, name), key)  # `{name:}`
    return ir.Item(lowering.expr(value), key)


EXPRESSIONS: ExpressionTable = {
    **dict.fromkeys(("string", "bare_string", "bare_symbol"), _string),
    "delimited_symbol": _symbol,
    **dict.fromkeys(("array", "string_array", "symbol_array", "right_assignment_list"), _array),
    **dict.fromkeys(("argument_list", "exceptions"), _array),
    **dict.fromkeys(("simple_symbol", "character"), lambda _, node: ir.Const(text(node)[1:])),
    **dict.fromkeys(("integer", "float"), lambda _, node: number_of(text(node))),
    **dict.fromkeys(("rational", "complex"), lambda *_: ANY_NUMBER),
    "hash_key_symbol": lambda _, node: ir.Const(text(node)),
    "chained_string": _chained,
    "subshell": _command,
    "heredoc_beginning": _document,
    "regex": _regex,
    "hash": lambda lowering, node: mapping(lowering, children(node), lowering.line(node)),
    "nil": lambda *_: NONE,
    "true": lambda *_: ir.Const(True),
    "false": lambda *_: ir.Const(False),
}
