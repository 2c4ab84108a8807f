"""Tells what a name means: a variable, a member, a type of the project's, or something of a library's."""

from functools import reduce

from probata.core import ir
from probata.core.ir import FunctionKind
from probata.languages.csharp.declarations import Declaration, Member
from probata.languages.csharp.linker import import_of
from probata.languages.csharp.lowering import Lowering, Typed
from probata.languages.csharp.project import Class, Found
from probata.languages.csharp.types import ARRAY, CHARACTER, NUMBER, TUPLE, UNTYPED, Type, sequence_of
from probata.languages.methods import NO_TARGETS, THIS

_SIZES = ("Length", "Count", "LongLength")
_UNWRAPPING = ("Value", "CurrentValue", "Result")
_COLLECTIONS = {
    ("ZipArchive", "Entries"): "System.IO.Compression.ZipArchiveEntry",
    ("IFormCollection", "Files"): "Microsoft.AspNetCore.Http.IFormFile",
}
"""The catalog gives no type to an element."""
_OF_A_PAIR = ("Key", "Value")


def declare(lowering: Lowering, name: str, kind: Type, line: int) -> ir.Name:
    lowering.scope.blocks[-1][name] = kind
    lowering.alphabets.pop(name, None)
    return ir.Name(name, line)


def part_named(lowering: Lowering, part: Declaration, line: int) -> ir.Name:
    lowering.scope.members.add(part.simple)
    if part.unit is lowering.place.unit:
        return ir.Name(part.name, line)
    imported = import_of(part.unit.path, part.name)
    if imported not in lowering.aliases:
        alias, taken = part.simple, {one.name for one in lowering.place.unit.declarations.values()}
        while alias in taken or alias in lowering.definitions:
            alias += "'"
        lowering.aliases[imported], lowering.definitions[alias] = alias, ir.Import(imported, line)
    return ir.Name(lowering.aliases[imported], line)


def class_named(lowering: Lowering, whole: Class, line: int) -> Typed:
    return Typed(part_named(lowering, whole.parts[-1], line), whole.type, is_class=True)


def library(lowering: Lowering, name: str, line: int) -> ir.Expr:
    """By its dotted name. The catalog says which of the file's `using`s supplies the first word."""
    first, *rest = name.split(".")
    lowering.scope.members.update((first, *rest))
    start: ir.Expr = ir.Name(first, line)
    return reduce(lambda base, word: ir.Field(base, word, line), rest, start)


def library_call(lowering: Lowering, name: str, line: int, *given: ir.Expr) -> ir.Call:
    lowering.scope.methods.add(name.rpartition(".")[2])
    return ir.Call(library(lowering, name, line), tuple(map(ir.Argument, given)), line, line)


def type_named(lowering: Lowering, kind: Type, line: int) -> ir.Expr:
    return class_named(lowering, kind.own, line).value if kind.own else library(lowering, kind.name, line)


def declared_type(lowering: Lowering, kind: Type, line: int) -> ir.Expr | None:
    kind = kind.known
    if kind.own and kind.is_narrow:
        return library(lowering, "System.Enum", line)
    return None if kind.is_known_by_content else type_named(lowering, kind, line)


def told(lowering: Lowering, typed: Typed, line: int) -> ir.Expr:
    """With its type said, where the engine would not know it."""
    declared = declared_type(lowering, typed.type, line) if typed.is_untold else None
    return ir.Assign(NO_TARGETS, typed.value, line, declared) if declared else typed.value


def converted(typed: Typed, line: int, to: Type = UNTYPED) -> ir.Expr:
    """A number that goes where text could holds no text, whatever it came from."""
    if typed.type.known.is_narrow and not (to.known.is_narrow or typed.is_class or _is_settled(typed.value)):
        return ir.Op("number", (typed.value,), line)
    return typed.value


def _is_settled(value: ir.Expr) -> bool:
    return isinstance(value, ir.Const) or (isinstance(value, ir.Op) and value.operator == "number")


