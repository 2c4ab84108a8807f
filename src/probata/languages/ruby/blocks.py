"""Runs a block where it is written, if that is what the call does with it.

So a `return` in it leaves the method, and a check in it holds for what follows.
"""

from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir
from probata.languages.ruby import functions, names
from probata.languages.ruby.assignments import target, targets
from probata.languages.ruby.literals import listed
from probata.languages.ruby.lowering import Lowering, Use, drop, into, parts_of
from probata.languages.ruby.messages import Message, send
from probata.languages.ruby.statements import once
from probata.languages.trees import NONE, last_name, text

_EACH = {
    **dict.fromkeys(("each", "each_pair", "reverse_each", "each_entry", "sort_by", "uniq"), ""),
    **dict.fromkeys(("reject", "reject!", "delete_if", "take_while", "drop_while", "with_index"), ""),
    "each_key": "keys", "each_value": "values", "each_line": "lines", "each_char": "chars",
    "find_each": "", "each_with_index": "", "each_with_object": "",
}  # fmt: skip
"""Those that give their elements back, each with the method that lists what it loops over."""
_MAPS = ("map", "collect", "flat_map", "filter_map", "map!", "collect!", "sum")
_ONCE = frozenset((
    "transaction", "with_lock", "synchronize", "silence", "with_locale", "class_eval", "instance_eval",
    "capture", "cache", "content_for", "content_tag", "timeout", "suppress", "unscoped",
))  # fmt: skip
_TESTS = frozenset(("select", "filter", "find", "detect", "find_all", "all?", "any?"))
_OPENS = {
    "open": ("File", "Tempfile", "Dir", "CSV", "URI", "Zip::File", "Zip::InputStream", "Zlib::GzipReader"),
    "open_buffer": ("Zip::File",),
    "new": ("Gem::Package::TarReader",),
    "start": ("Net::HTTP",),
}
"""Those that hand their block what they would give without one, each with its receivers."""
_KEPT = ("lambda", "proc", "new", "define_method", "define_singleton_method", "link_to")


class Block(NamedTuple):
    node: Node
    parameters: list[Node]
    implicit: str | None = None
    applied: Callable[[ir.Expr], ir.Expr] | None = None
    """What it does with its argument, where it is only a method's name."""

    @property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")


def run_in_place(lowering: Lowering, message: Message, block: Block, use: Use) -> bool:
    """False, with nothing done, for a block that must be handed to the call."""
    name, receiver = message.name, message.receiver
    if receiver and (name in _EACH or name in _MAPS):
        run = _loop
    elif receiver and name in ("tap", "then", "yield_self"):
        run = _with_the_receiver
    elif lowering.body.keeps_blocks or block.applied:
        return False
    elif name == "respond_to" and block.parameters:
        run = _formats
    elif receiver and name in _OPENS and last_name(receiver).lstrip(":") in _OPENS[name] and block.parameters:
        run = _with_the_result
    elif block.parameters or block.implicit or name in (*_KEPT, *_TESTS):
        return False
    else:
        run = _plain
    with lowering.body.variables.block():
        run(lowering, message, block, use)
    return True


def _variable(lowering: Lowering, block: Block, parameters: list[Node]) -> ir.Expr:
    line = lowering.line(block.node)
    if parameters[1:]:
        return targets(lowering, parameters, line, is_new=True)
    if parameters:
        return target(lowering, parameters[0], is_new=True)
    return (
        names.bind_local(lowering, block.implicit, line, is_new=True)
        if block.implicit
        else lowering.temporary(line)
    )


