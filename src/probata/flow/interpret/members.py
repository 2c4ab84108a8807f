"""Reads a member of a value, through the class hierarchy and the library models."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.catalog.models import AttributeModel
from probata.core import ir, limits
from probata.core.claims import HOLE
from probata.core.ir import ClassKind, Form, FunctionKind
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow.domain import containers
from probata.flow.domain.summary import ITS_TYPE
from probata.flow.domain.taint import Cell, Key, credible, is_wildcard
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    ANY,
    EACH,
    INHERITED,
    KEYS,
    NOTHING,
    RECEIVER,
    UNKNOWN,
    Ancestors,
    Bound,
    Instance,
    Type,
    Value,
    all_flows,
    detached,
    is_own_object,
    join,
    join_all,
    marked,
    typed,
    viewed,
    with_fields,
)
from probata.flow.interpret import names
from probata.flow.interpret.declarations import declaration_mark, validated_fields
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.validators import through_validators
from probata.flow.models import declared
from probata.program.entities import ClassInfo, FunctionInfo, Namespace, Symbol, symbol_in


def _result(position: int) -> Callable[[Frame, Value], Value]:
    def read(frame: Frame, results: Value) -> Value:
        if results.form is Form.TUPLE:
            return frame.item(results, position)
        # A library's model describes the first result alone, unless it says otherwise.
        return results if position == 1 else UNKNOWN

    return read


def _any_key(frame: Frame, collection: Value) -> Value:
    if containers.is_sequence(collection):
        return UNKNOWN
    if collection.form is None and collection.fields:
        return collection.fields.get(KEYS, UNKNOWN)
    return frame.item(collection, EACH)


def _values(frame: Frame, collection: Value) -> Value:
    if collection.form is Form.MAP:
        return containers.sequence_of(replace(frame.item(collection, ANY), firm=False))
    kinds = tuple(filter(_is_never_a_collection, collection.types))
    return containers.sequence_of(replace(frame.item(collection, EACH), types=kinds)) if kinds else collection


def _is_never_a_collection(kind: Type) -> bool:
    """So a collection that is declared with this type holds objects of it."""
    owner = kind.of if isinstance(kind, Instance) else None
    return isinstance(owner, ClassInfo) and owner.code.kind in (ClassKind.STRUCT, ClassKind.INTERFACE)


ASPECTS: dict[str, Callable[[Frame, Value], Value]] = {
    **{name: _result(position) for position, name in enumerate(ir.RESULTS)},
    ir.FAILURE: lambda _, error: Value(consts=error.consts, firm=error.firm, facts=error.facts),
    ir.ANY_KEY: _any_key,
    ir.VALUES: _values,
}


_ANY_METHOD = "<any>"


def read(frame: Frame, value: Value, key: Key, line: int) -> Value:
    """A member or an item, whichever the value has."""
    if value.types and value.form is None and isinstance(key, str) and not is_wildcard(key):
        return member(frame, value, key, line)
    return frame.item(value, key)


def member(frame: Frame, value: Value, name: str, line: int) -> Value:
    if value is UNKNOWN and name not in frame.libraries.untyped_attributes:
        return value
    if (found := frame.members.get((value, name))) is None:
        found = _member(frame, value, name, line)
        if not (found.flows or found.fields) or (
            not value.flows and found.fields and found.fields.keys() == {RECEIVER}
        ):
            frame.members[value, name] = found
    return found


def held(frame: Frame, value: Value, name: str, line: int) -> Value | None:
    """What a call that may be a mere reading gives, if it is one."""
    if value.form is not None or not (value.types or value.fields or value.flows):
        return None
    is_listed = name in (value.fields or ())
    is_an_attribute = (
        bool(value.types) and name in frame.libraries.attribute_names and not is_own_object(value)
    )
    if not (is_listed or is_an_attribute) and f"{ANY_TYPE}.{name}" in frame.libraries.calls:
        return None
    found = member(frame, value, name, line)
    if any(isinstance(kind, FunctionInfo | Bound | Symbol) for kind in found.types):
        return None
    if value.types:
        is_known = is_own_object(value) or name in frame.libraries.attribute_names
    else:
        frame.need(value, ITS_TYPE)
        is_known = not (value.flows or frame.program.is_a_method(name))
    return found if is_listed or is_known or frame.follows_labels else None


def _member(frame: Frame, value: Value, name: str, line: int) -> Value:
    if name in ASPECTS:
        return ASPECTS[name](frame, value)
    if name.isdecimal() and frame.lookup.language.enforces_types:
        return _by_position(frame, value, name)
    if value.form is not None:
        return (
            UNKNOWN if not (flows := all_flows(value)) else Value(tuple([flow.piece(name) for flow in flows]))
        )
    own = frame.item(value, name)
    # A field that only stands for what is at its own home still gets its type from the class.
    if value.fields and name in value.fields and (own.types or not own.home or own.home[1][-1:] != (name,)):
        return own
    found = NOTHING
    for kind in _unlike(frame, value.types, name) if len(value.types) > 1 else value.types:
        found = join(found, _of_type(frame, value, kind, name, own, line))
    if found is not NOTHING:
        return _with_few_symbols(frame, found) if len(found.types) > limits.SYMBOLS else found
    if not value.types and name in frame.libraries.attribute_names:
        frame.need(value, name)
    if name in frame.libraries.untyped_attributes and (
        rows := names.rows_here(frame, frame.libraries.attributes[f"{ANY_TYPE}.{name}"])
    ):
        return names.attribute(frame, name, rows, _viewed(value, rows) or own, line)
    if own.flows and not value.types and any(flow.guesses for flow in own.flows):
        weaker = (flow.guessed(1) if flow.guesses else flow for flow in credible(own.flows, 1))
        return replace(own, flows=tuple(weaker))
    return own


def _unlike(frame: Frame, kinds: tuple[Type, ...], name: str) -> Iterable[Type]:
    """One stands for all the classes that leave an attribute to the same bases outside the project."""
    if name not in frame.libraries.attribute_names:
        return kinds
    found: dict[object, Type] = {}
    for kind in kinds:
        if type(kind) is Instance and isinstance(kind.of, ClassInfo) and not _has(frame, kind.of, name):
            found.setdefault(frame.program.library_mixins(kind.of), kind)
        else:
            found[kind] = kind
    return found.values()


def _has(frame: Frame, owner: ClassInfo, name: str) -> bool:
    is_a_field = name in owner.writers or name in owner.declared_fields
    return bool(is_a_field or owner.definer(name) or frame.program.overriders(owner, name))


def _by_position(frame: Frame, value: Value, name: str) -> Value:
    """A field of a tuple, or of a class that is declared as one. Around any other type stands a wrapper."""
    own = frame.item(value, int(name))
    classes = (kind.of for kind in value.types if isinstance(kind, Instance))
    owners = [one for one in classes if isinstance(one, ClassInfo) and name in one.declared_fields]
    if owners:
        return join_all(_field(frame, owner, name, own, []) for owner in owners)
    return value if name == "0" and value.form is not Form.TUPLE and (value.types or not value.home) else own


def _with_few_symbols(frame: Frame, value: Value) -> Value:
    """`node = node.parent` makes ever more of them."""
    known = frame.libraries.beginnings
    return replace(
        value, types=tuple([it for it in value.types if type(it) is not Symbol or it.name in known])
    )


def _viewed(value: Value, rows: Sequence[AttributeModel]) -> Value | None:
    if any(row.same for row in rows):
        return Value(tuple([flow.copied() for flow in value.flows]))
    return next((viewed(value, row.view) for row in rows if row.view), None)


def _of_type(frame: Frame, value: Value, kind: Type, name: str, own: Value, line: int) -> Value:
    """NOTHING, if the type says nothing of the member."""
    if type(kind) is Instance:
        if isinstance(kind.of, str):
            return _of_library(frame, value, [kind.of], name, own, line)
        return _of_instance(frame, value, kind.of, kind.or_subclass, name, own, line)
    if type(kind) is Symbol:
        symbol = symbol_in(frame.libraries, kind.name, name)
        if name in frame.libraries.untyped_attributes and not frame.libraries.describes(symbol.name):
            return NOTHING
        found = names.value_of(frame, symbol, line)
        return replace(found, flows=union(found.flows, own.flows)) if own.flows else found
    if type(kind) is Namespace:
        meaning = frame.program.member(kind, name)
        return NOTHING if meaning is None else names.value_of(frame, meaning, line)
    if isinstance(kind, ClassInfo):
        return _of_class(frame, value, kind, name, line)
    if isinstance(kind, Ancestors):
        receiver = frame.item(value, RECEIVER)
        definer = next(filter(None, (base.definer(name) for base in kind.of.bases)), None)
        if definer:
            return _defined(frame, receiver, [definer], name, UNKNOWN, line)
        return _of_library(frame, receiver, kind.of.library_lineage, name, UNKNOWN, line)
    return NOTHING


def _of_library(frame: Frame, value: Value, owners: Sequence[str], name: str, own: Value, line: int) -> Value:
    libraries = frame.libraries
    for owner in owners:
        if attribute := libraries.member(libraries.attributes, owner, name):
            qualified, rows = attribute
            if any(row.declared for row in rows):
                own = _cleaned(frame, value, validated_fields(frame, value), rows[0].cleaned_by, line)
            return names.attribute(frame, qualified, rows, _viewed(value, rows) or own, line)
        if method := libraries.member(libraries.calls, owner, name):
            if (owner, name) in libraries.refined:
                frame.need(value, ITS_TYPE)  # A declared type may hide a narrower one.
            return _with_receiver((Symbol(method[0]),), value)
    return _any_method(frame, value, owners) if name.isidentifier() else NOTHING


def _any_method(frame: Frame, value: Value, owners: Sequence[str]) -> Value:
    for owner in owners if _ANY_METHOD in frame.libraries.method_names else ():
        if method := frame.libraries.member(frame.libraries.calls, owner, _ANY_METHOD):
            return _with_receiver((Symbol(method[0]),), value)
    return NOTHING


def _cleaned(frame: Frame, form: Value, data: Value, stem: str | None, line: int) -> Value:
    if not stem or not data.flows or frame.function.code.name.rpartition(".")[2].startswith(stem):
        return data
    owners = [kind.of for kind in form.types if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo)]
    hooks = {name: None for owner in owners for one in owner.lineage for name in one.code.methods}
    fields = dict(data.fields or {})
    for name in (name for name in hooks if name.startswith(stem)):
        state, frame.state = frame.state, frame.state.fork()
        hook = next(filter(None, (_method(owner, name) for owner in owners)), None)
        given = [frame.item(data, name.removeprefix(stem))] * bool(hook and hook.code.parameters[1:])
        cleaned = frame.call(member(frame, form, name, line), Arguments(line, line, given))
        fields[name.removeprefix(stem)], frame.state = cleaned, state
    data = with_fields(data, fields) if fields else data
    whole = [method for owner in owners if (method := _method(owner, stem.rstrip("_")))]
    if whole and _sets_items(whole[0]) and whole[0] is not frame.function:
        note = say("{function}() may put something else in its place", function=whole[0].code.name)
        return marked(data, Mark(MarkKind.CONDITIONAL, whole[0].module.path, whole[0].code.line, note))
    return data


def _method(owner: ClassInfo, name: str) -> FunctionInfo | None:
    return definer.method(name) if (definer := owner.definer(name)) else None


def _sets_items(function: FunctionInfo) -> bool:
    """At keys that are computed, and so may be any."""
    targets = (node.targets[0] for node in walk(function.code.body) if isinstance(node, ir.Assign))
    return any(isinstance(target, ir.Index) and not isinstance(target.key, ir.Const) for target in targets)


def _of_class(frame: Frame, value: Value, owner: ClassInfo, name: str, line: int) -> Value:
    if owner.code.has_a_class_side and (own := _method(owner, ir.CLASS_SIDE + name) or _method(owner, name)):
        return bound(typed(own), value if own.code.kind is FunctionKind.CLASS_METHOD else instance_of(value))
    definer = owner.definer(name)
    if definer is None:
        return _of_library(frame, value, owner.library_lineage, name, UNKNOWN, line)
    method = definer.method(name)
    found = _class_variable(frame, definer, name)
    if method and method.code.kind is FunctionKind.CLASS_METHOD:
        return bound(found, value)
    if not method and frame.program.is_mutated(definer.module, name):
        return frame.lookup.read_shared(Cell(f"{definer!r}.{name}"), replace(found, consts=(), text=HOLE))
    return found


def _of_instance(
    frame: Frame, value: Value, owner: ClassInfo, or_subclass: bool, name: str, own: Value, line: int
) -> Value:
    definers = [definer] if (definer := owner.definer(name)) else []
    if or_subclass and owner.subclasses and (overriders := frame.program.overriders(owner, name)):
        frame.need(value, name)
        definers += overriders
    if definers and any(name in definer.code.methods for definer in definers):
        found = _defined(frame, value, definers, name, own, line)
        # A library may itself implement the methods that are only declared.
        return _any_method(frame, value, owner.library_lineage) if found is NOTHING else found

    if name in owner.writers or name in owner.declared_fields:
        return _field(frame, owner, name, own, definers)
    if definers:
        return _defined(frame, value, definers, name, own, line)
    found = _of_library(frame, value, frame.program.library_mixins(owner), name, own, line)
    if found is NOTHING and value.fields and INHERITED in value.fields:
        return join(own, Value(tuple([flow.piece(name) for flow in all_flows(value.fields[INHERITED])])))
    return found


def _defined(
    frame: Frame, receiver: Value, definers: list[ClassInfo], name: str, own: Value, line: int
) -> Value:
    """A member that a class body defines, as an instance sees it."""
    found = NOTHING
    for definer in definers:
        method = definer.method(name)
        if method and method.code.abstract:
            continue
        value = _class_variable(frame, definer, name)
        kind = method.code.kind if method else None
        if kind is FunctionKind.METHOD:
            value = bound(value, receiver)
        elif kind is FunctionKind.CLASS_METHOD:
            value = bound(value, class_of(receiver))
        elif kind is FunctionKind.GETTER:
            value = _got(frame, bound(value, receiver), line)
        elif any(map(_is_method, value.types)):
            value = bound(value, receiver)
        elif kind is None and value.form is None:
            value = _over(own, value)
        found = join(found, value)
    return found


def _got(frame: Frame, getter: Value, line: int) -> Value:
    """A getter's result may name the getter again, which must not call it for ever."""
    if getter.types in frame.getters:
        return UNKNOWN
    frame.getters.append(getter.types)
    try:
        return frame.call(getter, Arguments(line, line))
    finally:
        frame.getters.pop()


