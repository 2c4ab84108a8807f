"""Sends a message to an object. Some of the core's methods are operators to the engine."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import ir, lazy
from probata.core.ir import Form, FunctionKind
from probata.languages.ruby import names
from probata.languages.ruby.literals import REGEX, text_of
from probata.languages.ruby.lowering import Lowering
from probata.languages.ruby.operators import appended, match
from probata.languages.trees import NONE

_KERNEL = frozenset((
    "Array", "BigDecimal", "Float", "Hash", "Integer", "Pathname", "String", "URI", "abort", "eval", "exec",
    "exit", "format", "gets", "load", "open", "p", "pp", "print", "printf", "puts", "rand", "require",
    "require_relative", "sleep", "spawn", "sprintf", "system", "warn",
))  # fmt: skip
_WITHOUT_ARGUMENTS = ("abort", "exit", "gets", "rand")
_IN_PLACE = frozenset((
    "capitalize", "chomp", "compact", "deep_merge", "downcase", "except", "flatten", "gsub", "lstrip",
    "merge", "reverse_merge", "rstrip", "squeeze", "squish", "strip", "sub", "tr", "uniq", "upcase",
))  # fmt: skip
_SENDS = ("send", "public_send", "__send__", "try", "try!")
_JOBS = ("perform_later", "perform_now", "perform_async", "perform_inline")
_LATER_JOBS = ("perform_in", "perform_at")
_RUNS_A_PROGRAM = (
    "system",
    "spawn",
    "exec",
    "popen",
    "capture2",
    "capture2e",
    "capture3",
    "popen2",
    "popen2e",
    "popen3",
)
_ANY_SLASH = lazy.pattern(r"\(\?#regex\)(?:\\?/|\[\\*/\\*\])\+?")
_STATUSES = {"unauthorized": 401, "forbidden": 403}

_TESTS: dict[tuple[str, int], Callable[..., tuple[bool, str, tuple[ir.Expr, ...]]]] = {
    ("nil?", 0): lambda it: (True, "==", (it, NONE)),
    ("blank?", 0): lambda it: (True, "not", (it,)),
    ("present?", 0): lambda it: (False, "not", (it,)),
    ("eql?", 1): lambda it, other: (True, "==", (it, other)),
    ("equal?", 1): lambda it, other: (True, "==", (it, other)),
    ("include?", 1): lambda it, other: (True, "in", (other, it)),
    ("member?", 1): lambda it, other: (True, "in", (other, it)),
    ("exclude?", 1): lambda it, other: (False, "in", (other, it)),
    ("in?", 1): lambda it, other: (True, "in", (it, other)),
}
"""By name and number of arguments: whether it is the operation or its negation, the sign, the operands."""


class Message(NamedTuple):
    receiver: ir.Expr | None
    """None where it is not written."""
    name: str
    arguments: tuple[ir.Argument, ...]
    line: int
    end_line: int

    def to(self, callee: ir.Expr) -> ir.Call:
        may_read = not self.arguments and isinstance(callee, ir.Field)
        return ir.Call(callee, self.arguments, self.line, self.end_line, may_read=may_read)

    @property
    def values(self) -> list[ir.Expr]:
        return [one.value for one in self.arguments if not (one.keyword or one.spread)]


def send(lowering: Lowering, message: Message) -> ir.Expr:
    message = _with_plain_options(lowering, message)
    receiver, name, arguments, line, _ = message
    if receiver is None:
        return _without_receiver(lowering, message)
    if name in _SENDS and message.values and (named := text_of(arguments[0].value)):
        return send(lowering, message._replace(name=named, arguments=arguments[1:]))
    if name == "expect" and len(arguments) == 1 and (key := arguments[0].keyword):
        required = names.call(names.method(lowering, receiver, "require", line), ir.Const(key), line=line)
        return names.call(names.method(lowering, required, "permit", line), arguments[0].value, line=line)
    if name.startswith(("authenticate", "authorize")) and name.endswith(
        "!"
    ):  # It stands alone, as it throws.
        lowering.emit(message.to(names.method(lowering, receiver, name, line)))
        return ir.Unknown()
    if idiom := _idiom(lowering, message, receiver):
        return idiom
    if name == "new":
        return replace(message.to(receiver), may_read=False)
    if name in (*_JOBS, *_LATER_JOBS):
        return _performed(lowering, message, receiver)
    if name.removesuffix("!") in _IN_PLACE and name[-1] == "!" and (place := _place(lowering, receiver)):
        return ir.Assign((place,), message.to(names.method(lowering, receiver, name[:-1], line)), line)
    sent = message.to(names.method(lowering, receiver, name, line))
    return match(lowering, sent) if name == "match" else sent


def _idiom(lowering: Lowering, message: Message, receiver: ir.Expr) -> ir.Expr | None:
    name, line, values = message.name, message.line, message.values
    if len(values) != len(message.arguments):
        return None
    if test := _TESTS.get((name, len(values))):
        holds, sign, operands = test(receiver, *values)
        return ir.Op(sign, operands, line) if holds else ir.Op("not", (ir.Op(sign, operands, line),), line)
    match name, values:
        case (("freeze" | "presence" | "itself"), []):
            return receiver
        case "class", []:
            return ir.Op("class of", (receiver,), line)
        case "presence_in", [allowed]:
            kept = lowering.kept(receiver, line)
            return ir.Choice(ir.Op("in", (kept, allowed), line), kept, NONE, line)
        case "concat", [more] if isinstance(receiver, ir.Name | ir.Field):
            return appended(lowering, receiver, more, line)
        case "tr", [ir.Const(value=str(characters)), ir.Const(value=str(new))] if len(new) < 2:
            return _without(lowering, message, characters, new)
        case "delete", [ir.Const(value=str(characters))] if _is_a_set_of_characters(characters):
            return _without(lowering, message, characters, "")
        case "split", [ir.Const(value=str(pattern))] if _ANY_SLASH.fullmatch(pattern):
            return send(lowering, message._replace(arguments=(ir.Argument(ir.Const("/")),)))
        case "accessible_by", [_, *_]:
            return _confined(lowering, receiver, line)
        case "dig", [_, *_]:
            for key in values:
                receiver = ir.Index(receiver, key, line)
            return receiver
    return None


def _is_a_set_of_characters(written: str) -> bool:
    """And not the key of a hash."""
    return written.startswith("^") or not any(map(str.isalnum, written))


def _without(lowering: Lowering, message: Message, characters: str, new: str) -> ir.Expr:
    listed = characters.replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]")
    given = (ir.Argument(ir.Const(f"{REGEX}[{listed}]")), ir.Argument(ir.Const(new)))
    return send(lowering, message._replace(name="gsub", arguments=given))


def _confined(lowering: Lowering, records: ir.Expr, line: int) -> ir.Expr:
    """A policy's scope is a query by the user."""
    user = send(lowering, Message(None, "current_user", (), line, line))
    return ir.Call(names.method(lowering, records, "where", line), (ir.Argument(user, "user"),), line, line)


