"""Lowers calls: of the project's methods and extension methods, of delegates, and of libraries."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from tree_sitter import Node

from probata.core import ir
from probata.languages.csharp import linq, names
from probata.languages.csharp.constants import named_by
from probata.languages.csharp.declarations import Parameter
from probata.languages.csharp.expressions import holder_at, target, type_arguments
from probata.languages.csharp.lowering import CallTable, ExpressionTable, Lowering, Site, Typed
from probata.languages.csharp.names import converted, held
from probata.languages.csharp.parsing import LAMBDAS, identifier, name_of, parts, value_of
from probata.languages.csharp.project import Found
from probata.languages.csharp.types import ARRAY, CHARACTER, TEXT, TRUTH, UNTYPED, VARIABLE, Type

OUT = "<out>"
"""After the name of a library's method, it stands for what that leaves in an `out` argument."""
_MUTATORS = ("Add", "TryAdd", "Append", "Enqueue", "Push", "Insert", "GetOrAdd", "Set")


def _invocation(lowering: Lowering, node: Node) -> Typed:
    if (name := named_by(node)) is not None:
        return Typed(ir.Const(name), TEXT)
    callee, given = node.child_by_field_name("function") or node, parts(node.child_by_field_name("arguments"))
    is_a_member = callee.type in ("member_access_expression", "member_binding_expression")
    named = (callee.child_by_field_name("name") or callee) if is_a_member else callee
    receiver = holder_at(lowering, callee) if is_a_member else None
    # In a chain over many lines, each call is on the line of its own name.
    lines = lowering.line(named), lowering.end_line(node)
    if named.type not in ("identifier", "generic_name"):
        return _delegate(lowering, Site(node, lowering.typed(callee), "", (), given, *lines))
    site = Site(node, receiver, identifier(named), type_arguments(lowering, named), given, *lines)
    lowering.scope.methods.add(site.name)
    return _resolved(lowering, site)


def _resolved(lowering: Lowering, site: Site) -> Typed:
    receiver, name, count = site.receiver, site.name, len(site.arguments)
    if receiver is None and lowering.scope.variable(name) is not None:
        return _delegate(lowering, site._replace(receiver=names.read_name(lowering, name, site.line)))
    found = (
        lowering.project.members(receiver.type.known, name) if receiver else names.unqualified(lowering, name)
    )
    if found and found[0].member.parameters is None:
        holder = receiver or names.this_object(lowering, site.line)
        return _delegate(
            lowering, site._replace(receiver=names.read_member(lowering, holder, name, site.line))
        )
    if methods := [one for one in found if one.member.takes(count)]:
        return _own(lowering, site, methods, [])
    if receiver and not receiver.is_class and (methods := list(_extensions(lowering, site, receiver))):
        return _own(lowering, site, methods, [receiver])
    rewrite = lowering.tables.calls.get(name)
    return (rewrite and rewrite(lowering, site)) or library_method(lowering, site)


def call_at(site: Site, callee: ir.Expr, given: Sequence[ir.Argument]) -> ir.Call:
    return ir.Call(callee, tuple(given), site.line, site.end_line)


def arguments(
    lowering: Lowering, nodes: list[Node], parameters: Sequence[Parameter] = ()
) -> list[ir.Argument]:
    """`parameters` have their types resolved."""
    by_name, found = {one.name: one.type for one in parameters}, []
    for position, node in enumerate(nodes):
        keyword, line = name_of(node), lowering.line(node)
        placed = parameters[position].type if position < len(parameters) else UNTYPED
        expected = by_name.get(keyword, UNTYPED) if keyword else placed
        if _is_out(node):
            place = target(lowering, value_of(node), expected)
            lowering.emit(*_unassigned(lowering, node, place))
            value = place.value
        else:
            value = converted(lowering.typed(value_of(node), expected), line, expected)
        # A name in its own place may be followed by arguments that have none.
        is_in_place = not all(map(name_of, nodes[position:])) if keyword else True
        found.append(ir.Argument(value, None if is_in_place else keyword))
    return found


def _is_out(argument: Node) -> bool:
    return any(child.type == "out" for child in argument.children)


def _unassigned(lowering: Lowering, argument: Node, place: Typed) -> Iterator[ir.Expr]:
    if isinstance(place.value, ir.Name):
        yield names.assignment(
            lowering, place.value, place.type, Typed(ir.Unknown()), lowering.line(argument)
        )


def parameters_of(lowering: Lowering, methods: list[Found], given: tuple[Type, ...] = ()) -> list[Parameter]:
    """Where overloads disagree on a type, none is known."""
    listed = [
        [
            it._replace(type=lowering.project.type_in(one, it.type, given))
            for it in one.member.parameters or ()
        ]
        for one in methods
    ]
    return [
        first if all(one.type == first.type for one in others) else first._replace(type=UNTYPED)
        for first, *others in zip(*listed, strict=False)
    ]


