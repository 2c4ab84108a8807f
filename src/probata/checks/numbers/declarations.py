"""The type and the bounds that a handler's parameter, its route or a model's field declares for a number."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import takewhile

from probata.catalog.names import lexicon
from probata.checks.reading.reader import Reader
from probata.checks.reading.words import name_of, text_of
from probata.core import ir, lazy
from probata.core.claims import Origin
from probata.core.marks import Mark, MarkKind
from probata.core.steps import Step
from probata.core.traversal import walk
from probata.flow.domain import guards
from probata.flow.domain.taint import WHOLE, Path, Source, label_from
from probata.flow.domain.values import Checks, Value
from probata.flow.interpret.lookup import Lookup
from probata.flow.models import declared
from probata.flow.models.numbers import BOUNDED, CEILING, FLOOR, NUMERIC
from probata.flow.solve.observation import Observation
from probata.program.entities import ClassInfo, FunctionInfo, ModuleInfo

Marks = tuple[Mark, ...]

_GIVEN = Source(Origin.REMOTE, "<given>", label="number")
_ANNOTATION = lazy.pattern(r"@(\w+)")
_TAG = lazy.pattern(r'\b(?:binding|validate):"([^"]*)"')


class Declarations:
    def __init__(self, reader: Reader, lookup: Lookup) -> None:
        self._reader, self._lookup = reader, lookup
        self._ensured = cache(self._checks_of)

    def of_parameter(self, handler: FunctionInfo, parameter: ir.Parameter, path: Path) -> Marks | None:
        """Of the value at this path in it. None, if that is no number of the client's."""
        models = self._models(handler.module, parameter.declared)
        if not models:
            if len(path) > 2:  # One with members so deep is an object that the routes supply.
                return None
            line = getattr(parameter.declared or parameter.default, "line", handler.code.line)
            words = _words(self._reader.declaration(handler, parameter))
            own = self._marks(handler.module, line, parameter.declared, words)
            return (*own, *self._of_the_routes(handler, parameter.name))
        marks: Marks = ()
        is_validated = any(
            map(lexicon().numbers.enforcing.occur_in, _words([parameter.default or ir.Unknown()]))
        )
        for key in path:
            if owner := next((model for model in models if key in model.declared_fields), None):
                marks = self.of_field(owner, str(key), is_validated=is_validated)
                models = self._models(*owner.declared_fields[str(key)])
        return marks

    def of_field(self, owner: ClassInfo, name: str, *, is_validated: bool = True) -> Marks:
        """Annotations on a field bind only where the handler asks for its object to be validated."""
        module, annotation = owner.declared_fields[name]
        body = next((one for one in owner.lineage if name in one.code.declared), owner).body
        line = getattr(annotation, "line", body.code.line)
        written = self._reader.declaration(body, ir.Parameter(name, annotation))
        words = [*_words([*written, *self._reader.assigned(body, name)])]
        words += self._beside(module, line) if is_validated else ()
        marks = self._marks(module, line, annotation, words)
        for ancestor in owner.lineage if self._validates(owner) else ():
            for method in filter(None, map(ancestor.method, ancestor.code.methods)):
                marks += tuple(self._of_a_validator(method, name))
        return marks

    def _validates(self, owner: ClassInfo) -> bool:
        return any(trait.validates for trait in declared.traits(self._lookup.libraries, owner))

    def _of_a_validator(self, method: FunctionInfo, field: str) -> Iterator[Mark]:
        """The framework runs a decorated method with the field that it names, or with the whole model."""
        if decorators := self._reader.decorators(method):
            path = () if ir.Const(field) in walk(tuple(decorators)) else (field,)
            marks = self._ensured(method).get((_GIVEN, path, WHOLE), ())
            yield from (mark for mark in marks if mark.kind in (FLOOR, CEILING))

    def _checks_of(self, method: FunctionInfo) -> Checks:
        """What holds of its arguments once it has returned."""
        given = Value((label_from(_GIVEN, Step(method.module.path, method.code.line)),))
        run = Observation(self._lookup, method, lambda _, __, value: value).of(
            [given] * len(method.code.parameters)
        )
        ends = [way.state for way in run.departures] + [run.state] * (not run.state.ended)
        return reduce(guards.either, [end.checks for end in ends] or [{}])

    def _models(self, module: ModuleInfo, annotation: ir.Expr | None) -> list[ClassInfo]:
        """The project's classes with fields that a type is, or holds."""
        names = (node for node in walk(annotation or ()) if isinstance(node, ir.Name | ir.Field | ir.Import))
        kinds = (kind for name in names for kind in self._lookup.outside_functions(module, name).types)
        return [kind for kind in kinds if isinstance(kind, ClassInfo) and kind.declared_fields]

    def _beside(self, module: ModuleInfo, line: int) -> list[str]:
        """A field's annotations and its tag, which are not lowered."""
        *above, own = self._reader.texts.lines(module)[:line]
        annotations = takewhile(lambda one: one.strip().startswith("@") and ";" not in one, reversed(above))
        return [*_ANNOTATION.findall(" ".join((own, *annotations))), *_TAG.findall(own)]

    def _marks(self, module: ModuleInfo, line: int, annotation: ir.Expr | None, words: list[str]) -> Marks:
        known, marks, sides = lexicon().numbers, [], []
        kind = self._lookup.outside_functions(module, annotation) if annotation else None
        if kind and any(name in known.types for one in kind.types for name in declared.library_names(one)):
            marks.append(Mark(MarkKind.NARROWED, module.path, line, NUMERIC))
        elif kind and declared.is_narrow(self._lookup.libraries, kind):
            sides = [FLOOR, CEILING]  # A flag, a date, or one of the values that it lists.
        return (*marks, *[Mark(side, module.path, line, BOUNDED) for side in sides or _sides(words)])

    def _of_the_routes(self, handler: FunctionInfo, name: str) -> Marks:
        """A number with a floor, if each route to the handler keeps a minus out of this variable."""
        found, variables = [], self._reader.route_variables(handler)
        position = variables.index(name) if name in variables else -1
        for route in self._reader.handlers[handler]:
            marks = (
                declared.route_marks(name, position, route.entry, route.registrar) if route.registrar else ()
            )
            found.append(next((mark for mark in marks if "-" in mark.absent), None))
        if (first := found[0]) is None or not all(found):
            return ()
        return Mark(MarkKind.NARROWED, first.path, first.line, NUMERIC), Mark(
            FLOOR, first.path, first.line, first.note
        )


