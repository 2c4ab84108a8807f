"""Lowers classes and modules, their methods, and the calls in their bodies that define more."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from probata.core import ir
from probata.core.ir import FunctionKind, Spread
from probata.languages.ruby import functions, names
from probata.languages.ruby.inflection import camelized, singular
from probata.languages.ruby.literals import mapping, text_of
from probata.languages.ruby.lowering import Body, Enclosing, Lowering, StatementTable, Use, drop
from probata.languages.scopes import Scope
from probata.languages.trees import children, text

CALLBACK = "<block>"

_VISIBILITIES = {"private": False, "protected": False, "public": True, "module_function": True}
_PARTS_OF_THE_BODY = (
    "included",
    "prepended",
    "class_eval",
    "configure",
    "helpers",
    "concerning",
    "with_options",
)
_ACCESSORS = {"attr_reader": "r", "attr": "r", "attr_writer": "w", "attr_accessor": "rw"}
_ASSOCIATIONS = {"belongs_to": True, "has_one": True, "has_many": False, "has_and_belongs_to_many": False}
"""Each with whether it is to one record."""
_CLASS_METHODS = "ClassMethods"


def member_name(written: str) -> str:
    return ir.CONSTRUCTOR if written == "initialize" else written


@contextmanager
def class_body(lowering: Lowering, name: str, node: Node, parent: ir.Expr | None) -> Iterator[Enclosing]:
    outer = lowering.scope, lowering.body, lowering.enclosing
    top = lowering.scope = lowering.scopes[0]
    itself = names.constant(lowering, f"::{name}", lowering.line(node))
    with lowering.opened(name, FunctionKind.CLASS, node) as scope, lowering.collecting(scope.body):
        own = lowering.enclosing = Enclosing(scope, itself)
        lowering.body = Body(scope, keeps_blocks=True)
        yield own
    lowering.scope, lowering.body, lowering.enclosing = outer
    made = lowering.add_class(scope, (*own.mixins, *filter(None, [parent]), *own.extensions))
    # A module that only holds other constants says nothing of its own.
    if scope.body or scope.definitions or lowering.classes[made.index].bases or node.type == "class":
        top.definitions.setdefault(names.class_key(name), made)


def _class(lowering: Lowering, node: Node, use: Use) -> None:
    written = names.spelling(node.child_by_field_name("name")) or text(node.child_by_field_name("name"))
    if written == _CLASS_METHODS and lowering.enclosing:
        _class_side(lowering, node, use)
        return
    name, above = (
        names.qualified(lowering, written),
        next(iter(children(node.child_by_field_name("superclass"))), None),
    )
    if above and names.spelling(above) == written:
        parent: ir.Expr | None = names.constant(lowering, f"::{written}", lowering.line(above))
    else:
        parent = lowering.expr(above) if above else None
    lowering.constants.add(name)
    lowering.nesting.append(name)
    with class_body(lowering, name, node, parent):
        _run_body(lowering, node)
    lowering.nesting.pop()


def _run_body(lowering: Lowering, node: Node) -> None:
    if body := functions.body_of(node):
        lowering.run(body, drop)


def _class_side(lowering: Lowering, node: Node, _: Use) -> None:
    own = lowering.enclosing
    if own is None or lowering.scope is not own.scope:
        _run_body(lowering, node)
        return
    before = own.is_class_side, own.is_public
    own.is_class_side, own.is_public = True, True
    _run_body(lowering, node)
    own.is_class_side, own.is_public = before


def _definition(lowering: Lowering, node: Node, _: Use) -> None:
    name, own = text(node.child_by_field_name("name")), lowering.enclosing
    outer = lowering.scope
    lowering.scope = own.scope if own else lowering.scopes[0]
    if own is None:
        scope = functions.method(lowering, name, FunctionKind.FUNCTION, node)
        lowering.scope.definitions[name] = ir.Closure(scope.index)
    else:
        is_class_side = own.is_class_side or node.type == "singleton_method"
        scope = functions.method(lowering, name, _kind(is_class_side=is_class_side), node)
        scope.public = own.is_public or node.type == "singleton_method"
        _add(own, member_name(name), scope)
    lowering.scope = outer


def _kind(*, is_class_side: bool) -> FunctionKind:
    return FunctionKind.CLASS_METHOD if is_class_side else FunctionKind.METHOD


def _add(own: Enclosing, name: str, method: Scope) -> None:
    """A method of the class also goes by its plain name, unless the instances have one of that name."""
    members, made = own.scope.definitions, ir.Closure(method.index)
    if method.kind is FunctionKind.CLASS_METHOD:
        members[ir.CLASS_SIDE + name] = made
        members.setdefault(name, made)
    else:
        members[name] = made


def callback(lowering: Lowering, node: Node) -> ir.Closure:
    """A block in a class's body is later run as a method of one of its objects."""
    own = lowering.enclosing
    assert own
    scope = functions.method(lowering, CALLBACK, FunctionKind.METHOD, node)
    scope.public = False
    _add(own, f"<block {len(own.scope.definitions)} of {own.scope.name}>", scope)
    return ir.Closure(scope.index)