def _is_method(kind: Type) -> bool:
    return isinstance(kind, FunctionInfo) and kind.takes_receiver


def _class_variable(frame: Frame, definer: ClassInfo, name: str) -> Value:
    method = definer.method(name)
    if name in definer.code.variables:
        value = frame.lookup.variable(definer.body, name) or UNKNOWN
        if method is None or any(isinstance(kind, FunctionInfo) for kind in value.types):
            return value
    return typed(method) if method else UNKNOWN


def bound(function: Value, receiver: Value) -> Value:
    kinds = tuple([Bound(kind) if isinstance(kind, FunctionInfo) else kind for kind in function.types])
    return _with_receiver(kinds, receiver, function.fields)


def _with_receiver(kinds: tuple[Type, ...], receiver: Value, fields: dict[Key, Value] | None = None) -> Value:
    return Value((), kinds, fields={**(fields or {}), RECEIVER: receiver}, weight=receiver.weight + 1)


def class_of(value: Value) -> Value:
    kinds = (kind.of if isinstance(kind, Instance) else kind for kind in value.types)
    return Value(types=tuple([kind for kind in kinds if isinstance(kind, ClassInfo)]))


def instance_of(value: Value) -> Value:
    return Value(types=tuple([Instance(kind) for kind in class_of(value).types if type(kind) is ClassInfo]))