def _words(written: list[ir.Expr]) -> list[str]:
    """Its keywords, and the names of its types and annotations. What they are given is left out."""
    nodes = list(walk(tuple(written)))
    given = [one for node in nodes if isinstance(node, ir.Call) for one in node.arguments]
    values = {id(node) for one in given for node in walk(one.value)}
    names = (
        name_of(node)
        for node in nodes
        if isinstance(node, ir.Name | ir.Field | ir.Import) and id(node) not in values
    )
    return [*(one.keyword or "" for one in given), *(name for name in names if not name.isupper())]


def by_rules(module: ModuleInfo, call: ir.Call) -> Iterator[tuple[str, Marks]]:
    """For each key of a table such as `["copies" => "integer|max:9"]`. Of text, `max` bounds the length."""
    known = lexicon().numbers
    for table in (one.value for one in call.arguments if isinstance(one.value, ir.Container)):
        for item in table.items:
            rules = " ".join(str(node.value) for node in walk(item.value) if isinstance(node, ir.Const))
            if (key := text_of(item.key)) and known.numeric_rules.occur_in(rules):
                line = getattr(item.value, "line", table.line)
                yield key, tuple([Mark(side, module.path, line, BOUNDED) for side in _sides([rules])])


def _sides(words: list[str]) -> list[MarkKind]:
    spellings = ((FLOOR, lexicon().numbers.floors), (CEILING, lexicon().numbers.ceilings))
    return [side for side, spelling in spellings if any(map(spelling.occur_in, words))]
