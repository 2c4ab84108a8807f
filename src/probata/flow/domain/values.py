"""What is known of a value: the flows in it, its types, its constants and its fields."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from probata.catalog.models import RouteModel
from probata.core import limits
from probata.core.claims import HOLE, Origin
from probata.core.ir import Form, Scalar
from probata.core.marks import Cause, Mark
from probata.core.steps import Step
from probata.flow.domain import affixes
from probata.flow.domain.bounds import widened
from probata.flow.domain.schema import Schema
from probata.flow.domain.taint import (
    BLUR,
    LEAD,
    WILDCARD,
    Flow,
    Flows,
    Home,
    Key,
    Path,
    Root,
    Source,
    credible,
    is_wildcard,
)
from probata.flow.domain.union import as_leads, ranked, union
from probata.program.entities import ClassInfo, FunctionInfo, Namespace, Symbol


class Instance(Struct, frozen=True, cache_hash=True):
    """An object of a class of the project, or of a library's type."""

    of: ClassInfo | str
    or_subclass: bool = False


class Bound(Struct, frozen=True):
    """A method with its receiver, which is in the field RECEIVER."""

    function: FunctionInfo


class Ancestors(Struct, frozen=True):
    """The object in the field RECEIVER, seen without the members of this class."""

    of: ClassInfo


class Partial(Struct, frozen=True):
    """The callable in the field RECEIVER, with the arguments in the other fields already given."""


class Registrar(Struct, frozen=True):
    """A decorator that makes a function the handler of a route."""

    route: RouteModel
    paths: tuple[str, ...]
    at: Step


Type = (
    Symbol
    | Namespace
    | FunctionInfo
    | ClassInfo
    | Instance
    | Bound
    | Ancestors
    | Partial
    | Registrar
    | Schema
)

YIELDED = Instance("<generator>")
"""The type of what a function that yields gives its caller."""

_WEIGHT = attrgetter("weight")
_GUESSES = attrgetter("guesses")
_Element = TypeVar("_Element")

Identity = tuple[Root, Path, int]
"""A flow's root, path and part: what a check is a check of."""
Checks = dict[Identity, tuple[Mark, ...]]
AMBIENT: Identity = (Source(Origin.REMOTE, "<ambient>"), (), 0)
"""What holds of every flow at a sink, such as the content type of the response."""

# Fields that no program can name.
ANY = WILDCARD + "*"  # what was written at an unknown key
EACH = WILDCARD  # as a key to read: what a loop over the value gives
KEYS = "<keys>"
RECEIVER = "<receiver>"
INHERITED = "<inherited>"  # what was handed to a base class outside the project
WRAPS = "<wraps>"  # the function, as written, that a decorator's result stands for
WRAPPER = "<wrapper>"  # of a declared type, the one around it that only holds its value
PATTERN = "<pattern>"  # what a declaration says that a value must match
WRITTEN = "<written>"  # the text in a buffer


class Value(Struct, frozen=True, eq=False, gc=False):
    flows: Flows = ()
    """Of the value itself, and of any field that is not listed."""
    types: tuple[Type, ...] = ()
    consts: tuple[Scalar, ...] = ()
    """Every constant that it may be. Empty if it may be anything else."""
    firm: bool = False
    """Nothing elsewhere can change those constants, so a branch on them is decided."""
    text: str = HOLE
    fields: dict[Key, Value] | None = None
    weight: int = 0
    form: Form | None = None
    size: int = 0
    """How many of a sequence's first positions are exact. Later ones only keep their order."""
    closed: bool = False
    """It has no other positions or keys than those listed."""
    facts: tuple[Checks, Checks] | None = None
    """What holds if it is true, and what holds if it is false."""
    home: Home | None = None
    filled: bool = False
    """A container that has just gained an element, and so is not empty."""


UNKNOWN = Value()
NOTHING = Value()
"""No value at all, such as an argument that was not passed. Joining it changes nothing."""


@lru_cache(maxsize=None, typed=True)
def constant(scalar: Scalar) -> Value:
    """The same object each time, until the next program is analysed."""
    return Value((), (), (scalar,), True, affixes.clip(str(scalar)))


def constants(scalars: Iterable[Scalar], *, firm: bool) -> Value:
    value = join_all(map(constant, scalars))
    return value if firm or not value.firm else replace(value, firm=False)


def typed(kind: Type) -> Value:
    return Value((), (kind,))


def tainted(flows: Flows) -> Value:
    return Value(flows) if flows else UNKNOWN


def texts_of(value: Value) -> tuple[str, ...]:
    """The texts that a value may be, if it can be nothing else."""
    texts = tuple([scalar for scalar in value.consts if isinstance(scalar, str)])
    return texts if len(texts) == len(value.consts) else ()


def all_flows(value: Value) -> Flows:
    flows = value.flows
    if value.fields:
        for inner in value.fields.values():
            if inner.flows or inner.fields:
                flows = union(flows, all_flows(inner)) if flows else all_flows(inner)
    return flows


