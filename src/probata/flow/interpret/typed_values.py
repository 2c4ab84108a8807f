"""What declared types say of a value, in a language whose compiler enforces them."""

from msgspec.structs import replace

from probata.core import ir
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.flow.domain.values import WRAPPER, Instance, Value, is_own_object, marked, with_fields
from probata.flow.interpret import members
from probata.flow.interpret.frame import Frame
from probata.flow.models import declared
from probata.program.entities import ClassInfo, Symbol


def applied(frame: Frame, operands: list[Value], line: int) -> Value:
    """The type `Outer<Inner>`. One that only wraps a value is the inner type, which remembers the outer."""
    outer, inner = operands
    traits = [trait for kind in outer.types for trait in declared.traits(frame.libraries, kind)]
    if not outer.types and outer.fields and WRAPPER in outer.fields:  # An alias that takes an argument.
        return applied(frame, [outer.fields[WRAPPER], inner], line)
    if not any(trait.wraps for trait in traits) or any(type(kind) is not Symbol for kind in outer.types):
        return outer
    fields = inner.fields or {}
    is_telling = WRAPPER not in fields or any(trait.source or trait.checks for trait in traits)
    return with_fields(inner, {**fields, WRAPPER: outer}) if is_telling else inner


def payload(frame: Frame, operands: list[Value], line: int) -> Value:
    """The field that a pattern takes from a value, once that is known to be of some class or variant."""
    value, kind, name = operands[0], operands[1], str(operands[2].consts[0])
    if owners := [Instance(one) for one in kind.types if isinstance(one, ClassInfo)]:
        return members.member(frame, replace(value, types=tuple(owners), form=None), name, line)
    # A library's variant or wrapper is the value that it holds.
    return value if name.isdecimal() else members.member(frame, value, name, line)


def enforced(frame: Frame, value: Value, kind: ir.Expr | None, name: str, line: int) -> Value:
    """The value, as a variable, a parameter or a result of this type can hold it."""
    if kind is None or not (value.flows and frame.lookup.language.enforces_types) or is_own_object(value):
        return value
    if not declared.is_narrow(frame.libraries, frame.lookup.outside_functions(frame.module, kind)):
        return value
    is_named = name.rstrip("'").rpartition(".")[2].isidentifier()
    note = (
        say("the declared type of `{name}` admits no free text", name=name.rstrip("'"))
        if is_named
        else say("its declared type admits no free text")
    )
    return marked(value, frame.narrowing(Mark(MarkKind.SAFE, frame.module.path, line, note)))