def characters_in(array: Typed) -> str:
    """Empty unless it is an array of characters that are all written out."""
    items = array.value.items if isinstance(array.value, ir.Container) else ()
    written = [str(one.value.value) for one in items if isinstance(one.value, ir.Const)]
    return "".join(written) if array.type == Type(ARRAY, (CHARACTER,)) and len(written) == len(items) else ""


def is_a_place(value: ir.Expr) -> bool:
    """It can be written twice at no cost."""
    while isinstance(value, ir.Field):
        value = value.base
    return isinstance(value, ir.Name | ir.Const)


def held(lowering: Lowering, value: ir.Expr, line: int, bindings: list[ir.Expr]) -> ir.Expr:
    """What stands for a value that is needed twice. It may add an assignment to `bindings`."""
    if is_a_place(value):
        return value
    bindings.append(ir.Assign((temporary := lowering.temporary(line),), value, line))
    return temporary


def after(bindings: list[ir.Expr], value: ir.Expr, line: int) -> ir.Expr:
    return ir.Op("last", (*bindings, value), line) if bindings else value


def binding(bindings: list[ir.Expr], test: ir.Expr, line: int) -> ir.Expr:
    """A test that assigns first."""
    return ir.Op("and", (ir.Op("binds", tuple(bindings), line), test), line) if bindings else test


def this_object(lowering: Lowering, line: int) -> Typed:
    if lowering.scope.variable(THIS) is None:
        return class_named(lowering, lowering.whole, line)
    return Typed(ir.Name(THIS, line), lowering.whole.type)


def key_of(member: Member) -> str:
    """A set of records goes by their class, so that every way to it has one name."""
    is_a_set = member.type.simple.endswith("DbSet") and member.parameters is None
    return (member.type.argument(0).simple if is_a_set else "") or member.name


def unqualified(lowering: Lowering, name: str) -> list[Found]:
    holders = lowering.project.holders(lowering.place)
    return next(filter(None, (lowering.project.members(kind, name) for kind in holders)), [])


def read_name(lowering: Lowering, name: str, line: int, types: tuple[Type, ...] = ()) -> Typed:
    if (local := lowering.scope.variable(name)) is not None:
        alphabet = lowering.alphabets.get(name) if lowering.scope.is_lambda else None
        return Typed(alphabet or ir.Name(name, line), local)
    if name == "field" and lowering.scope.backing:
        return Typed(ir.Field(this_object(lowering, line).value, lowering.scope.backing, line))
    if not types and (found := unqualified(lowering, name)):
        return _declared_member(lowering, None, found[0], line)
    if whole := lowering.project.find(name, len(types), lowering.place):
        named = class_named(lowering, whole, line)
        return named._replace(type=named.type._replace(arguments=types))
    return outside(lowering, lowering.project.expanded(name, lowering.place.unit), line)


def outside(lowering: Lowering, path: str, line: int) -> Typed:
    """A library's type or namespace, or a member that the class inherits from one of those."""
    if path in lowering.project.named and lowering.project.library_bases(lowering.whole):
        lowering.scope.members.add(path)  # A class of the project's may have taken the bare name.
        if lowering.project.find(path, 0, lowering.place):
            return Typed(ir.Field(this_object(lowering, line).value, path, line))
    return Typed(library(lowering, path, line), path=path)


def read_member(lowering: Lowering, holder: Typed, name: str, line: int, arity: int = 0) -> Typed:
    project, kind = lowering.project, holder.type.known
    lowering.scope.members.add(name)
    if found := project.members(kind, name):
        return _declared_member(lowering, holder, found[0], line)
    if kind.simple == "IFileSystem" and name in ("File", "Directory", "Path"):  # It only wraps those classes.
        return outside(lowering, f"System.IO.{name}", line)
    if holder.path or holder.is_class:
        path = f"{holder.path or kind.name}.{name}"
        if whole := project.find(path, arity, lowering.place):
            return class_named(lowering, whole, line)
        if path == "System.String.Empty":
            return Typed(ir.Const(""), Type("System.String"))
        if name not in _SIZES:
            return Typed(ir.Field(holder.value, name, line), path=path)
    if name in _SIZES:
        return Typed(ir.Op("length", (holder.value,), line), NUMBER)
    if name in _UNWRAPPING and (holder.type.is_wrapper or kind.is_narrow or _is_a_task(holder.value, name)):
        return holder._replace(type=kind)
    return _of_a_library(lowering, holder, name, line)