def _loop(lowering: Lowering, message: Message, block: Block, use: Use) -> None:
    name, line, parameters = message.name, message.line, block.parameters
    result = subject = message.receiver or NONE
    is_a_map = name in _MAPS
    if name == "with_index" and isinstance(subject, ir.Call) and isinstance(subject.callee, ir.Field):
        is_a_map, result = subject.callee.name in _MAPS, subject.callee.base
        subject = result
    if is_a_map:
        lowering.emit(ir.Assign((result := lowering.temporary(line),), listed((), line), line))
    elif use is not drop:
        result = subject = lowering.kept(subject, line)
    if "with_" in name and parameters[1:]:
        second, parameters = target(lowering, parameters[-1], is_new=True), parameters[:-1]
        lowering.emit(
            ir.Assign(
                (second,),
                next(iter(message.values), ir.Unknown()) if "object" in name else ir.Unknown(),
                line,
            )
        )
        result = second if "object" in name else result
    if lister := _EACH.get(name):
        subject = send(lowering, Message(subject, lister, (), line, line))
    if isinstance(each := _variable(lowering, block, parameters), ir.Container):
        subject = names.call(names.kernel("<entries>", line), subject, line=line)

    def collect(lowering: Lowering, value: ir.Expr, node: Node) -> None:
        lowering.emit(names.call(ir.Field(result, "push", line), value, line=lowering.line(node)))

    taker = collect if is_a_map else drop
    lowering.body.nexts.append(taker)
    with lowering.collecting() as body:
        if block.applied:
            taker(lowering, block.applied(each), block.node)
        else:
            lowering.run_all([block.body] if block.body else [], taker, block.node)
    lowering.body.nexts.pop()
    lowering.emit(ir.Loop(each, subject, tuple(body), (), line))
    if is_a_map and name.endswith("!") and isinstance(message.receiver, ir.Name | ir.Field):
        lowering.emit(ir.Assign((message.receiver,), result, line))
    if use is not drop:
        use(lowering, result, block.node)


def _with_the_receiver(lowering: Lowering, message: Message, block: Block, use: Use) -> None:
    it = _variable(lowering, block, block.parameters)
    lowering.emit(ir.Assign((it,), message.receiver or NONE, message.line))
    taker = drop if message.name == "tap" else use
    if block.applied:
        taker(lowering, block.applied(it), block.node)
    else:
        lowering.emit(*once(lowering, block.body, taker, block.node))
    if message.name == "tap":
        use(lowering, it, block.node)


def _with_the_result(lowering: Lowering, message: Message, block: Block, use: Use) -> None:
    opened = send(lowering, message)
    lowering.emit(ir.Assign((_variable(lowering, block, block.parameters[:1]),), opened, message.line))
    lowering.emit(*once(lowering, block.body, use, block.node))


def _plain(lowering: Lowering, message: Message, block: Block, use: Use) -> None:
    """One with no parameters. The call may give its value, or one of its own."""
    line = message.line
    if message.name == "loop" and message.receiver is None:
        lowering.body.nexts.append(drop)
        lowering.emit(ir.Loop(None, ir.Unknown(), lowering.block(block.body, drop, block.node), (), line))
        lowering.body.nexts.pop()
        return
    sent = send(lowering, message)
    if message.name in _ONCE:
        drop(lowering, sent, block.node)
        lowering.emit(*once(lowering, block.body, use, block.node))
        return
    result = lowering.temporary(line)
    taker = drop if use is drop else into(result)
    taker(lowering, sent, block.node)
    lowering.emit(ir.If((ir.Arm(ir.Unknown(), once(lowering, block.body, taker, block.node), line),)))
    use(lowering, result, block.node)


def _formats(lowering: Lowering, message: Message, block: Block, use: Use) -> None:
    """Of the formats that `respond_to` lists together, one is answered."""
    chooser = text(block.parameters[0])
    lowering.emit(ir.Assign((_variable(lowering, block, block.parameters),), ir.Unknown(), message.line))
    parts = parts_of(block.body)
    if not parts or not all(text(one.child_by_field_name("receiver")) == chooser for one in parts):
        lowering.emit(*once(lowering, block.body, drop, block.node))
        return
    arms = []
    for part in parts:
        inner = part.child_by_field_name("block")
        answer = once(lowering, functions.body_of(inner), drop, part) if inner else ()
        arms.append(ir.Arm(ir.Unknown(), answer, lowering.line(part)))
    lowering.emit(*([ir.If(tuple(arms[:-1]), arms[-1].body)] if arms[1:] else arms[0].body))
