"""Finds the writes that a chosen key could send into a prototype: `a[k]` is one when `k` is `__proto__`.

Each becomes a call of `<pollute>` with the key that reached the object, if input also chooses the key
that is written.
Whether the keys are input, and checked, is the engine's affair.
"""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from probata.core import ir
from probata.languages.blocks import Variable
from probata.languages.javascript import descents
from probata.languages.javascript.walk import Walk, bare, child, kind_of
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


def _again(key: ir.Expr) -> ir.Expr:
    """The key, without its effects: `keys.pop()` and `keys[i++]` are each one of the keys."""
    if _is_plain(key):
        return key
    inner = key.callee if isinstance(key, ir.Call) else key
    if isinstance(inner, ir.Field | ir.Index):
        return _again(inner.base)
    return _again(key.arguments[0].value) if isinstance(key, ir.Call) and key.arguments else NONE


def _key_in(walk: Walk, read: ir.Index, line: int) -> ir.Expr:
    return walk.intrinsic("key of", (_again(read.key), read.base if _is_plain(read.base) else NONE), line)


def _pollutes(walk: Walk, reached_by: ir.Expr, written: ir.Expr, line: int) -> ir.Expr:
    return walk.intrinsic("pollute", (walk.intrinsic("key before", (reached_by, written), line),), line)


def _variable(walk: Walk, name: str) -> Variable | None:
    return walk.blocks.find(name.partition("'")[0])


def _keeper(walk: Walk, variable: Variable, line: int) -> str:
    if (keeper := walk.keys.get((variable.owner, variable.name))) is None:
        keeper = walk.keys[variable.owner, variable.name] = walk.fresh("<key>")
        walk.blocks.put(0, keeper, variable._replace(name=keeper))
        variable.owner.body.insert(0, ir.Assign((ir.Name(keeper, line),), NONE, line))
    return keeper


def _file(walk: Walk, node: Node) -> descents.Descents:
    walk.descents = walk.descents or descents.Descents(node)
    return walk.descents


def _note_depth(walk: Walk, node: Node) -> None:
    """The keys here go down any number of levels."""
    walk.learnt.overlooks_constructors |= _file(walk, node).overlooks_constructors


def key_to(walk: Walk, value: ir.Expr, line: int) -> ir.Expr | None:
    """The key at which this object was read, if it was."""
    if read := _read_at_a_key(value):
        return _key_in(walk, read, line)
    match value:
        case ir.Choice(then=one, otherwise=other) | ir.Op(operator="or", operands=(one, other)):
            return key_to(walk, one, line) or key_to(walk, other, line)
    variable = _variable(walk, value.name) if isinstance(value, ir.Name) else None
    keeper = walk.keys.get((variable.owner, variable.name)) if variable else None
    return walk.read(keeper, line) if keeper else None


def _walked_by(walk: Walk, value: ir.Expr, node: Node | None, line: int) -> ir.Expr | None:
    """The keys of `keys.reduce(...)` or `find(root, keys)`, which give the object at the end of a path."""
    if node is None or node.type != "call_expression":
        return None
    call = value.operands[0] if isinstance(value, ir.Op) and value.operator == "calls back" else value
    if not isinstance(call, ir.Call):
        return None
    name = text(child(node, "function")).rpartition(".")[2]
    if name == "reduce" and isinstance(call.callee, ir.Field):
        return _again(call.callee.base) if descents.walks_unscreened(node) else None
    if call.arguments[1:] and _file(walk, node).is_a_walker(name):
        return _again(call.arguments[1].value)
    return None


def remembered(walk: Walk, target: Node, name: str, value: ir.Expr, line: int) -> Iterator[ir.Expr]:
    """Keeps the key beside a variable that is given `a[k]`."""
    variable, written = _variable(walk, name), text(target)
    if variable is None:
        return
    value = walk.stands_for.get(value.name, value) if isinstance(value, ir.Name) else value
    if read := _read_at_a_key(value):
        key: ir.Expr | None = _key_in(walk, read, line)
    elif (key := key_to(walk, value, line)) is None and target.parent:
        source = child(target.parent, "value") or child(target.parent, "right")
        if kind_of(source) == "call_expression" and descents.is_written_nearby(written, target):
            key = _walked_by(walk, value, source, line)
    if key is None:
        return
    keeper = _keeper(walk, variable, line)
    yield ir.Assign((walk.written(keeper, line),), key, line)
    if read and isinstance(read.base, ir.Name) and read.base.name == name:
        _note_depth(walk, target)
    # A callback is read once, so what one turn reaches is judged here for the write of the next.
    function = next(descents.functions_around(target), None)
    is_outer = variable.owner is not walk.scope and variable.owner.is_function
    if is_outer and function and (write := descents.line_written(written, function)) is not None:
        kept = walk.read(keeper, line)
        yield _pollutes(walk, kept, kept, line + write - target.start_point[0])


def _is_a_position(key: Node | None) -> bool:
    """The counter that an array's method gives to its callback. `for (i in a)` gives a key."""
    function = next(descents.functions_around(key), None) if key and text(key) in _COUNTERS else None
    return function is not None and text(key) in map(text, children(child(function, "parameters"))[1:2])


def checked(walk: Walk, place: ir.Index, target: Node, line: int) -> Iterator[ir.Expr]:
    if isinstance(place.key, ir.Const) or _is_a_position(child(target, "index")):
        return
    base, key, holder = place.base, _again(place.key), child(target, "object")
    function = next(descents.functions_around(target), None)
    if isinstance(base, ir.Name) and function and (variable := _variable(walk, base.name)):
        if descents.is_folded(text(holder), function):
            _note_depth(walk, target)
            yield _pollutes(walk, key, key, line)
        elif descents.is_given_a_member(text(holder), function):
            _keeper(walk, variable, line)  # In a loop, the step down may stand after the write.
    if reached_by := key_to(walk, base, line) or _walked_by(walk, base, holder, line):
        yield _pollutes(walk, reached_by, key, line)


def handed_on(walk: Walk, node: Node, callee: ir.Expr, given: Sequence[ir.Argument]) -> Iterator[ir.Expr]:
    """For a call that is given `a[k]`, and writes to it: `Object.assign`, or a merge that calls itself."""
    line = walk.line(node)
    for written, argument in zip(children(node.child_by_field_name("arguments")), given, strict=False):
        if not given[1:] or (key := key_to(walk, argument.value, line)) is None:
            continue
        if last_name(callee) == "assign" and text(child(node, "function")) == "Object.assign":
            if argument is given[0]:
                yield _pollutes(walk, key, _again(given[-1].value), line)
            continue
        name = text(child(node, "function")).rpartition(".")[2]
        if (write := _file(walk, node).line_merged(name, bare(written))) is not None:
            _note_depth(walk, node)
            yield _pollutes(walk, key, key, line + write - node.start_point[0])
