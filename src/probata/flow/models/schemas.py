"""Builds the schemas of validation libraries, call by call."""

from collections.abc import Callable
from functools import reduce

from msgspec.structs import replace

from probata.catalog.models import SchemaStep
from probata.core import ir, limits
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow.domain import containers
from probata.flow.domain.schema import SURELY_A_SCHEMA, Schema
from probata.flow.domain.summary import ITS_TYPE, ITS_VALUE, Context, Summary
from probata.flow.domain.taint import WHOLE, Key, clears_everything, is_wildcard, shared_marks, then
from probata.flow.domain.values import ANY, UNKNOWN, Instance, Value, all_flows, texts_of
from probata.flow.interpret import names
from probata.flow.interpret.frame import Frame
from probata.flow.models.text_operations import pattern_of
from probata.program.entities import ClassInfo, FunctionInfo

_GIVEN_INPUT = Context(tracked=((0, ()),), is_remote=True)


def built(
    frame: Frame, step: SchemaStep, name: str, base: Value | None, given: list[Value], line: int
) -> Value:
    """`base` is the schema that the call adds to, and `given` the arguments that the step reads."""
    schema = read(frame, base, line) if base else Schema()
    if step.effect:
        own = (names.effect_mark(frame, step.effect, line, f"{name.rpartition('.')[2]}()"),)
        schema = replace(schema, marks=own) if step.does == "object" else _adding(schema, step, own)
    schema = _STEPS[step.does](frame, step, schema, given, line)
    schema = replace(schema, converts=True) if step.converts else schema
    if schema.depth > 2 * limits.FIELD_DEPTH:
        schema = unread(frame, line)
    kinds = [Instance(step.makes)] if step.makes else (base or UNKNOWN).types
    return Value((), (*[kind for kind in kinds if type(kind) is Instance], schema), SURELY_A_SCHEMA, True)


def read(frame: Frame, value: Value, line: int) -> Schema:
    """The schema that a value is, or that an object of schemas or a class of decorated fields stands for."""
    if found := [kind for kind in value.types if type(kind) is Schema]:
        schema = reduce(Schema.either, found)
        return schema if value.consts == SURELY_A_SCHEMA else in_doubt(schema)
    if value.fields is not None and not value.types and not containers.is_sequence(value):
        return _object(frame, Schema(), value, line)
    frame.need(value, ITS_TYPE)
    return unread(frame, line)


def pieces(frame: Frame, shape: Value, written: ir.Expr | None) -> list[Value]:
    """Of `{...paging, ...more, id}`, where only a caller knows the schemas that `more` holds."""
    match written:
        case ir.Op("object", (ir.Container(items=items),)) if not shape.closed:
            return [_piece(frame, shape, item) for item in items]
    return [shape]


def _piece(frame: Frame, shape: Value, item: ir.Item) -> Value:
    if isinstance(item.key, ir.Const) and isinstance(key := item.key.value, str):
        return containers.mapping({key: frame.item(shape, key)})
    return frame.evaluate(item.value) if item.spread and isinstance(item.value, ir.Name) else UNKNOWN


def holds_one(value: Value) -> bool:
    return any(type(kind) is Schema for kind in value.types) or any(
        map(holds_one, (value.fields or {}).values())
    )


def of_class(frame: Frame, owner: ClassInfo) -> Schema:
    """Each field must pass all its decorators."""
    fields: dict[Key, Schema] = {}
    for ancestor in reversed(owner.lineage):
        if ir.DECORATED_FIELDS in ancestor.code.variables:
            listed = frame.lookup.variable(ancestor.body, ir.DECORATED_FIELDS) or UNKNOWN
            for key, decorators in (listed.fields or {}).items():
                own = [kind for kind in decorators.types if type(kind) is Schema]
                fields[key] = reduce(Schema.marked, [one.marks for one in own], Schema())
    return Schema().with_fields(fields)


def in_doubt(schema: Schema) -> Schema:
    """The same, where it is not known to be in force."""
    marks = tuple(map(_doubted, schema.marks))
    doubted = replace(schema, marks=marks, each=schema.each and in_doubt(schema.each), converts=False)
    return doubted.with_fields({key: in_doubt(inner) for key, inner in schema.fields})


def _doubted(mark: Mark) -> Mark:
    if mark.kind is MarkKind.CONDITIONAL:
        return mark
    grammars = ("document",) if mark.kind is MarkKind.STRINGIFIED else ()
    note = say("a schema would hold it to less, but is not seen to be enforced")
    return replace(mark, kind=MarkKind.CONDITIONAL, note=note, detail=grammars)


def unread(frame: Frame, line: int) -> Schema:
    return Schema(
        (frame.mark(MarkKind.CONDITIONAL, line, say("it must pass a rule that could not be read")),)
    )


def _adding(schema: Schema, step: SchemaStep, marks: tuple[Mark, ...]) -> Schema:
    return replace(schema, advice=then(schema.advice, marks)) if step.advises else schema.marked(marks)


