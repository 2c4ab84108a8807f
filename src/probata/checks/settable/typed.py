"""Classes and structs that a framework fills from a request, in Java, TypeScript and Go."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache

from msgspec.structs import replace

from probata.checks.reading.words import name_of
from probata.checks.settable.code import Code, Written, last_name, methods_of, place_of
from probata.checks.settable.fates import NESTED, Following, may_confer
from probata.checks.settable.members import Outlines
from probata.core import ir, lazy, limits
from probata.core.messages import say
from probata.core.settable import Declaration, Fate, Place, Shape, Use
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_QUOTED = lazy.pattern(r'"([^"]*)"')
_ACCESSOR = lazy.pattern(r"(?:get|set|is)([A-Z])(.*)")
_WORD = lazy.pattern(r"\w+")


class TypedClasses:
    def __init__(self, code: Code, files: dict[str, str]) -> None:
        self._code, self._outlines = code, Outlines(files)
        self._words = code.words.typed[code.program.language.name]
        self._mentioning = cache(code.mentioning)
        self._shapes: dict[tuple[ClassInfo, bool], Shape] = {}

    def declarations(self, owner: ClassInfo) -> Iterator[Declaration]:
        shape = self._shape(owner, is_json=True)
        if not (shape.fields or shape.withheld):
            return
        outlines = [self._outlines.of(one) for one in owner.lineage]
        every = self._shape(owner, is_json=False)
        found = list(self._uses(owner, {owner})) if may_confer(every) else []
        # A form is bound through setters, which know nothing of the annotations for JSON.
        uses = [use for use, is_json in found if is_json], [use for use, is_json in found if not is_json]
        marks = [*(it.marks for it in outlines), *(one.marks for it in outlines for one in it.members)]
        is_stored = any(re.search(self._words.stored, one) for one in marks)
        is_validated = any(re.search(self._words.validated, one) for one in marks)
        is_alone = not (found or is_stored or owner.subclasses)
        yield Declaration(
            at=place_of(owner.body),
            name="" if owner.code.name.startswith("<") else last_name(owner.code.name),
            shape=every if uses[1] else shape,
            uses=(*(_narrowed(use, shape) if uses[1] else use for use in uses[0]), *uses[1]),
            may_have_other_uses=is_validated and is_alone and may_confer(shape) and not self._is_used(owner),
            is_of_a_model=is_stored,
        )

    def _shape(self, owner: ClassInfo, *, is_json: bool) -> Shape:
        if (owner, is_json) not in self._shapes:
            self._shapes[owner, is_json] = Shape()  # Ends a cycle among the bases.
            self._shapes[owner, is_json] = self._fields(owner, is_json)
        return self._shapes[owner, is_json]

    def _fields(self, owner: ClassInfo, is_json: bool) -> Shape:
        shape, outline, path = Shape(), self._outlines.of(owner), owner.module.path
        for base in owner.code.bases:
            shape = shape.joined(self._inherited(Written(owner.body, base), is_json))
        fields, withheld = {}, {}
        for member in outline.members:
            if re.search(self._words.skipped, member.marks) or re.fullmatch(
                self._words.unexported, member.name
            ):
                continue
            at, name = (Place(path, member.line),), member.name
            if member.is_a_method and (accessor := _ACCESSOR.fullmatch(name)):
                name = accessor[1].lower() + accessor[2]
            if is_json and re.search(self._words.withheld, member.marks):
                withheld[name] = at
            elif not member.is_a_method:
                fields[name] = at
        for listed in re.findall(self._words.class_withholds, outline.marks) if is_json else ():
            withheld |= dict.fromkeys(_QUOTED.findall(listed), (place_of(owner.body),))
        return shape.joined(Shape(fields).without(withheld))

    def _inherited(self, base: Written, is_json: bool) -> Shape:
        """Of a base, which Nest's `OmitType` and its kin may have made of another."""
        function, expr = base
        if isinstance(known := self._code.meaning(function, expr), ClassInfo):
            return self._shape(known, is_json=is_json)
        words, shape = self._code.words.schemas, Shape()
        if (
            not isinstance(expr, ir.Call)
            or name_of(expr) not in words.wraps | words.extends | words.keeps | words.drops
        ):
            return shape
        for one in expr.arguments:
            shape = shape.joined(self._inherited(base.part(one.value), is_json))
        names = self._code.arguments(function, expr, 1)
        if name_of(expr) in words.keeps:
            return shape.only(names)
        return shape.without(names).listed_at(base.place) if name_of(expr) in words.drops else shape

    def _is_used(self, owner: ClassInfo) -> bool:
        """By the program itself, which makes one, returns one or builds another class of it."""
        for function in self._mentioning(last_name(owner.code.name)):
            made = [call.callee for call in self._code.reader.body(function).calls]
            bases = [base for one in function.module.classes for base in one.code.bases]
            if any(self._code.refers(function, one, owner) for one in (function.code.returns, *made, *bases)):
                return True
        return False

    def _uses(self, owner: ClassInfo, seen: set[ClassInfo]) -> Iterator[tuple[Use, bool]]:
        """Each with whether it is of JSON. A class is also used wherever one that holds it is."""
        name = last_name(owner.code.name)
        is_local = name != owner.code.name.rpartition(".")[2] or name.startswith("<")
        for function in owner.module.functions if is_local else self._mentioning(name):
            yield from self._bound(function, owner)
            yield from ((use, True) for use in self._decoded(function, owner))
            holder = function.owner
            if holder and holder not in seen and self._holds(holder, owner):
                seen.add(holder)
                for one in (holder, *holder.descendants):
                    yield from ((_nested(use), is_json) for use, is_json in self._uses(one, seen))

    def _holds(self, holder: ClassInfo, owner: ClassInfo) -> bool:
        name, taken = last_name(owner.code.name), self._shape(holder, is_json=True)
        members = self._outlines.of(holder).members
        is_named = any(name in _WORD.findall(one.type) and taken.takes(one.name) for one in members)
        return is_named and self._means(holder.body, name, owner)

    def _means(self, function: FunctionInfo, name: str, owner: ClassInfo) -> bool:
        """A bare name is taken for the class unless it is known to be another."""
        known = self._code.meaning(function, ir.Name(name, 0))
        return known is owner or not isinstance(known, ClassInfo)

    def _bound(self, function: FunctionInfo, owner: ClassInfo) -> Iterator[tuple[Use, bool]]:
        """As a handler's parameter."""
        code = self._code
        for parameter in (
            function.code.parameters if self._words.body_marks and function in code.reader.handlers else ()
        ):
            marks = self._marks(function, parameter)
            is_json = bool(marks & self._words.body_marks)
            is_a_form = bool(self._words.form_marks) and marks <= self._words.form_marks
            is_a_form = is_a_form and all(one.entry.rest for one in code.reader.handlers[function])
            if (is_json or is_a_form) and self._is_of(function, parameter, owner):
                fate = Following(code).of_variable(function, parameter.name)
                if not marks and any(map(self._mentioning, self._words.resolvers)):
                    fate |= Fate(
                        doubt=say("the client must fill the parameter, and not the program's resolver")
                    )
                narrowed = None if is_json else self._binder(function, owner)
                routes = code.routes(function)
                use = Use(
                    at=place_of(function),
                    function=function.code.name,
                    fate=fate,
                    routes=routes,
                    narrowed=narrowed,
                )
                yield use, is_json

    def _marks(self, function: FunctionInfo, parameter: ir.Parameter) -> set[str]:
        """Java's annotations are lowered as a default, and TypeScript's decorators as an assignment."""
        assignments = self._code.reader.body(function).assignments
        written = [
            parameter.default,
            *(it.value for it in assignments if name_of(it.targets[0]) == parameter.name),
        ]
        parts = walk(tuple(filter(None, written)))
        marks = (one for one in parts if isinstance(one, ir.Op) and one.operator in ("annotated", "|"))
        return {name_of(mark) for one in marks for mark in one.operands} - {parameter.name}

    def _is_of(self, function: FunctionInfo, parameter: ir.Parameter, owner: ClassInfo) -> bool:
        if self._code.refers(function, parameter.declared, owner):
            return True
        # The IR has no type for a list of them.
        name, own = last_name(owner.code.name), re.escape(parameter.name)
        lines = self._code.reader.texts.lines(function.module)[
            function.code.line - 1 : function.code.end_line
        ]
        heading = " ".join(lines).partition("{")[0]
        kind = re.escape(name)
        is_listed = re.search(rf"\b{kind}(>|\[\])\s+{own}\b|\b{own}\s*:\s*{kind}\[\]", heading)
        return is_listed is not None and self._means(function, name, owner)

    def _binder(self, handler: FunctionInfo, owner: ClassInfo) -> Shape | None:
        """What the handler's class, or any advice, lets a form bind. Its patterns may hold `*`."""
        words, code, shape = self._code.words.binder, self._code, None
        every = self._shape(owner, is_json=False)
        for function in (*self._mentioning(words.allows), *self._mentioning(words.disallows)):
            is_own = handler.owner is not None and function.owner in handler.owner.lineage
            if (
                not is_own
                and function.owner
                and any(it in code.reader.handlers for it in methods_of(function.owner))
            ):
                continue
            for call in code.reader.body(function).calls:
                if name_of(call) in (words.allows, words.disallows):
                    patterns = code.arguments(function, call).items()
                    # Spring ignores case only in what it disallows.
                    fold = str if name_of(call) == words.allows else str.lower
                    named = {
                        name: at
                        for name in every.fields
                        for it, at in patterns
                        if fnmatchcase(fold(name), fold(it))
                    }
                    start = shape or Shape(is_open=True)
                    shape = start.only(named) if name_of(call) == words.allows else start.without(named)
                    shape = shape.listed_at(Written(function, call).place)
        return shape

    def bound_in(self, function: FunctionInfo) -> Iterator[ClassInfo]:
        """The classes of whose forms this function may list the fields."""
        words = self._code.words.binder
        if function.owner and self._code.reader.texts.says(
            function, words.allows.lower(), words.disallows.lower()
        ):
            for method in methods_of(function.owner):
                kinds = (
                    self._code.meaning(method, one.declared) for one in method.code.parameters if one.declared
                )
                yield from (kind for kind in kinds if isinstance(kind, ClassInfo))

    def _decoded(self, function: FunctionInfo, owner: ClassInfo) -> Iterator[Use]:
        """As a variable that a request is decoded into."""
        code, body = self._code, self._code.reader.body(function)
        variables = {
            name_of(one.targets[0])
            for one in (body.assignments if self._words.decoders else ())
            if code.refers(function, one.declared, owner)
            or (isinstance(one.value, ir.Call) and code.meaning(function, one.value.callee) is owner)
        }
        for call in body.calls if variables else ():
            for position, one in enumerate(call.arguments):
                if (
                    isinstance(one.value, ir.Name)
                    and one.value.name in variables
                    and self._fills(function, call, position)
                ):
                    fate = Following(code, origin=call).of_variable(function, one.value.name)
                    at = Written(function, call).place
                    yield Use(at=at, function=function.code.name, fate=fate, routes=code.routes(function))

    def _fills(self, function: FunctionInfo, call: ir.Call, position: int, depth: int = 0) -> bool:
        """Whether the call writes a request to this argument, itself or in the project's helpers."""
        code = self._code
        callees = code.callees(function, call)
        if not callees:
            is_decoded = name_of(call) in self._words.decoders and code.is_request(Written(function, call))
            return is_decoded or name_of(call) in self._words.binders
        for callee in callees if depth < limits.SETTABLE_HOPS else ():
            names = [one.name for one in callee.code.parameters[callee.takes_receiver :]][
                position : position + 1
            ]
            for inner in (one for one in walk(callee.code.body) if isinstance(one, ir.Call)):
                places = (n for n, one in enumerate(inner.arguments) if [name_of(one.value)] == names)
                if any(self._fills(callee, inner, n, depth + 1) for n in places):
                    return True
        return False


def _narrowed(use: Use, shape: Shape) -> Use:
    return replace(use, narrowed=shape)


def _nested(use: Use) -> Use:
    return replace(use, narrowed=None, fate=use.fate | Fate(doubt=NESTED))
