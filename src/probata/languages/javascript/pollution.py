"""Finds the writes that a chosen key could send into a prototype: `a[k]` is one when `k` is `__proto__`.

Each becomes a call of `<pollute>` with the key that reached the object, if input also chooses the key
that is written.
Whether the keys are input, and checked, is the engine's affair.
"""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.languages.blocks import Variable
from probata.languages.javascript import nested_keys
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import fresh_name, intrinsic, read_name, write_name
from probata.languages.javascript.nodes import bare, child, kind_of
from probata.languages.trees import NONE, children, last_name, text

_COUNTERS = frozenset(("i", "j", "idx", "index"))


def _read_at_a_key(value: ir.Expr) -> ir.Index | None:
    """Also `a[k] || {}` and `a[k] = {}`, which make the inner object where there is none."""
    match value:
        case ir.Index(key=key) if not isinstance(key, ir.Const):
            return value
        case ir.Op(operator="or", operands=options):
            return _read_at_a_key(options[0])
        case ir.Op(operator="last" | "and", operands=options):
            return _read_at_a_key(options[-1])
        case ir.Choice(then=one, otherwise=other):
            return _read_at_a_key(one) or _read_at_a_key(other)
        case ir.Assign(targets=(ir.Index(),), value=inner):
            return _read_at_a_key(inner)
    return None


def _is_plain(expr: ir.Expr) -> bool:
    """It can be evaluated twice."""
    match expr:
        case ir.Index(base=base, key=key):
            return _is_plain(base) and _is_plain(key)
        case ir.Field(base=base):
            return _is_plain(base)
        case ir.Op(operands=operands):
            return all(map(_is_plain, operands))
    return not isinstance(expr, ir.Call | ir.Assign | ir.Closure)


def _without_effects(key: ir.Expr) -> ir.Expr:
    """The key, without its effects: `keys.pop()` and `keys[i++]` are each one of the keys."""
    if _is_plain(key):
        return key
    inner = key.callee if isinstance(key, ir.Call) else key
    if isinstance(inner, ir.Field | ir.Index):
        return _without_effects(inner.base)
    return _without_effects(key.arguments[0].value) if isinstance(key, ir.Call) and key.arguments else NONE


def _key_in(lowering: Lowering, read: ir.Index, line: int) -> ir.Expr:
    return intrinsic(
        lowering, "key of", (_without_effects(read.key), read.base if _is_plain(read.base) else NONE), line
    )


def _pollutes(lowering: Lowering, reached_by: ir.Expr, written: ir.Expr, line: int) -> ir.Expr:
    return intrinsic(
        lowering, "pollute", (intrinsic(lowering, "key before", (reached_by, written), line),), line
    )


def _variable(lowering: Lowering, name: str) -> Variable | None:
    return lowering.blocks.find(name.partition("'")[0])


def _key_variable(lowering: Lowering, variable: Variable, line: int) -> str:
    if (key_variable := lowering.key_variables.get((variable.owner, variable.name))) is None:
        key_variable = lowering.key_variables[variable.owner, variable.name] = fresh_name(lowering, "<key>")
        lowering.blocks.put(0, key_variable, variable._replace(name=key_variable))
        variable.owner.body.insert(0, ir.Assign((ir.Name(key_variable, line),), NONE, line))
    return key_variable


def _nested_keys(lowering: Lowering, node: Node) -> nested_keys.NestedKeys:
    lowering.nested_keys = lowering.nested_keys or nested_keys.NestedKeys(node)
    return lowering.nested_keys


def _note_depth(lowering: Lowering, node: Node) -> None:
    """The keys here go down any number of levels."""
    lowering.learnt.overlooks_constructors |= _nested_keys(lowering, node).overlooks_constructors


def key_to(lowering: Lowering, value: ir.Expr, line: int) -> ir.Expr | None:
    """The key at which this object was read, if it was."""
    if read := _read_at_a_key(value):
        return _key_in(lowering, read, line)
    match value:
        case ir.Choice(then=one, otherwise=other) | ir.Op(operator="or", operands=(one, other)):
            return key_to(lowering, one, line) or key_to(lowering, other, line)
    variable = _variable(lowering, value.name) if isinstance(value, ir.Name) else None
    key_variable = lowering.key_variables.get((variable.owner, variable.name)) if variable else None
    return read_name(lowering, key_variable, line) if key_variable else None