def has_flows(value: Value) -> bool:
    return bool(value.flows or (value.fields and any(map(has_flows, value.fields.values()))))


def each_flow(value: Value) -> list[Flow]:
    """As `all_flows`, but none is merged with another."""
    flows = list(value.flows)
    for inner in value.fields.values() if value.fields else ():
        flows += each_flow(inner) if inner.fields else inner.flows
    return flows


def carried(value: Value) -> Flows:
    """The flows in whatever is computed from a value. Which of an object's fields that uses is a guess."""
    if not value.fields or value.form or WRITTEN in value.fields or not value.types:
        return all_flows(value)
    return union(
        value.flows, [flow.blurred() for flow in credible(all_flows(replace(value, flows=())), BLUR)]
    )


def map_flows(value: Value, change: Callable[[Flow], Flow | None]) -> Value:
    """The value with every flow in it changed or dropped; itself, if none was."""
    flows, fields = value.flows, value.fields
    if flows:
        flows = tuple(filter(None, map(change, flows)))
        flows = value.flows if flows == value.flows else flows
    if fields:
        fields = {
            key: map_flows(old, change) if old.flows or old.fields else old for key, old in fields.items()
        }
        fields = value.fields if fields == value.fields else fields
    return (
        value
        if flows is value.flows and fields is value.fields
        else replace(value, flows=flows, fields=fields)
    )


def inputs_of(value: Value) -> list[tuple[int, Path]]:
    """The inputs of the function that the value may be."""
    if value.home and type(root := value.home[0]) is int:
        return [(root, value.home[1])]
    if not value.flows:
        return []
    return [(flow.root, flow.path) for flow in value.flows if flow.exact and isinstance(flow.root, int)]


def tells_something(value: Value) -> bool:
    """Whether a field that holds this is worth listing."""
    if (
        value.flows
        or value.types
        or (value.home and not value.home[1])
        or (value.consts and value.consts != (None,))
    ):
        return True
    return any(map(tells_something, value.fields.values())) if value.fields else False


def marked(value: Value, mark: Mark) -> Value:
    return map_flows(value, lambda flow: flow.marked(mark))


def viewed(value: Value, view: str) -> Value:
    def view_of(flow: Flow) -> Flow:
        return replace(flow.piece(view), view=(view, flow.part))

    return tainted(tuple(map(view_of, all_flows(value))))


def with_unreachable(value: Value, unreachable: Flows, mark: Mark) -> Value:
    """Adds flows that would be in the value but for what `mark` says, so that the refuter can cite it."""
    if not unreachable:
        return value
    mark = replace(mark, cause=Cause.ABSENT)
    flows = union(value.flows, [flow.copied().marked(mark) for flow in unreachable])
    return value if flows is value.flows else replace(value, flows=flows)


def detached(value: Value) -> Value:
    """A value as another function sees it: free of this one's inputs, and no longer firm."""
    if not (value.flows or value.fields or value.firm or value.facts or value.home) and value.text.isascii():
        return value
    return replace(
        value,
        flows=tuple([_filled(flow) for flow in value.flows if not isinstance(flow.root, int)]),
        fields=value.fields and {key: detached(inner) for key, inner in value.fields.items()},
        firm=False,
        text=affixes.fill(value.text),
        facts=None,
        home=value.home if value.home and not isinstance(value.home[0], int) else None,
    )


def _filled(flow: Flow) -> Flow:
    return replace(flow, prefix=affixes.fill(flow.prefix), suffix=affixes.fill(flow.suffix))


def with_fields(value: Value, fields: dict[Key, Value]) -> Value:
    if len(fields) > limits.FIELDS + 1:
        keys = [key for key in fields if key not in (ANY, KEYS)]
        if value.form is None:
            # An object's fields are unrelated, so a slot that the spare ones shared would taint them all.
            keys = [key for key in keys if not (fields[key].flows or fields[key].types or fields[key].fields)]
        else:
            # Nor do a namespace's functions share one: a call of any would then be a call of them all.
            keys = [key for key in keys if not (type(key) is str and _is_a_function(fields[key]))]
        if spare := [fields.pop(key) for key in keys[limits.FIELDS - 1 :]]:
            if any(one.flows or one.fields for one in spare):
                widened("fields")
            if value.form:
                fields[ANY] = join_all([fields.get(ANY, NOTHING), *spare])
            value = replace(value, size=min(value.size, limits.FIELDS - 1), closed=False)
    weight = len(fields) + sum(map(_WEIGHT, fields.values()))
    if weight > limits.VALUE_WEIGHT:
        allowance = limits.VALUE_WEIGHT // len(fields)
        fields = {
            key: flattened(inner) if inner.weight > allowance else inner for key, inner in fields.items()
        }
        weight = len(fields) + sum(map(_WEIGHT, fields.values()))
    return replace(value, fields=fields, weight=weight)