def declares_alone(lowering: Lowering, word: Node) -> bool:
    """As `declares`, for a call with no arguments."""
    own, name = lowering.enclosing, text(word)
    if own and name in _VISIBILITIES:
        own.is_public = _VISIBILITIES[name]
    elif own and name == "has_secure_password":
        _hashing_setter(lowering, own, word)
    return name in _VISIBILITIES


def declares(lowering: Lowering, call: Node) -> bool:
    """Whether this call in a class's body only defines something, which has then been done."""
    own, name, block = (
        lowering.enclosing,
        text(call.child_by_field_name("method")),
        call.child_by_field_name("block"),
    )
    given = children(call.child_by_field_name("arguments"))
    symbols = [text(one).strip(":\"'") for one in given if one.type in ("simple_symbol", "string")]
    code = block or next((one.child_by_field_name("block") or one for one in given[1:2]), None)
    assert own
    if name in ("include", "prepend", "extend", "helpers") and given:
        return _mix_in(lowering, own, name, given)
    if name in (*_VISIBILITIES, "private_class_method"):
        _with_visibility(lowering, own, given, symbols, is_public=_VISIBILITIES.get(name, False))
    elif block and name == "class_methods":
        _class_side(lowering, block, drop)
    elif block and (name in _PARTS_OF_THE_BODY or (name == "namespace" and symbols)):
        _part_of_the_body(lowering, own, name, block, given)
    elif name in _ASSOCIATIONS and symbols:
        _association(lowering, own, name, symbols[0], given)
        return False
    elif name == "has_secure_password" or (name == "devise" and "database_authenticatable" in symbols):
        _hashing_setter(lowering, own, call)
    elif name in _ACCESSORS:
        for symbol in symbols:
            _accessors(lowering, own, symbol, _ACCESSORS[name], call)
    elif (
        name in ("scope", "define_method")
        and symbols
        and code
        and code.type in ("lambda", "block", "do_block")
    ):
        kind = _kind(is_class_side=name == "scope" or own.is_class_side)
        _add(own, symbols[0], functions.method(lowering, symbols[0], kind, code))
    elif name == "alias_method" and symbols[1:]:
        _alias(own, *symbols[:2])
    elif name == "delegate" and (holder := _option(given, "to")) and not _option(given, "prefix"):
        for symbol in symbols:
            _delegate(lowering, own, symbol, holder, call)
    else:
        return False
    return True


def _option(given: list[Node], key: str) -> str:
    pairs = (one for one in given if text(one.child_by_field_name("key")).strip(":") == key)
    return next((text(one.child_by_field_name("value")).strip(":\"'") for one in pairs), "")


def _mix_in(lowering: Lowering, own: Enclosing, how: str, given: list[Node]) -> bool:
    """An `include` stays in the body too, since what a concern declares takes effect there."""
    for node in given:
        if (written := names.spelling(node)) and written.lstrip(":") not in (
            "ActiveSupport::Concern",
            _CLASS_METHODS,
        ):
            mixin = names.constant(lowering, written, lowering.line(node))
            (own.extensions if how == "extend" else own.mixins).insert(0, mixin)
    return how in ("extend", "helpers")


def _with_visibility(
    lowering: Lowering, own: Enclosing, given: list[Node], symbols: list[str], *, is_public: bool
) -> None:
    before, own.is_public = own.is_public, is_public
    for node in given:
        lowering.run(node, drop)
    own.is_public = before if given else is_public
    for method in (own.scope.definitions.get(symbol) for symbol in symbols):
        if isinstance(method, ir.Closure):
            lowering.scopes[method.function].public = is_public


