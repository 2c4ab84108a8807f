"""The fields of Python's forms, serializers and request models."""

import re
from collections.abc import Iterable, Mapping

from probata.catalog.settable_words import FormFamily
from probata.checks.reading.words import name_of, text_of
from probata.checks.settable.code import Code, Written, inner_class
from probata.core import ir
from probata.core.settable import Listing, Place, Places, Shape
from probata.core.traversal import walk
from probata.program.entities import ClassInfo


def library_bases(code: Code, owner: ClassInfo) -> list[str]:
    """By their whole names. One that is a member of an object, as `ma.Schema` is, has only its last."""
    written = ((one.body, base) for one in owner.lineage for base in one.code.bases)
    members = (
        base.name for body, base in written
        if isinstance(base, ir.Field) and code.meaning(body, base) is None
    )  # fmt: skip
    return [*owner.library_lineage, *members]


def family_of(code: Code, owner: ClassInfo) -> FormFamily | None:
    bases = library_bases(code, owner)
    known = (
        one for one in code.words.forms if any(re.fullmatch(it, base) for it in one.bases for base in bases)
    )
    return next(known, None)


class Form:
    def __init__(self, code: Code, owner: ClassInfo, family: FormFamily) -> None:
        self._code, self._words, self.owner, self.family = code, code.words.python, owner, family
        self._options = owner if family.is_a_view else inner_class(owner, self._words.options)
        self.model = self._option(self._words.model)

    def shape(self) -> Shape:
        declared = Shape() if self.family.is_a_view else self._declared()
        listed = self._option(self.family.listed)
        is_every = listed is not None and text_of(self._code.value(listed).expr) == self._words.every_field
        names = self._code.names(listed) if listed and not is_every else None
        generated = Shape(names or {}).without(self._columns().withheld)
        excludes = self._option((*self.family.excluded, *self.family.generated_read_only))
        if names is None and (is_every or excludes or self.family.takes_the_model):
            generated = self._columns()
        generated = generated.without(self._names(self.family.generated_read_only))
        generated = generated.without(self._read_only_by_options())
        if names is not None and self.family.lists_declared:
            declared = declared.only(names)
        shape = generated.joined(declared).without(self._names(self.family.excluded))
        lists = (*self.family.listed, *self.family.excluded, *self.family.generated_read_only)
        return shape.listed_at(*(at for name in lists for at in self._places_of(name)))

    def _option(self, names: Iterable[str]) -> Written | None:
        found = (self._code.setting(self._options, name) for name in names if self._options)
        return next(filter(None, found), None)

    def _places_of(self, option: str) -> Places:
        definer = self._options.definer(option) if self._options else None
        assignments = self._code.reader.body(definer.body).assignments if definer else []
        path = definer.module.path if definer else ""
        return tuple(Place(path, one.line) for one in assignments if name_of(one.targets[0]) == option)

    def _names(self, options: Iterable[str]) -> Listing:
        lists = filter(None, (self._option([name]) for name in options))
        return {name: at for one in lists for name, at in self._code.names(one).items()}

    def _read_only_by_options(self) -> Listing:
        table = self._option(self.family.generated_options)
        return {
            name: (place,)
            for name, place, options in (self._code.entries(table) if table else ())
            for key, _, value in self._code.entries(options)
            if _may_be(self.family.read_only, key, value.expr)
        }

    def _declared(self) -> Shape:
        shape = Shape()
        for one in reversed(self.owner.lineage):
            assigned = {name_of(it.targets[0]): it for it in self._code.reader.body(one.body).assignments}
            for name in one.code.declared if self.family.is_annotated else assigned:
                value = assigned[name].value if name in assigned else ir.Unknown()
                annotation = one.code.declared.get(name, ir.Unknown())
                line = (
                    assigned[name].line
                    if name in assigned
                    else getattr(annotation, "line", one.body.code.line)
                )
                shape = shape.joined(self._field(name, (annotation, value), Place(one.module.path, line)))
        return shape

    def _field(self, name: str, written: tuple[ir.Expr, ir.Expr], at: Place) -> Shape:
        annotation, value = written
        given = (
            {one.keyword or "": one.value for one in value.arguments} if isinstance(value, ir.Call) else {}
        )
        kinds = {name_of(value), *(name_of(one) for one in walk(annotation))}
        is_a_field = self.family.is_annotated or isinstance(value, ir.Call)
        if name.startswith("_") or not (is_a_field or value == ir.Const(None)):
            return Shape()
        is_read_only = any(_may_be(self.family.read_only, *keyword) for keyword in given.items())
        if not is_a_field or is_read_only or kinds & self.family.output_fields:
            return Shape(withheld={name: (at,)})
        stored = next((text_of(given[key]) for key in self.family.stored_as if key in given), None)
        return Shape({name: (at,), **({f"{name}.{stored}": (at,)} if stored and stored != name else {})})

    def _columns(self) -> Shape:
        """Those of its model. Of a library's model only the privileged ones are known."""
        if self.model is None:
            return Shape()
        named = [
            one for one in walk(self._code.value(self.model).expr) if isinstance(one, ir.Name | ir.Field)
        ]
        named += [one for one in walk(self.model.expr) if isinstance(one, ir.Name | ir.Field)]
        meanings = [self._code.meaning(self.model.function, one) for one in named]
        model = next((one for one in meanings if isinstance(one, ClassInfo)), None)
        bases = (
            model.library_lineage
            if model
            else [self._code.library_name(self.model.function, it) for it in named]
        )
        known = [
            name
            for pattern, names in self._words.library_models.items()
            if any(re.fullmatch(pattern, base) for base in bases)
            for name in names
        ]
        shape = Shape(dict.fromkeys(known, ()), is_open=not (model or known))
        for owner in reversed(model.lineage) if model else ():
            for one in self._code.reader.body(owner.body).assignments:
                if isinstance(one.value, ir.Call) and re.fullmatch(self._words.columns, name_of(one.value)):
                    column = {name_of(one.targets[0]): (Place(owner.module.path, one.line),)}
                    given = one.value.arguments
                    is_fixed = any(
                        _may_be(self._words.not_editable, it.keyword or "", it.value) for it in given
                    )
                    shape = shape.without(column) if is_fixed else shape.joined(Shape(column))
        return shape


def _may_be(wanted: Mapping[str, bool], keyword: str, value: ir.Expr) -> bool:
    return keyword in wanted and (not isinstance(value, ir.Const) or value.value == wanted[keyword])