def _of_a_framework(lowering: Lowering, message: Message, itself: ir.Expr) -> ir.Expr | None:
    """The helpers that are more than a call."""
    line, has_a_block = message.line, any(one.keyword == names.BLOCK for one in message.arguments)
    match message.name, message.values:
        case "policy_scope", [records]:
            return _confined(lowering, records, line)
        case "authorize", [record, *_]:  # Pundit's throws, or gives the record back.
            kept = record if isinstance(record, ir.Field) else lowering.kept(record, line)
            checking = message._replace(arguments=(ir.Argument(kept), *message.arguments[1:]))
            lowering.emit(checking.to(names.method(lowering, itself, message.name, line)))
            return kept
        case "link_to", [_, *others]:
            given, at = list(message.arguments), int(bool(others) and not has_a_block)
            given[at] = replace(given[at], value=_as_a_link(lowering, itself, given[at].value, line))
            return message._replace(arguments=tuple(given)).to(
                names.method(lowering, itself, "link_to", line)
            )
    return None


def _as_a_link(lowering: Lowering, itself: ir.Expr, address: ir.Expr, line: int) -> ir.Expr:
    if isinstance(address, ir.Const | ir.Container):
        return address
    escaped = names.call(names.method(lowering, itself, "<address>", line), address, line=line)
    return names.call(names.method(lowering, itself, "<link>", line), escaped, line=line)


def _without_receiver(lowering: Lowering, message: Message) -> ir.Expr:
    _, name, arguments, line, _ = message
    if name in ("raise", "fail") and name not in lowering.own_methods:
        error, *given = [one.value for one in arguments] or [NONE]
        lowering.emit(ir.Throw(names.call(error, *given, line=line) if given else error))
        return NONE
    if name == "block_given?":
        return ir.Unknown()
    if name in ("require", "require_relative") and arguments and (library := text_of(arguments[0].value)):
        lowering.imports[library] = None
    is_kernels = name in _KERNEL and (bool(arguments) or name in _WITHOUT_ARGUMENTS)
    itself = names.itself(lowering, line)
    if itself is None or name in lowering.functions or (is_kernels and name not in lowering.own_methods):
        return message.to(names.function_named(lowering, name, line))
    if name == "new" and lowering.body.scope.kind is FunctionKind.METHOD:  # A controller's action.
        return message.to(names.method(lowering, itself, name, line))
    helper = None if name in lowering.own_methods else _of_a_framework(lowering, message, itself)
    return helper or send(lowering, message._replace(receiver=itself))


def _performed(lowering: Lowering, message: Message, job: ir.Expr) -> ir.Expr:
    """A queue makes the job, and hands it what it was given."""
    if isinstance(job, ir.Call) and isinstance(job.callee, ir.Field) and job.callee.name == "set":
        job = job.callee.base
    given = message._replace(arguments=message.arguments[message.name in _LATER_JOBS :])
    work = given.to(names.method(lowering, names.call(job, line=message.line), "perform", message.line))
    return work if message.name == "perform_now" else ir.Choice(ir.Unknown(), work, NONE, message.line)


def _place(lowering: Lowering, receiver: ir.Expr) -> ir.Expr | None:
    if isinstance(receiver, ir.Name) and names.is_local(lowering, name := receiver.name.partition("'")[0]):
        return names.bind_local(lowering, name, receiver.line)
    return receiver if isinstance(receiver, ir.Field | ir.Index) else None


def _with_plain_options(lowering: Lowering, message: Message) -> Message:
    """A status is its number, and the environment that comes before a command is a keyword."""
    given = list(message.arguments)
    for at, one in enumerate(given):
        is_a_status = one.keyword == "status" or (message.name == "head" and not at)
        if is_a_status and (status := _STATUSES.get(text_of(one.value) or "")):
            given[at] = replace(one, value=ir.Const(status))
    if message.name in _RUNS_A_PROGRAM and given[1:] and _is_a_hash(lowering, given[0].value):
        given = [*given[1:], ir.Argument(given[0].value, "env")]
    return message._replace(arguments=tuple(given))


def _is_a_hash(lowering: Lowering, value: ir.Expr) -> bool:
    if isinstance(value, ir.Name):
        return value.name in lowering.body.hashes
    return isinstance(value, ir.Container) and value.form is Form.MAP