def _object(frame: Frame, schema: Schema, shape: Value, line: int) -> Schema:
    if any(type(kind) is Schema for kind in shape.types):
        other = read(frame, shape, line)
        is_only_fields = len(shape.types) == 1
        marks = schema.marks if is_only_fields else shared_marks(schema.marks, other.marks)
        return replace(schema, marks=marks).with_fields(dict(other.fields))
    frame.need(shape, ITS_TYPE)
    listed = {key: inner for key, inner in (shape.fields or {}).items() if not is_wildcard(key)}
    schema = schema if shape.closed else replace(schema, marks=unread(frame, line).marks)
    return schema.with_fields({key: read(frame, inner, line) for key, inner in listed.items()})


def _fields(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    return reduce(lambda so_far, shape: _object(frame, so_far, shape, line), given, schema)


def _options(frame: Frame, given: list[Value], line: int) -> Schema:
    listed = [one for value in given for one in _elements(frame, value)]
    return reduce(Schema.either, [read(frame, one, line) for one in listed]) if listed else Schema()


def _elements(frame: Frame, value: Value) -> list[Value]:
    if not containers.is_sequence(value):
        return [value]
    return containers.positions(value) if value.closed else [UNKNOWN, frame.item(value, ANY)]


def _list(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    element = _options(frame, given, line) if given else schema
    return Schema(each=element, depth=element.depth + 1) if element.fields or element.each else element


def _union(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    return _options(frame, given, line)


def _pipe(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    last = _options(frame, given, line)
    last = last if last.fields or schema.fields else Schema(schema.marks).marked(last.marks)
    return replace(last, converts=True)


def _pattern(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    return _adding(schema, step, matching(frame, given[0] if given else UNKNOWN, line))


def matching(frame: Frame, source: Value, line: int) -> tuple[Mark, ...]:
    """What holds of a text in which a regular expression is found."""
    if (pattern := pattern_of(source)) is None:
        frame.need(source, ITS_VALUE)
        return unread(frame, line).marks
    mark = frame.mark(MarkKind.EXCLUDES, line, say("it must match its schema's pattern"), pattern.excludes)
    return (mark,) if pattern.anchored_at_start and pattern.anchored_at_end else ()


def _function(frame: Frame, given: list[Value]) -> tuple[ir.Function, Summary] | None:
    kinds = given[0].types if given else ()
    if len(kinds) != 1 or not isinstance(function := kinds[0], FunctionInfo):
        return None
    return function.code, frame.lookup.summary(function, _GIVEN_INPUT)


def _test(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    """A function that calls something, and is not seen to check anything, may be a defence."""
    doubt, found = unread(frame, line).marks, _function(frame, given[-1:])
    if found is None:
        return schema if schema.fields else _adding(schema, step, doubt)
    code, summary = found
    if not any(isinstance(node, ir.Call) for node in walk(code.body)):
        doubt = ()
    if schema.fields:
        return schema.with_fields(
            {key: one.marked(doubt) for key, one in schema.fields if key in code.mentions}
        )
    if_true = summary.facts[0] if summary.facts else {}
    marks = then(summary.validates.get((0, (), WHOLE), ()), if_true.get((0, (), WHOLE), ()))
    return _adding(schema, step, marks or doubt)


def _change(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    found = _function(frame, given)
    if not schema.fields and clears_everything(schema.marks):
        return schema
    if found is None or schema.fields or schema.each:
        return replace(unread(frame, line), converts=True, places=schema.places)
    flows = [flow for flow in all_flows(found[1].result) if flow.root == 0]
    gone: tuple[Mark, ...] = (
        frame.mark(MarkKind.SAFE, line, say("its schema puts another value in its place")),
    )
    marks = reduce(shared_marks, [flow.marks for flow in flows], gone)
    return replace(schema.marked(marks), converts=True)


def _place(frame: Frame, step: SchemaStep, schema: Schema, given: list[Value], line: int) -> Schema:
    named = [text for value in given for one in _elements(frame, value) for text in texts_of(one)]
    ends = [tuple(name.removesuffix(".*").split(".")) for name in named] if given else [()]
    starts: list[tuple[str, ...]] = [(part,) for part in step.parts] or [()]
    return replace(schema, places=tuple([(*start, *end) for start in starts for end in ends]))


_STEPS: dict[str, Callable[[Frame, SchemaStep, Schema, list[Value], int], Schema]] = {
    "narrow": lambda _, __, schema, ___, ____: schema,
    "open": lambda _, __, schema, ___, ____: replace(schema, marks=()),
    "unread": lambda frame, _, schema, __, line: replace(unread(frame, line), places=schema.places),
    "object": _fields,
    "list": _list,
    "union": _union,
    "pipe": _pipe,
    "pattern": _pattern,
    "test": _test,
    "change": _change,
    "place": _place,
}