def _walked_by(lowering: Lowering, value: ir.Expr, node: Node | None, line: int) -> ir.Expr | None:
    """The keys of `keys.reduce(...)` or `find(root, keys)`, which give the object at the end of a path."""
    if node is None or node.type != "call_expression":
        return None
    call = value.operands[0] if isinstance(value, ir.Op) and value.operator == "calls back" else value
    if not isinstance(call, ir.Call):
        return None
    name = text(child(node, "function")).rpartition(".")[2]
    if name == "reduce" and isinstance(call.callee, ir.Field):
        return _without_effects(call.callee.base) if nested_keys.walks_unscreened(node) else None
    if call.arguments[1:] and _nested_keys(lowering, node).is_a_walker(name):
        return _without_effects(call.arguments[1].value)
    return None


def track_key(lowering: Lowering, target: Node, name: str, value: ir.Expr, line: int) -> Iterator[ir.Expr]:
    """Keeps the key beside a variable that is given `a[k]`."""
    variable, written = _variable(lowering, name), text(target)
    if variable is None:
        return
    value = lowering.temporary_values.get(value.name, value) if isinstance(value, ir.Name) else value
    if read := _read_at_a_key(value):
        key: ir.Expr | None = _key_in(lowering, read, line)
    elif (key := key_to(lowering, value, line)) is None and target.parent:
        source = child(target.parent, "value") or child(target.parent, "right")
        if kind_of(source) == "call_expression" and nested_keys.is_written_nearby(written, target):
            key = _walked_by(lowering, value, source, line)
    if key is None:
        return
    key_variable = _key_variable(lowering, variable, line)
    yield ir.Assign((write_name(lowering, key_variable, line),), key, line)
    if read and isinstance(read.base, ir.Name) and read.base.name == name:
        _note_depth(lowering, target)
    # A callback is read once, so what one turn reaches is judged here for the write of the next.
    function = next(nested_keys.functions_around(target), None)
    is_outer = variable.owner is not lowering.scope and variable.owner.is_function
    if is_outer and function and (write := nested_keys.line_written(written, function)) is not None:
        kept = read_name(lowering, key_variable, line)
        yield _pollutes(lowering, kept, kept, line + write - target.start_point[0])


def _is_a_position(key: Node | None) -> bool:
    """The counter that an array's method gives to its callback. `for (i in a)` gives a key."""
    function = next(nested_keys.functions_around(key), None) if key and text(key) in _COUNTERS else None
    return function is not None and text(key) in map(text, children(child(function, "parameters"))[1:2])


def check_write(lowering: Lowering, place: ir.Index, target: Node, line: int) -> Iterator[ir.Expr]:
    if isinstance(place.key, ir.Const) or _is_a_position(child(target, "index")):
        return
    base, key, holder = place.base, _without_effects(place.key), child(target, "object")
    function = next(nested_keys.functions_around(target), None)
    if isinstance(base, ir.Name) and function and (variable := _variable(lowering, base.name)):
        if nested_keys.is_folded(text(holder), function):
            _note_depth(lowering, target)
            yield _pollutes(lowering, key, key, line)
        elif nested_keys.is_given_a_member(text(holder), function):
            _key_variable(lowering, variable, line)  # In a loop, the step down may stand after the write.
    if reached_by := key_to(lowering, base, line) or _walked_by(lowering, base, holder, line):
        yield _pollutes(lowering, reached_by, key, line)


def check_call(
    lowering: Lowering, node: Node, callee: ir.Expr, given: Sequence[ir.Argument]
) -> Iterator[ir.Expr]:
    """For a call that is given `a[k]`, and writes to it: `Object.assign`, or a merge that calls itself."""
    line = lowering.line(node)
    for written, argument in zip(children(node.child_by_field_name("arguments")), given, strict=False):
        if not given[1:] or (key := key_to(lowering, argument.value, line)) is None:
            continue
        if last_name(callee) == "assign" and text(child(node, "function")) == "Object.assign":
            if argument is given[0]:
                yield _pollutes(lowering, key, _without_effects(given[-1].value), line)
            continue
        name = text(child(node, "function")).rpartition(".")[2]
        if (write := _nested_keys(lowering, node).line_merged(name, bare(written))) is not None:
            _note_depth(lowering, node)
            yield _pollutes(lowering, key, key, line + write - node.start_point[0])
