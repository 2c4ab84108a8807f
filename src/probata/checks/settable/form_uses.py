"""Finds where one of Python's forms is given a request, and where it only shows a record."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from probata.catalog.settable_words import key_of
from probata.checks.reading.words import name_of, text_of
from probata.checks.settable.code import Code, Written, last_name, methods_of, place_of
from probata.checks.settable.fates import NESTED, Following, may_confer
from probata.checks.settable.forms import Form, family_of, library_bases
from probata.core import ir
from probata.core.messages import Message, say
from probata.core.settable import Declaration, Fate, Shape, Use
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo


def declarations(code: Code, owner: ClassInfo) -> Iterator[Declaration]:
    if not (family := family_of(code, owner)):
        return
    form = Form(code, owner, family)
    shape, search = form.shape(), _Search(code, form, {owner})
    uses = tuple(search.uses()) if may_confer(shape) else ()
    yield Declaration(
        at=place_of(owner.body),
        name=last_name(owner.code.name),
        shape=shape,
        uses=uses,
        may_have_other_uses=not (search.is_shown or owner.subclasses),
        is_of_a_model=form.model is not None,
    )


class _Search:
    def __init__(self, code: Code, form: Form, seen: set[ClassInfo]) -> None:
        self._code, self._form, self._seen = code, form, seen
        self._owner, self._family, self._words = form.owner, form.family, code.words.python
        self.is_shown = False
        """Some use of it takes nothing from a client. It is known once `uses` has ended."""

    def uses(self) -> Iterator[Use]:
        own = Fate(controls=frozenset(map(key_of, self._checked_by_itself())))
        found = [self._by_a_view(self._owner)] if self._family.is_a_view else []
        for function in self._code.mentioning(last_name(self._owner.code.name)):
            found += (*self._as_a_parameter(function), *self._in_a_class(function), *self._in_calls(function))
            self.is_shown |= self._code.refers(function, function.code.returns, self._owner)
        return (replace(use, fate=use.fate | own) for use in found)

    def _checked_by_itself(self) -> Iterator[str]:
        for method in methods_of(self._owner):
            if check := re.fullmatch(self._words.field_checks, last_name(method.code.name)):
                yield check[2]
            written: ir.Block = tuple(self._code.reader.decorators(method))
            if last_name(method.code.name) in self._words.storing_methods:
                yield from self._of_the_last_parameter(method).controls
            else:
                written += method.code.body
            yield from filter(None, (text_of(one) for one in walk(written) if isinstance(one, ir.Const)))

    def _of_the_last_parameter(self, method: FunctionInfo) -> Fate:
        given = method.code.parameters
        return Following(self._code).of_variable(method, given[-1].name) if given else Fate()

    def _use(self, at: Written, fate: Fate, narrowed: Shape | None = None) -> Use:
        function = at.function
        routes = self._code.routes(function)
        return Use(at=at.place, function=function.code.name, fate=fate, routes=routes, narrowed=narrowed)

    def _as_a_parameter(self, function: FunctionInfo) -> Iterator[Use]:
        code = self._code
        for parameter in function.code.parameters if self._family.is_annotated else ():
            if function in code.reader.handlers and code.refers(function, parameter.declared, self._owner):
                written = walk(tuple(code.reader.declaration(function, parameter)))
                calls = (one for one in written if isinstance(one, ir.Call))
                if any(name_of(one) in self._words.suppliers and one.arguments for one in calls):
                    self.is_shown = True
                else:
                    at = Written(function, ir.Unknown())
                    yield self._use(at, Following(code).of_variable(function, parameter.name))

    def _in_a_class(self, function: FunctionInfo) -> Iterator[Use]:
        """As a view's form, or as a field of another form."""
        code, holder, body = self._code, function.owner, self._code.reader.body(function)
        if holder is None:
            return
        if function is not holder.body:
            is_chosen = any(code.refers(function, one.value, self._owner) for one in body.returns)
            if is_chosen and last_name(function.code.name) in self._words.view_choosers:
                doubt = say("the view must choose it for a request that changes data")
                yield from (
                    replace(it, fate=it.fate | Fate(doubt=doubt)) for it in self._by_views(holder, function)
                )
            return
        given = [(name_of(one.targets[0]), one.value) for one in body.assignments]
        for name, value in (*given, *holder.code.declared.items()):
            if not code.refers(function, value, self._owner):
                continue
            if name in self._words.view_settings:
                yield from self._by_views(holder, function, name)
            elif holder not in self._seen and (family := family_of(code, holder)):
                self._seen.add(holder)
                yield from self._through(Form(code, holder, family), name)
            self.is_shown |= name in self._words.staff_only_settings

    def _through(self, holder: Form, field: str) -> Iterator[Use]:
        search = _Search(self._code, holder, self._seen)
        is_taken = holder.shape().takes(field)
        for use in search.uses() if is_taken else ():
            yield replace(use, narrowed=None, fate=use.fate | Fate(doubt=NESTED))
        self.is_shown |= search.is_shown or not is_taken

    def _by_views(self, holder: ClassInfo, function: FunctionInfo, setting: str = "") -> Iterator[Use]:
        self.is_shown = True
        for view in (holder, *holder.descendants):
            if setting and view.definer(setting) is not holder:
                continue
            bases = map(last_name, library_bases(self._code, view))
            if any(re.fullmatch(self._words.writing_views, one) for one in bases):
                use = self._by_a_view(view)
                is_rivalled = setting and any(map(view.definer, self._words.view_choosers))
                doubt = (
                    say("the view must choose it for a request that changes data") if is_rivalled else None
                )
                yield replace(use, fate=use.fate | Fate(doubt=doubt))
            for method in methods_of(view):
                for call in self._code.reader.body(method).calls:
                    if name_of(call) in self._words.view_makers and self._is_bound(method, call):
                        yield self._made(method, call)

    def _by_a_view(self, view: ClassInfo) -> Use:
        code = self._code
        hooks = [one for one in methods_of(view) if last_name(one.code.name) in self._words.saving_hooks]
        fate = Fate(self._form.model is not None or not hooks, doubt=self._guard_of(view))
        for hook in hooks:
            fate |= self._of_the_last_parameter(hook)
        routes = code.routes_in(view)
        return Use(at=place_of(view.body), function=view.code.name, fate=fate, routes=routes, is_generic=True)

    def _guard_of(self, view: ClassInfo) -> Message | None:
        """The route table may have no row for a view whose handlers are all inherited."""
        if self._words.admits_any_user.issuperset(self._guards_of(view)):
            return None
        return say("the view's own checks must admit a user who should not set it")

    def _guards_of(self, view: ClassInfo) -> Iterator[str]:
        """The names in its settings and decorators, in its methods' results, and in the project's default."""
        code, written = self._code, list[ir.Expr]()
        names = [name for name in sorted(self._words.view_guards) if view.definer(name)]
        for name in names:
            method = next((one for one in methods_of(view) if last_name(one.code.name) == name), None)
            if method and any(isinstance(one, ir.Throw) for one in walk(method.code.body)):
                yield name
            results = [one.value for one in code.reader.body(method).returns] if method else []
            inherited = [one for one in results if name_of(one) == name]
            written += (one for one in results if one not in inherited)
            if not method and (setting := code.setting(view, name)):
                written.append(code.value(setting).expr)
        written += (one.operands[0] for it in view.lineage for one in code.reader.decorators(it.body))
        yield from (name for one in written for name in _named_in(one))
        for function in code.mentioning(self._words.default_guards) if not names else ():
            tables = (one for one in walk(function.code.body) if isinstance(one, ir.Container))
            for item in (it for one in tables for it in one.items):
                if text_of(item.key) == self._words.default_guards:
                    yield from map(last_name, code.names(Written(function, item.value)))

    def _in_calls(self, function: FunctionInfo) -> Iterator[Use]:
        code, body = self._code, self._code.reader.body(function)
        for call in body.calls:
            named = [one.value for one in call.arguments if one.keyword in code.words.outputs]
            named += [one.value for one in call.arguments if name_of(call) in code.words.outputs]
            self.is_shown |= any(code.refers(function, one, self._owner) for one in named)
            if isinstance(call.callee, ir.Field) and self._instance(Written(function, call.callee.base)):
                yield from self._loaded(function, call, call.callee)
            elif code.meaning(function, call.callee) is self._owner and function.is_callable:
                if self._is_bound(function, call):
                    yield self._made(function, call)
                else:
                    self.is_shown |= not self._family.loaders or self._family.is_annotated
        yield from self._by_decorators(function)
        for one in body.assignments if not function.is_callable and function.parent is None else ():
            if isinstance(one.value, ir.Call) and self._instance(Written(function, one.value)):
                yield from self._of_a_shared_instance(name_of(one.targets[0]))

    def _of_a_shared_instance(self, name: str) -> Iterator[Use]:
        for function in (one for one in self._code.mentioning(name) if one.is_callable):
            for call in self._code.reader.body(function).calls:
                if isinstance(call.callee, ir.Field) and self._instance(Written(function, call.callee.base)):
                    yield from self._loaded(function, call, call.callee)

    def _instance(self, written: Written) -> Written | None:
        """The class itself, or the call that made an object of it."""
        if self._code.meaning(*written) is self._owner:
            return written
        found = self._code.value(written)
        made = found.expr.callee if isinstance(found.expr, ir.Call) else None
        return found if made and self._code.meaning(found.function, made) is self._owner else None

    def _loaded(self, function: FunctionInfo, call: ir.Call, method: ir.Field) -> Iterator[Use]:
        code, made = self._code, self._instance(Written(function, method.base))
        is_given = any(code.is_request(Written(function, one.value)) for one in call.arguments)
        if made and method.name in self._family.loaders and is_given:
            narrowed, unread = self._narrowing(made)
            fate = Following(code).of_value(function, lambda it: it is call)
            yield self._use(
                Written(function, call), fate | unread | Fate(self._form.model is not None), narrowed
            )
        elif method.name in code.words.outputs or (
            self._family.is_annotated and method.name in self._family.loaders
        ):
            self.is_shown = True

    def _by_decorators(self, holder: FunctionInfo) -> Iterator[Use]:
        code = self._code
        inner = (
            one for one in holder.module.functions if one.parent is holder and one in code.reader.handlers
        )
        for function in inner:
            calls = (one.operands[0] for one in code.reader.decorators(function))
            for call in (one for one in calls if isinstance(one, ir.Call) and one.arguments):
                made = self._instance(Written(holder, call.arguments[0].value))
                if made and name_of(call) in self._words.loading_decorators:
                    narrowed, fate = self._narrowing(made)
                    for parameter in function.code.parameters[function.takes_receiver :]:
                        fate |= Following(code).of_variable(function, parameter.name)
                    yield self._use(Written(function, call), fate, narrowed)

    def _is_bound(self, function: FunctionInfo, call: ir.Call) -> bool:
        family = self._family
        given = [
            one.value
            for position, one in enumerate(call.arguments)
            if one.keyword in family.input_keywords
            or (one.spread and family.is_annotated)
            or (family.input_is_first and not position and not one.keyword)
        ]
        if any(self._code.is_request(Written(function, one)) for one in given):
            return True
        body = self._code.reader.body(function)
        methods = (one.callee for one in body.calls if isinstance(one.callee, ir.Field))
        return any(one.name in family.binds_itself and body.resolved(one.base) is call for one in methods)

    def _made(self, function: FunctionInfo, call: ir.Call) -> Use:
        return self._use(
            Written(function, call), Following(self._code).of_value(function, lambda it: it is call)
        )

    def _narrowing(self, made: Written) -> tuple[Shape | None, Fate]:
        """What the call that makes a schema leaves of its fields, or what its constructor does."""
        code, shape = self._code, Shape(is_open=True)
        arguments = made.expr.arguments if isinstance(made.expr, ir.Call) else ()
        for one in arguments:
            if one.keyword in self._family.narrowing:
                shape = shape.only(code.names(made.part(one.value)))
            elif one.keyword in self._family.excluding:
                shape = shape.without(code.names(made.part(one.value)))
        chosen = list(self._chosen_by_the_constructor())
        for table in (one.part(one.expr.base) for one in chosen if isinstance(one.expr, ir.Index)):
            for key, _, names in code.entries(table):
                if any(text_of(one.value) == key for one in arguments):
                    return shape.only(code.names(names)), Fate()
        doubt = say("the schema's constructor must leave it in") if chosen else None
        return shape, Fate(doubt=doubt)

    def _chosen_by_the_constructor(self) -> Iterator[Written]:
        """Each value that it gives to an option such as `only`."""
        definer = self._owner.definer(ir.CONSTRUCTOR)
        if constructor := definer and definer.method(ir.CONSTRUCTOR):
            body, options = (
                self._code.reader.body(constructor),
                self._family.narrowing | self._family.excluding,
            )
            given = [(name_of(one.targets[0]), one.value) for one in body.assignments]
            given += [(one.keyword or "", one.value) for call in body.calls for one in call.arguments]
            yield from (Written(constructor, value) for name, value in given if name in options)


def _named_in(expr: ir.Expr) -> Iterator[str]:
    yield from () if isinstance(expr, ir.Container) else [name_of(expr) or last_name(text_of(expr) or "")]
    parts = [one.value for one in expr.items] if isinstance(expr, ir.Container) else []
    parts += [one.value for one in expr.arguments if not one.keyword] if isinstance(expr, ir.Call) else []
    yield from (name for one in parts for name in _named_in(one))