def _field(frame: Frame, owner: ClassInfo, name: str, own: Value, definers: list[ClassInfo]) -> Value:
    """An instance's field: what the caller put there, in the shape that the class gives it."""
    if name in owner.declared_fields:
        module, expr = owner.declared_fields[name]
        annotation = frame.lookup.outside_functions(module, expr)
        if any(trait.validates for trait in declared.traits(frame.libraries, owner)):
            declarer = next(ancestor for ancestor in owner.lineage if name in ancestor.code.declared)
            defaults = [_class_variable(frame, definer, name) for definer in definers]
            if mark := declaration_mark(frame, declarer, name, annotation, *defaults):
                return marked(own, frame.narrowing(mark))
            own = through_validators(frame, owner, name, own, declarer.body.code.line)
        if kinds := declared.instances(frame.libraries, annotation):
            return own if own.types else replace(own, types=kinds)

    writers = owner.writers.get(name, [])
    others = tuple([writer for writer in writers if writer is not frame.function])
    held = [_class_variable(frame, definer, name) for definer in definers]
    if others:
        left = frame.lookup.field(others, name)
        held.insert(0, Value(types=left.types) if frame.lookup.is_transient(owner) else left)
    if len(others) < len(writers) or not held:
        held.append(UNKNOWN)
    return _over(own, detached(join_all(held)))


def _over(own: Value, shape: Value) -> Value:
    """A field's flows, with the types and constants that it has unless the caller says otherwise."""
    if own.types or own.consts or not (shape.types or shape.consts or shape.fields or shape.flows):
        return own
    consts = shape.consts if shape.consts != (None,) else ()
    text = shape.text if consts or own.text == HOLE else own.text
    if not (shape.fields or shape.flows):
        return replace(own, types=shape.types, consts=consts, text=text)
    held = join_all(
        Value(types=inner.types) for inner in (shape.fields or {}).values() if inner.types and shape.form
    )
    whole, named = containers.taken_apart(shape)
    fields: dict[Key, Value] | None = own.fields if held is NOTHING else {ANY: held}
    for key, inner in named.items():
        if flows := inner.flows if is_own_object(inner) else all_flows(inner):
            known = containers.item(own, key)
            copies = [flow.copied() for flow in flows]
            fields = (fields or {}) | {key: replace(known, flows=union(known.flows, copies))}
    return replace(
        own,
        flows=union(own.flows, [flow.copied() for flow in whole]),
        types=shape.types,
        consts=consts,
        text=text,
        fields=fields,
    )
