"""Laravel's two lists: what is taken from a request, and what a model lets be filled."""

import re
from collections.abc import Iterator

from probata.catalog.settable_words import key_of
from probata.checks.reading.words import constant_text, name_of
from probata.checks.settable.code import Code, Written, last_name, methods_of, place_of
from probata.checks.settable.fates import Following, may_confer
from probata.core import ir, limits
from probata.core.messages import say
from probata.core.settable import Declaration, Fate, Place, Shape, Use
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo


class Laravel:
    def __init__(self, code: Code) -> None:
        self._code, self._words, self._models = code, code.words.laravel, code.words.eloquent

    def of_function(self, function: FunctionInfo) -> Iterator[Declaration]:
        """Each list by which it takes fields from the request."""
        for site, shape, checked in self._taken_in(function):
            uses = tuple(self._uses(site, checked)) if may_confer(shape) else ()
            yield Declaration(at=site.place, name="", function=function.code.name, shape=shape, uses=uses)

    def of_class(self, owner: ClassInfo) -> Iterator[Declaration]:
        if (shape := self._fillable(owner)) is not None:
            yield Declaration(
                at=place_of(owner.body),
                name=last_name(owner.code.name),
                shape=shape,
                uses=tuple(self._fillers(owner)) if may_confer(shape) else (),
                may_have_other_uses=True,
                is_of_a_model=True,
            )

    def _fillable(self, owner: ClassInfo) -> Shape | None:
        if not any(re.fullmatch(self._models.bases, one) for one in owner.library_lineage):
            return None
        allowed, guarded = (
            self._code.setting(owner, it) for it in (self._models.allows, self._models.withholds)
        )
        if allowed and (names := self._code.names(allowed)):
            return Shape(names, lists=(allowed.place,))
        names = self._code.names(guarded) if guarded else {}
        return Shape({}, names, "*" not in names, (guarded.place,)) if guarded else Shape()

    def _taken_in(self, function: FunctionInfo) -> Iterator[tuple[Written, Shape, frozenset[str]]]:
        """With the fields whose rules hang on a condition, or bound their values."""
        calls, inner = self._code.reader.body(function).calls, set[int]()
        for call in (one for one in calls if id(one) not in inner):
            checked: set[str] = set()
            if (shape := self._shape(Written(function, call), checked)) is not None:
                inner.update(map(id, walk(call)))
                yield Written(function, call), shape, frozenset(checked)

    def _shape(self, written: Written, checked: set[str], depth: int = 0) -> Shape | None:
        function = written.function
        call, words = self._code.reader.body(function).resolved(written.expr), self._words
        if (
            not (isinstance(call, ir.Call) and isinstance(call.callee, ir.Field))
            or depth > limits.SETTABLE_HOPS
        ):
            return None
        name, receiver = call.callee.name, written.part(call.callee.base)
        given = [written.part(one.value) for one in call.arguments]
        if name in words.keeps | words.drops:
            start = (
                Shape(is_open=True)
                if self._is_request(receiver)
                else self._shape(receiver, checked, depth + 1)
            )
            names = self._code.arguments(function, call)
            shape = start and (start.only(names) if name in words.keeps else start.without(names))
            return shape and shape.listed_at(written.place)
        if name in words.everything and not given and self._is_request(receiver):
            return Shape(is_open=True)
        if name in words.validators and given and (self._is_request(receiver) or self._is_request(given[0])):
            tables = given[not self._is_request(receiver) :]
            return self._rules(
                next((it for it in tables if not isinstance(it.expr, ir.Const)), given[0]), checked
            )
        if name in words.validated | words.validators and not given:
            rules = self._rules_of(receiver, checked, depth)
            return rules and self._rules(rules, checked)
        return None

    def _rules_of(self, receiver: Written, checked: set[str], depth: int) -> Written | None:
        """Those of a validator that was made of the request, or of a form request."""
        made = self._code.reader.body(receiver.function).resolved(receiver.expr)
        if isinstance(made, ir.Call) and name_of(made) == self._words.makes and len(made.arguments) > 1:
            data, rules = (receiver.part(one.value) for one in made.arguments[:2])
            is_a_validator = any(name_of(one) == self._words.validator for one in walk(made.callee))
            return rules if is_a_validator and self._shape(data, checked, depth + 1) else None
        owner = self._class_of(receiver)
        for method in methods_of(owner) if owner and self._is_request(receiver) else ():
            if last_name(method.code.name) == self._words.rules:
                results = tuple(ir.Item(one.value) for one in self._code.reader.body(method).returns)
                return Written(method, ir.Container(ir.Form.LIST, results, method.code.line))
        return None

    def _rules(self, table: Written, checked: set[str]) -> Shape:
        fields: dict[str, tuple[Place, ...]] = {}
        withheld: dict[str, tuple[Place, ...]] = {}
        for name, place, value in self._code.entries(table):
            written = self._code.value(value).expr
            rules = [*re.split("[| ]", constant_text(written)), *map(name_of, walk(written))]
            (fields if self._words.refusing_rules.isdisjoint(rules) else withheld)[name] = (place,)
            if any(re.fullmatch(self._words.conditional_rules, one) for one in rules):
                checked.add(key_of(name))
        return Shape(fields, withheld)

    def _is_request(self, written: Written) -> bool:
        owner = self._class_of(written)
        named = written.expr.callee if isinstance(written.expr, ir.Call) else written.expr
        types = (named, *self._declared(written))
        names = (
            owner.library_lineage
            if owner
            else [self._code.library_name(written.function, it) for it in types]
        )
        return any(re.fullmatch(self._words.requests, one) for one in names)

    def _declared(self, written: Written) -> list[ir.Expr]:
        parameters = written.function.code.parameters if isinstance(written.expr, ir.Name) else ()
        types = tuple(
            one.declared for one in parameters if one.name == name_of(written.expr) and one.declared
        )
        return [one for one in walk(types) if isinstance(one, ir.Name | ir.Field | ir.Import)]

    def _class_of(self, written: Written) -> ClassInfo | None:
        """Of a parameter, of a class's own name, or of the record that a query or the session gives."""
        function = written.function
        expr = self._code.reader.body(function).resolved(written.expr)
        if isinstance(expr, ir.Call):
            if name_of(expr) == self._models.signed_in:
                accounts = (one for module in self._code.reader.modules for one in module.classes)
                pattern = self._models.account
                found = [
                    it for it in accounts if any(re.fullmatch(pattern, base) for base in it.library_bases)
                ]
                return found[0] if len(found) == 1 else None
            if isinstance(expr.callee, ir.Field):
                is_found = re.fullmatch(self._models.finders, expr.callee.name)
                return self._class_of(written.part(expr.callee.base)) if is_found else None
            expr = expr.callee
        types = self._declared(written.part(expr)) or [expr]
        meanings = (self._code.meaning(function, one) for one in types)
        return next((one for one in meanings if isinstance(one, ClassInfo)), None)

    def _followed(self, site: Written, checked: frozenset[str]) -> tuple[Fate, list[ClassInfo | None]]:
        """With the model of each call that fills one. None stands for one that is not known."""
        following = Following(self._code)
        fate = following.of_value(site.function, lambda it: it is site.expr) | Fate(controls=checked)
        filled = []
        for function, call in following.stores:
            assert isinstance(call, ir.Call)
            if isinstance(call.callee, ir.Field) and call.callee.name in self._models.fills:
                filled.append(self._class_of(Written(function, call.callee.base)))
            elif isinstance(made := self._code.meaning(function, call.callee), ClassInfo):
                filled.append(made)
            elif name_of(call) in self._models.unfiltered:
                return fate, []
        if not filled and fate.is_kept_whole:
            filled.append(None)
        return fate, filled

    def _use(self, site: Written, fate: Fate, narrowed: Shape | None) -> Use:
        routes = self._code.routes(site.function)
        return Use(
            at=site.place, function=site.function.code.name, fate=fate, routes=routes, narrowed=narrowed
        )

    def _uses(self, site: Written, checked: frozenset[str]) -> Iterator[Use]:
        fate, filled = self._followed(site, checked)
        for model in filled:
            shape = self._fillable(model) if model else None
            doubt = None if shape else say("the model that it is stored in must let it be filled")
            yield self._use(site, Fate(True, controls=fate.controls, doubt=doubt), shape)
        if fate.reads or (fate.is_kept_whole and not filled):
            yield self._use(site, Fate(not filled and fate.is_kept_whole, fate.reads, fate.controls), None)

    def _fillers(self, owner: ClassInfo) -> Iterator[Use]:
        names = [last_name(owner.code.name)]
        if any(re.fullmatch(self._models.account, one) for one in owner.library_lineage):
            names.append(self._models.signed_in)
        near = [function for name in names for function in self._code.mentioning(name)]
        near = [
            one
            for one in near
            if self._code.reader.texts.says(one, *map(str.lower, self._models.fills), "new ")
        ]
        for _ in range(2):  # A controller, a service and a repository.
            near += [caller for one in near for caller in self._code.callers.get(one, ())]
        for function in sorted(set(near), key=lambda one: (one.label, one.code.line)):
            for site, shape, checked in self._taken_in(function):
                fate, filled = self._followed(site, checked)
                if owner in filled:
                    yield self._use(site, fate, shape)
                elif any(one in owner.lineage for one in filled):
                    doubt = say("the record that is filled must be of this model")
                    yield self._use(site, fate | Fate(doubt=doubt), shape)