def _own(lowering: Lowering, site: Site, methods: list[Found], extended: list[Typed]) -> Typed:
    project, first, line = lowering.project, methods[0], site.line
    types = site.types or _inferred(first, extended)
    parameters = parameters_of(lowering, methods, types)
    given = [ir.Argument(converted(one, line, parameters[0].type)) for one in extended]
    given += arguments(lowering, site.arguments, parameters[len(extended) :])
    member = next((one.member for one in methods if not one.member.is_static), first.member)
    holder = names.holder_of(lowering, site.receiver, member, line)
    call = call_at(site, ir.Field(holder, site.name, line), given)
    if site.node.parent and site.node.parent.type == "expression_statement":
        call = replace(call, is_unawaited=True)
    results = {project.type_in(one, one.member.type, types) for one in methods}
    kind = results.pop() if len(results) == 1 else UNTYPED
    return Typed(call, kind, is_untold=kind.known != project.type_in(Found(member, {}), member.type).known)


def _inferred(method: Found, extended: list[Typed]) -> tuple[Type, ...]:
    """The type argument of an extension method, from its receiver."""
    variables, parameters = list(method.member.variables), method.member.parameters or ()
    if len(variables) != 1 or not extended:
        return ()
    written, given = parameters[0].type, extended[0].type.known
    if VARIABLE + written.name == variables[0]:
        return (given,)
    return (given.element,) if VARIABLE + written.element.name == variables[0] else ()


def _extensions(lowering: Lowering, site: Site, receiver: Typed) -> Iterator[Found]:
    """Those of the first class in sight that has any which fit."""
    project, given = lowering.project, receiver.type.known
    fitting = [
        Found(one, {})
        for one in project.extensions.get(site.name, ())
        if one.takes(len(site.arguments) + 1) and one.home.namespace in project.scopes(lowering.place)
    ]
    ranks = [
        (_fit(lowering, site, given, parameters_of(lowering, [one])[0].type.known), one) for one in fitting
    ]
    best = max((rank for rank, _ in ranks), default=0)
    chosen = [one for rank, one in ranks if rank and rank == best]
    return (one for one in chosen if one.member.home is chosen[0].member.home)


def _fit(lowering: Lowering, site: Site, given: Type, wanted: Type) -> int:
    """2 if a receiver is of the type that is extended, 1 if it may be, and else 0."""
    lineage = lowering.project.lineage(given)
    if wanted.name and any((one.own, one.simple) == (wanted.own, wanted.simple) for one in lineage):
        # A type's own method comes before any extension.
        return 0 if given.is_text and site.name in linq.OF_TEXT else 2
    if site.name in linq.COMMON and not given.own:
        return 0
    if not (given.name and wanted.name) or wanted.simple == "Object":
        return 1
    is_plain = any(one.is_text or one.is_narrow for one in (given, wanted)) and wanted.simple != "Enum"
    return 0 if wanted.own or is_plain or all(one.own for one in lineage) != given.is_narrow else 1


def _delegate(lowering: Lowering, site: Site) -> Typed:
    function = site.receiver or Typed(ir.Unknown())
    kind = function.type.known
    call = call_at(site, function.value, arguments(lowering, site.arguments))
    if isinstance(function.value, ir.Field):  # The engine would take it for a method.
        call = replace(call, callee=ir.Op("last", (function.value,), site.line))
    return Typed(call, kind.argument(-1) if kind.simple == "Func" else UNTYPED, is_untold=True)


def library_method(lowering: Lowering, site: Site) -> Typed:
    receiver, line = site.receiver, site.line
    if receiver and receiver.type.known.is_query and (query := linq.on_a_query(lowering, site, receiver)):
        return query
    if any(map(_is_out, site.arguments)):
        return _with_outs(lowering, site)
    element = linq.element_of(lowering, receiver.type.known) if receiver else UNTYPED
    given, last = [], UNTYPED
    for node in site.arguments:
        value = value_of(node)
        is_a_lambda = value is not None and value.type in LAMBDAS
        if value and site.name in ("Any", "All", "Where") and name_of(value) == "Contains":
            typed = _method_group(lowering, value)
        else:
            typed = lowering.typed(value, linq.function_for(site, element) if is_a_lambda else element)
        given.append(ir.Argument(converted(typed, line), name_of(node) or None))
        last = typed.type
    if receiver and site.name.startswith(_MUTATORS) and not isinstance(receiver.value, ir.Name):
        names.note_change(lowering, receiver.value)
    call = call_at(site, _callee(lowering, site), given)
    return Typed(call, linq.result_of(site, element, last), is_untold=True)