def _is_a_task(value: ir.Expr, member: str) -> bool:
    callee = value.callee if isinstance(value, ir.Call) else None
    return member == "Result" and isinstance(callee, ir.Field) and callee.name.endswith("Async")


def _of_a_library(lowering: Lowering, holder: Typed, name: str, line: int) -> Typed:
    kind = holder.type.known
    names = kind.labels if name in kind.labels else [f"Item{at + 1}" for at in range(len(kind.arguments))]
    if kind.name == TUPLE and name in names:
        at = names.index(name)
        return Typed(ir.Index(holder.value, ir.Const(at), line), kind.argument(at), is_untold=True)
    value = ir.Field(told(lowering, holder, line), name, line)
    if (kind.simple, name) in _COLLECTIONS:
        return Typed(value, sequence_of(Type(_COLLECTIONS[kind.simple, name])))
    if name in kind.labels:  # An anonymous object's.
        return Typed(value, kind.argument(kind.labels.index(name)), is_untold=True)
    if kind.simple == "KeyValuePair" and name in _OF_A_PAIR:
        at = _OF_A_PAIR.index(name)
        return Typed(ir.Index(holder.value, ir.Const(at), line), kind.argument(at), is_untold=True)
    if kind.is_mapping and name in ("Keys", "Values"):
        listed = Type("IEnumerable", (kind.argument(name == "Values"),))
        return Typed(ir.Call(ir.Field(holder.value, f"<{name}>", line), (), line, line), listed)
    return Typed(value, NUMBER if kind.is_narrow else UNTYPED)


def _declared_member(lowering: Lowering, holder: Typed | None, found: Found, line: int) -> Typed:
    member, project = found.member, lowering.project
    kind, key = project.type_in(found, member.type), key_of(member)
    lowering.scope.members.add(key)
    if member.constant and (value := project.text(member.constant, member.home)) is not None:
        return Typed(ir.Const(value), kind)
    if member.parameters is not None:
        return Typed(ir.Field(holder_of(lowering, holder, member, line), key, line))
    if holder is None and lowering.scope.kind is FunctionKind.CLASS and member.home is lowering.place:
        return Typed(ir.Name(key, line), kind)
    value_held = ir.Field(holder_of(lowering, holder, member, line), key, line)
    return Typed(
        value_held, kind, is_untold=kind.known != project.type_in(Found(member, {}), member.type).known
    )


def holder_of(lowering: Lowering, holder: Typed | None, member: Member, line: int) -> ir.Expr:
    """What stands before a member in the IR."""
    if member.is_static or member.is_extension:
        return class_named(lowering, lowering.project.class_of[member.home], line).value
    return told(lowering, holder or this_object(lowering, line), line)


def note_change(lowering: Lowering, place: ir.Expr) -> None:
    """Records that a variable or a field is assigned, or that what a field holds is changed."""
    scope = lowering.scope
    if isinstance(place, ir.Name):
        scope.nonlocals.add(place.name)
    while isinstance(place, ir.Index):
        place = place.base
    if isinstance(place, ir.Name):
        lowering.alphabets.pop(place.name, None)
    if not isinstance(place, ir.Field) or not isinstance(place.base, ir.Name):
        return
    if place.base.name == THIS:
        writers = lowering.owner.writers.setdefault(place.name, {})
        writers.update({} if scope.is_lambda else {scope.index: None})
    elif scope.variable(place.base.name) is None:
        lowering.mutated.add(place.name)


def assignment(lowering: Lowering, place: ir.Expr, kind: Type, given: Typed, line: int) -> ir.Assign:
    known = given.type if given.is_untold or not kind.name else kind
    return ir.Assign((place,), converted(given, line, kind), line, declared_type(lowering, known, line))