def _is_a_function(value: Value) -> bool:
    return bool(value.types) and type(value.types[0]) is FunctionInfo


def thinned(value: Value) -> Value:
    """Each field keeps its likeliest flow, so a form may have any number. The others become leads."""
    fields = {}
    for key, field in (value.fields or {}).items():
        if field.weight > limits.THIN_WEIGHT:
            field = flattened(field)
        elif field.fields:
            field = thinned(field)
        if len(field.flows) > 2 or (len(field.flows) == 2 and LEAD not in map(_GUESSES, field.flows)):
            widened("flows in fields")
            first, *others = ranked(field.flows)
            field = replace(field, flows=union((first,), as_leads(others)))
        fields[key] = field
    return value if fields == value.fields else with_fields(value, fields)


def is_crowded(value: Value, most: int) -> bool:
    """Whether its fields hold so many flows beyond one each."""
    return value.weight > 0 and len(each_flow(value)) - len(value.fields or ()) > most


def is_own_object(value: Value) -> bool:
    """Whether it is of one of the project's classes."""
    return any(isinstance(kind, Instance) and isinstance(kind.of, ClassInfo) for kind in value.types)


def flattened(value: Value) -> Value:
    """What was in one field passes for each. In one of the project's objects, that makes it a mere lead."""
    if held := all_flows(replace(value, flows=())):
        widened("weight")
    inner = as_leads(held) if is_own_object(value) else [flow.blurred() for flow in credible(held, BLUR)]
    return Value(union(value.flows, inner), value.types, form=value.form)


def unlisted(value: Value, key: Key) -> Value:
    """A field that the value does not list."""
    home = value.home
    home = (home[0], (*home[1], key)) if home and len(home[1]) < limits.FIELD_DEPTH else None
    if value.flows:
        return Value(tuple([flow.field(key) for flow in value.flows]), home=home)
    return Value(home=home) if home else UNKNOWN


def join(one: Value, other: Value) -> Value:
    """A value that is either. It is `one` itself if `other` adds nothing."""
    if one is other or other is NOTHING:
        return one
    if one is NOTHING:
        return other
    if one is UNKNOWN or other is UNKNOWN:
        known = other if one is UNKNOWN else one
        if not (known.flows or known.types or known.fields):
            return UNKNOWN
    flows = union(one.flows, other.flows) if one.flows and other.flows else one.flows or other.flows
    types = one.types
    if other.types and other.types != types:
        types = _merged(types, other.types)
    consts = _merged(one.consts, other.consts) if one.consts and other.consts else ()
    if len(consts) > limits.CONSTANTS:
        consts = ()
    firm = one.firm and other.firm and bool(consts)
    if one.consts == (None,) or other.consts == (None,):
        # Nothing is read from or written with None, so the other value alone gives the shape.
        shape = other if one.consts == (None,) else one
        joined = replace(shape, flows=flows, consts=consts, firm=firm, facts=None, filled=False)
    else:
        joined = Value(
            flows,
            types,
            consts,
            firm,
            one.text if one.text == other.text else affixes.shared(one.text, other.text),
            home=one.home if one.home == other.home else None,
        )
        if one.fields is not None or other.fields is not None:
            joined = _join_fields(joined, one, other)
    return one if _same(one, joined) else joined


def join_all(values: Iterable[Value]) -> Value:
    joined = NOTHING
    for value in values:
        joined = join(joined, value)
    return joined


def _merged(one: tuple[_Element, ...], other: tuple[_Element, ...]) -> tuple[_Element, ...]:
    return one if one == other else (*one, *[element for element in other if element not in one])


def _join_fields(joined: Value, one: Value, other: Value) -> Value:
    mine, theirs = one.fields or {}, other.fields or {}
    fields = mine.copy()
    for key, inner in mine.items():
        if (same := theirs.get(key)) is not inner:
            fields[key] = _join_missing(inner, other, key) if same is None else join(inner, same)
    for key, inner in theirs.items():
        if key not in mine:
            fields[key] = _join_missing(inner, one, key)
    closed = one.closed and other.closed and one.size == other.size
    shaped = replace(joined, form=one.form or other.form, size=min(one.size, other.size), closed=closed)
    return with_fields(shaped, fields)


def _join_missing(inner: Value, lacking: Value, key: Key) -> Value:
    if lacking.flows and not is_wildcard(key) and key not in (KEYS, INHERITED, WRITTEN):
        return join(inner, unlisted(lacking, key))
    return replace(inner, firm=False) if inner.firm else inner


def _same(one: Value, other: Value) -> bool:
    return (
        one.flows == other.flows
        and one.text == other.text
        and one.types == other.types
        and one.consts == other.consts
        and one.firm == other.firm
        and one.home == other.home
        and one.filled == other.filled
        and one.fields == other.fields
        and (one.form, one.size, one.closed, one.facts) == (other.form, other.size, other.closed, other.facts)
    )