def _part_of_the_body(lowering: Lowering, own: Enclosing, name: str, block: Node, given: list[Node]) -> None:
    """A call that narrows what its block declares stands as the test of a branch."""
    line = lowering.line(block)
    with lowering.collecting() as inner:
        _run_body(lowering, block)
    if name in ("namespace", "with_options"):
        options = mapping(lowering, [one for one in given if one.type == "pair"], line).items
        values = [ir.Argument(lowering.expr(one)) for one in given if one.type != "pair"]
        values += (ir.Argument(one.value, text_of(one.key)) for one in options)
        narrowing = ir.Call(ir.Field(own.itself, name, line), tuple(values), line, line)
        inner = [ir.If((ir.Arm(narrowing, tuple(inner), line),))]
    lowering.emit(*inner)


def _association(lowering: Lowering, own: Enclosing, how: str, name: str, given: list[Node]) -> None:
    """One record is an object of its class. Several have the class's queries, and are taken for the class."""
    line, is_one = lowering.line(given[0]), _ASSOCIATIONS[how]
    if not _option(given, "polymorphic"):
        kind = _option(given, "class_name") or camelized(
            name if is_one else singular(_option(given, "source") or name)
        )
        records = (
            names.constant(lowering, kind, line) if kind.replace(":", "").isidentifier() else ir.Unknown()
        )
        own.scope.bound[name] += 1
        lowering.emit(
            ir.Assign((ir.Name(name, line),), names.call(records, line=line) if is_one else records, line)
        )


def _accessors(lowering: Lowering, own: Enclosing, name: str, which: str, node: Node) -> None:
    kind, line = _kind(is_class_side=own.is_class_side), lowering.line(node)
    if "r" in which:
        with functions.inside(lowering, name, kind, node) as reader:
            lowering.emit(ir.Return(names.marked_variable(lowering, f"@{name}", line), line, line))
        reader.public = False
        _add(own, name, reader)
    if "w" in which:
        with functions.inside(lowering, f"{name}=", kind, node) as writer:
            functions.add_parameter(lowering, ir.Parameter("value"))
            field = names.marked_variable(lowering, f"@{name}", line, is_written=True)
            lowering.emit(ir.Assign((field,), ir.Name("value", line), line))
        writer.public = False
        _add(own, f"{name}=", writer)


def _hashing_setter(lowering: Lowering, own: Enclosing, node: Node) -> None:
    line = lowering.line(node)
    with functions.inside(lowering, "password=", FunctionKind.METHOD, node) as setter:
        functions.add_parameter(lowering, ir.Parameter("value"))
        hashing = names.method(lowering, ir.Name(names.SELF, line), "<hash>", line)
        lowering.emit(names.call(hashing, ir.Name("value", line), line=line))
    setter.public = False
    own.scope.definitions.setdefault("password=", ir.Closure(setter.index))


def _delegate(lowering: Lowering, own: Enclosing, name: str, holder: str, node: Node) -> None:
    line = lowering.line(node)
    with functions.inside(lowering, name, _kind(is_class_side=own.is_class_side), node) as scope:
        functions.add_parameter(lowering, ir.Parameter(functions.REST, gathers=Spread.ELEMENTS))
        if holder.startswith("@"):
            other = names.marked_variable(lowering, holder, line)
        else:
            other = ir.Call(ir.Field(ir.Name(names.SELF, line), holder, line), (), line, line, may_read=True)
        given = (ir.Argument(ir.Name(functions.REST, line), spread=Spread.ELEMENTS),)
        lowering.emit(
            ir.Return(ir.Call(ir.Field(other, name, line), given, line, line, may_read=True), line, line)
        )
    scope.public = False
    _add(own, name, scope)


def _alias(own: Enclosing | None, new: str, old: str) -> None:
    if own and (method := own.scope.definitions.get(old)):
        own.scope.definitions[new] = method


STATEMENTS: StatementTable = {
    **dict.fromkeys(("class", "module"), _class),
    **dict.fromkeys(("method", "singleton_method"), _definition),
    "singleton_class": _class_side,
    "alias": lambda lowering, node, _: _alias(
        lowering.enclosing, *(text(node.child_by_field_name(one)).lstrip(":") for one in ("name", "alias"))
    ),
    "undef": lambda *_: None,
}