def _method_group(lowering: Lowering, node: Node) -> Typed:
    """`listed.Contains`, as the lambda that it stands for."""
    line, given = lowering.line(node), ir.Name("<argument>", lowering.line(node))
    with lowering.function("<lambda>", ir.FunctionKind.FUNCTION, line, line) as scope:
        scope.is_lambda, scope.parameters = True, (ir.Parameter(given.name),)
        lowering.emit(ir.Return(_membership(holder_at(lowering, node), given, line), line, line))
    return Typed(ir.Closure(scope.index))


def _membership(listed: Typed, sought: ir.Expr, line: int) -> ir.Op:
    if characters := names.characters_in(listed):
        return ir.Op("is among", (sought, ir.Const(characters)), line)
    return ir.Op("in", (sought, listed.value), line)


def _contains(lowering: Lowering, site: Site) -> Typed | None:
    if not (site.receiver and names.characters_in(site.receiver) and len(site.arguments) == 1):
        return None
    return Typed(_membership(site.receiver, lowering.expr(value_of(site.arguments[0])), site.line), TRUTH)


def _callee(lowering: Lowering, site: Site) -> ir.Expr:
    receiver, line = site.receiver, site.line
    if receiver is None:
        return names.outside(lowering, site.name, line).value
    if receiver.type.known.is_narrow and not receiver.is_class:
        return ir.Field(converted(receiver, line), site.name, line)
    return ir.Field(names.told(lowering, receiver, line), site.name, line)


def _with_outs(lowering: Lowering, site: Site) -> Typed:
    line, bindings = site.line, list[ir.Expr]()
    receiver = site.receiver
    if receiver:
        receiver = Typed(
            held(lowering, names.told(lowering, receiver, line), line, bindings), path=receiver.path
        )
    callee = _callee(lowering, site._replace(receiver=receiver))
    ins = arguments(lowering, [one for one in site.arguments if not _is_out(one)])
    ins = [replace(one, value=held(lowering, one.value, line, bindings)) for one in ins]
    giver = replace(callee, name=site.name + OUT) if isinstance(callee, ir.Field | ir.Name) else callee
    lowering.scope.methods.add(site.name + OUT)
    for node in filter(_is_out, site.arguments):
        place = target(lowering, value_of(node), linq.out_of(site))
        given = Typed(call_at(site, giver, ins), place.type)
        bindings.append(names.assignment(lowering, place.value, place.type, given, line))
    return Typed(names.binding(bindings, call_at(site, callee, ins), line), TRUTH)


def _itself(lowering: Lowering, site: Site) -> Typed | None:
    """A task and a nullable stand for their value."""
    return site.receiver


def _invoke(lowering: Lowering, site: Site) -> Typed | None:
    is_a_delegate = site.receiver and site.receiver.type.known.simple in ("Func", "Action", "Predicate")
    return _delegate(lowering, site) if is_a_delegate else None


def _equals(lowering: Lowering, site: Site) -> Typed | None:
    """It may ignore case, so two constants decide no branch."""
    receiver = site.receiver
    is_static = receiver is None or receiver.path.rpartition(".")[2] in ("String", "Object")
    is_static |= receiver is not None and "Comparer" in receiver.path
    if len(site.arguments) < 1 + is_static:
        return None
    given = [one.value for one in arguments(lowering, site.arguments)]
    sides = given[:2] if is_static or receiver is None else [receiver.value, given[0]]
    loose = (ir.Op("loose", (one,), site.line) if isinstance(one, ir.Const) else one for one in sides)
    return Typed(ir.Op("==", tuple(loose), site.line), TRUTH)


def _append_format(lowering: Lowering, site: Site) -> Typed | None:
    if site.receiver is None:
        return None
    given = (one.value for one in arguments(lowering, site.arguments))
    formatted = names.library_call(lowering, "System.String.Format", site.line, *given)
    lowering.scope.methods.add("Append")
    return Typed(call_at(site, ir.Field(site.receiver.value, "Append", site.line), [ir.Argument(formatted)]))


def _invalid_in_a_name(lowering: Lowering, site: Site) -> Typed | None:
    """Whatever else a system forbids in a file's name, it forbids its own separators."""
    listed = tuple([ir.Item(ir.Const(one)) for one in "\0/\\"])
    return Typed(ir.Container(ir.Form.LIST, listed, site.line), Type(ARRAY, (CHARACTER,)))


EXPRESSIONS: ExpressionTable = {"invocation_expression": _invocation}
CALLS: CallTable = {
    **dict.fromkeys(("ConfigureAwait", "AsTask", "GetAwaiter", "GetResult"), _itself),
    "Invoke": _invoke,
    "Equals": _equals,
    "Contains": _contains,
    "GetInvalidFileNameChars": _invalid_in_a_name,
    "AppendFormat": _append_format,
}
