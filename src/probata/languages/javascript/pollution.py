"""Finds the writes that a chosen key could send into a prototype: `a[k]` is one when `k` is `__proto__`.

Each becomes a call of `<pollute>` with the key that reached the object, the key that is written, and the
object that the first was read from. Whether the keys are input, and checked, is the engine's affair.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from probata.core import ir
from probata.languages.javascript.walk import Walk
from probata.languages.scopes import Scope
from probata.languages.trees import NONE, text


def _read_at_a_key(value: ir.Expr) -> ir.Index | None:
    """Also `a[k] || {}` and `a[k] = {}`, which make the inner object where there is none."""
    match value:
        case ir.Index(key=key) if not isinstance(key, ir.Const):
            return value
        case ir.Op(operator="or", operands=options):
            return _read_at_a_key(options[0])
        case ir.Op(operator="last", operands=options):
            return _read_at_a_key(options[-1])
        case ir.Choice(then=one, otherwise=other):
            return _read_at_a_key(one) or _read_at_a_key(other)
        case ir.Assign(targets=(ir.Index(),), value=inner):
            return _read_at_a_key(inner)
    return None


def _is_plain(expr: ir.Expr) -> bool:
    """It can be evaluated twice."""
    if isinstance(expr, ir.Index):
        return _is_plain(expr.base) and _is_plain(expr.key)
    return _is_plain(expr.base) if isinstance(expr, ir.Field) else not isinstance(expr, ir.Call | ir.Assign)


def _key_of(walk: Walk, name: str) -> str | None:
    variable = walk.blocks.find(name.partition("'")[0])
    return walk.keys.get((variable.owner, name)) if variable else None


def remembered(walk: Walk, name: str, value: ir.Expr, line: int) -> Iterator[ir.Expr]:
    """Keeps the key beside a variable that is given `a[k]`."""
    read = _read_at_a_key(value)
    variable = walk.blocks.find(name.partition("'")[0]) if read else None
    if read is None or variable is None or not _is_plain(read):
        return
    if (keeper := walk.keys.get((variable.owner, name))) is None:
        keeper = walk.keys[variable.owner, name] = walk.fresh("<key>")
        walk.blocks.put(0, keeper, variable._replace(name=keeper))
        variable.owner.body.insert(0, ir.Assign((ir.Name(keeper, line),), NONE, line))
    yield ir.Assign(
        (walk.written(keeper, line),), walk.intrinsic("key of", (read.key, read.base), line), line
    )


def checked(walk: Walk, place: ir.Index, target: Node, line: int) -> Iterator[ir.Expr]:
    if isinstance(place.key, ir.Const):
        return
    base = place.base
    key: ir.Expr = place.key
    if not _is_plain(key):  # `keys.pop()` is one of the keys.
        key = key.callee.base if isinstance(key, ir.Call) and isinstance(key.callee, ir.Field) else NONE
    if (read := _read_at_a_key(base)) and _is_plain(read):
        yield walk.intrinsic("pollute", (walk.intrinsic("key of", (read.key, read.base), line), key), line)
    elif isinstance(base, ir.Name) and (keeper := _key_of(walk, base.name)):
        yield walk.intrinsic("pollute", (walk.read(keeper, line), key), line)
    elif isinstance(base, ir.Name) and _descends(walk.scope, base.name, target):
        yield walk.intrinsic("pollute", (key, key), line)


def _descends(scope: Scope, name: str, target: Node) -> bool:
    """Whether the function that has this parameter calls itself with `name[k]` in its place."""
    owner: Scope | None = scope
    while owner and name not in (parameter.name for parameter in owner.parameters):
        owner = owner.parent
    if owner is None or not (own_name := owner.name.rpartition(".")[2]).isidentifier():
        return False
    node: Node | None = target
    while node and node.parent and node.parent.start_point[0] >= owner.line - 1 and node.parent.parent:
        node = node.parent
    written = re.escape(name.partition("'")[0])
    call = rf"\b{re.escape(own_name)}\((?:[\w$]+,\s*)?{written}\[[A-Za-z_$]"
    return re.search(call, text(node)) is not None
