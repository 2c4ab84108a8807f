"""JavaScript's object schemas, and what lodash picks from a request's body."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probata.checks.reading.words import name_of, text_of
from probata.checks.settable.code import Code, Written
from probata.checks.settable.fates import Following, may_confer
from probata.core import ir, limits
from probata.core.settable import UNREAD, Declaration, Fate, Place, Shape, Use
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo, ModuleInfo


class Schemas:
    """Each expression that makes a schema is a declaration. One that merely names a schema is a use of it."""

    def __init__(self, code: Code) -> None:
        self._code, self._words = code, code.words.schemas
        self._made: dict[int, Declaration] = {}
        self._shapes: dict[int, Shape | None] = {}
        self._uses: dict[int, list[Use]] = {}
        self._explained: set[int] = set()
        """Those that serve as output, or as a part of another. All go by their expression's id."""

    def declarations(self, changed: Sequence[ModuleInfo]) -> Iterator[Declaration]:
        paths, pending = {one.path for one in changed}, list(changed)
        for module in pending:
            known = len(self._made)
            for function in module.functions:
                self._read(function, paths)
            passes_on = len(self._made) > known or module.path in paths or module.is_facade
            users = self._code.program.importers.get(module, ()) if passes_on else ()
            pending += [one for one in dict.fromkeys(users) if one not in pending and not one.is_test]
        for key, one in self._made.items():
            yield replace(
                one, uses=tuple(self._uses.get(key, ())), may_have_other_uses=key not in self._explained
            )

    def _read(self, function: FunctionInfo, changed: set[str]) -> None:
        body, inner = self._code.reader.body(function), set[int]()
        names = {
            id(self._code.value(Written(function, one.value)).expr): name_of(one.targets[0])
            for one in reversed(body.assignments)
        }
        inner.update(id(node) for one in body.assignments for node in walk(one.targets))
        for node in walk(function.code.body):
            if id(node) in inner or not isinstance(node, ir.Call | ir.Name | ir.Field):
                continue
            site = Written(function, node)
            if (shape := self._shape(site)) is None:
                continue
            inner.update(map(id, walk(node)))
            source = self._source(site)
            if source.expr is node or id(source.expr) not in self._made:
                places = (source.place, *shape.lists, *(at for it in shape.fields.values() for at in it))
                if source.expr is node and not any(at.path in changed for at in places):
                    continue
                if source.expr is node:
                    own = function.code.name if function.parent else None
                    name = names.get(id(node), "")
                    self._made[id(node)] = Declaration(at=site.place, name=name, function=own, shape=shape)
            if may_confer(shape):
                self._note_uses(site, id(source.expr))

    def _source(self, written: Written) -> Written:
        """Of a table such as `{params: …, body: …}`, the schema of the body."""
        found = self._code.value(written)
        items = found.expr.items if isinstance(found.expr, ir.Container) else ()
        body = next((one.value for one in items if text_of(one.key) in self._words.body_keys), None)
        return self._code.value(found.part(body)) if body else found

    def _shape(self, written: Written, depth: int = 0) -> Shape | None:
        found = self._source(written)
        if not isinstance(found.expr, ir.Call | ir.Field) or depth >= limits.SETTABLE_NESTING:
            return None
        if id(found.expr) not in self._shapes:
            self._shapes[id(found.expr)] = None  # Ends a schema that holds itself.
            self._shapes[id(found.expr)] = self._made_by(found, depth + 1)
        shape = self._shapes[id(found.expr)]
        if shape is not None and depth:
            self._explained.add(id(found.expr))
        return shape

    def _made_by(self, written: Written, depth: int) -> Shape | None:
        call = written.expr
        if isinstance(call, ir.Field) and call.name in self._words.extends:  # `Base.shape`
            return self._shape(written.part(call.base), depth)
        if not isinstance(call, ir.Call) or name_of(call) in self._words.parsers:
            return None
        name, given = name_of(call), [written.part(one.value) for one in call.arguments]
        library = self._library(written.part(call.callee))
        if re.fullmatch(self._words.helpers, library) and given:
            name = re.split("[./]", library)[-1]
            is_listing = name in self._words.keeps | self._words.drops
            start = (
                Shape(is_open=True)
                if is_listing and self._is_body(given[0])
                else self._shape(given[0], depth)
            )
            return (
                self._changed(start, name, written, 1, depth)
                if start and (is_listing or name in self._words.wraps)
                else None
            )
        if re.fullmatch(self._words.libraries, library):
            if name in self._words.makes:
                fields = self._fields(given[0], depth) if given else Shape()
                return Shape(is_open=name in self._words.opens).joined(fields).listed_at(written.place)
            return self._shape(given[0], depth) if name in self._words.wraps and given else None
        start = (
            self._shape(written.part(call.callee.base), depth) if isinstance(call.callee, ir.Field) else None
        )
        return None if start is None else self._changed(start, name, written, 0, depth)

    def _library(self, callee: Written) -> str:
        return self._code.library_name(*callee).lstrip(".")

    def _changed(self, shape: Shape, name: str, written: Written, start: int, depth: int) -> Shape:
        function, call = written
        assert isinstance(call, ir.Call)
        if name in self._words.keeps:
            return shape.only(self._code.arguments(function, call, start)).listed_at(written.place)
        if name in self._words.drops:
            return shape.without(self._code.arguments(function, call, start)).listed_at(written.place)
        if name in self._words.opens and ir.Argument(ir.Const(False)) not in call.arguments:
            return shape.joined(Shape(is_open=True, lists=(Place(function.module.path, call.end_line),)))
        for one in call.arguments if name in self._words.extends else ():
            shape = shape.joined(self._fields(written.part(one.value), depth))
        return shape

    def _fields(self, written: Written, depth: int) -> Shape:
        """Of a mapping from names to schemas, or of a schema."""
        table, shape = self._code.value(written), Shape()
        if not isinstance(table.expr, ir.Container) or depth >= limits.SETTABLE_NESTING:
            return self._shape(written, depth) or Shape({UNREAD: (written.place,)})
        line, module = table.expr.line, table.function.module
        for item in table.expr.items:
            value = table.part(item.value)
            if name := text_of(item.key):
                line = self._code.line_of(module, name, line)
                shape = shape.joined(self._field(name, Place(module.path, line), value, depth))
            elif item.spread:
                shape = shape.joined(self._fields(value, depth + 1))
        return shape

    def _field(self, name: str, at: Place, value: Written, depth: int) -> Shape:
        link = self._code.value(value).expr
        while isinstance(link, ir.Call):
            if name_of(link) in self._words.refuses:
                return Shape(withheld={name: (at,)})
            link = link.callee.base if isinstance(link.callee, ir.Field) else link.callee
        inner = self._shape(value, depth) or Shape()
        return Shape({name: (at,), **{f"{name}.{key}": (*own, at) for key, own in inner.fields.items()}})

    def _is_body(self, written: Written) -> bool:
        """All of it, and not a record that was fetched by one of its fields."""
        found = self._code.reader.body(written.function).resolved(written.expr)
        return name_of(found) in self._code.words.bodies and self._code.is_request(written)

    def _note_uses(self, site: Written, key: int) -> None:
        function, node = site
        code, uses = self._code, self._uses.setdefault(key, [])
        if isinstance(node, ir.Call) and node.arguments and self._is_body(site.part(node.arguments[0].value)):
            uses.append(self._use(site, node))
            return
        around = [it for it in code.reader.body(function).calls if it is not node and _holds(it, node)]
        for call in reversed(around):
            is_given = not _holds(call.callee, node)
            if (is_given and name_of(call) in code.words.outputs) or self._is_under_an_output(call, node):
                self._explained.add(key)
                return
            others = [site.part(one.value) for one in call.arguments if not _holds(one.value, node)]
            if handlers := self._handlers(function, call, others):
                inner = [one for it in others[-1:] for one in code.wrapped(it)]
                uses += (self._in_handler(site, one, inner) for one in handlers)
                return
            if call is around[-1] and any(self._is_body(one) or self._is_the_request(one) for one in others):
                uses.append(self._use(site, call))
                return
            is_parsing = not is_given and call is around[-1] and name_of(call) in self._words.parsers
            if is_parsing and not any(map(self._is_passed_in, others)):
                self._explained.add(key)  # It checks settings, or another server's reply.

    def _is_under_an_output(self, call: ir.Call, node: ir.Expr) -> bool:
        items = (it for one in walk(call) if isinstance(one, ir.Container) for it in one.items)
        return any(text_of(one.key) in self._code.words.outputs and _holds(one.value, node) for one in items)

    def _handlers(self, function: FunctionInfo, call: ir.Call, others: list[Written]) -> list[FunctionInfo]:
        """Those that the call registers, if the schema is given to it or to its middleware."""
        known = self._code.reader.handlers
        named = (self._code.meaning(*one) for one in others)
        given = [one for one in named if isinstance(one, FunctionInfo) and one in known]
        places = ((one, it.registrar.at) for one, its in known.items() for it in its if it.registrar)
        at_the_call = (one for one, at in places if (at.path, at.line) == (function.module.path, call.line))
        return given or (list(dict.fromkeys(at_the_call)) if others else [])

    def _is_the_request(self, written: Written) -> bool:
        function, expr = written
        first = function.code.parameters[function.takes_receiver :][:1]
        is_first = isinstance(expr, ir.Name) and any(one.name == expr.name for one in first)
        return is_first and function in self._code.reader.handlers

    def _is_passed_in(self, written: Written) -> bool:
        names = {one.name for one in written.function.code.parameters}
        return any(
            name_of(one) in names for one in self._code.reader.body(written.function).parts(written.expr)
        )

    def _use(self, site: Written, call: ir.Call) -> Use:
        function = site.function
        fate = Following(self._code, origin=call).of_value(function, lambda it: it is call)
        if not (fate.is_kept_whole or fate.reads):  # It is only a check, so the body goes on as it came.
            fate = self._of_the_body(function, call)
        return Use(at=site.place, function=function.code.name, fate=fate, routes=self._code.routes(function))

    def _in_handler(self, site: Written, handler: FunctionInfo, wrapped: list[FunctionInfo]) -> Use:
        routes, fate = self._code.routes(handler), Fate()
        for function in (handler, *wrapped):
            fate |= self._of_the_body(function)
        return Use(at=site.place, function=handler.code.name, fate=fate, routes=routes)

    def _of_the_body(self, function: FunctionInfo, origin: ir.Call | None = None) -> Fate:
        def is_body(expr: ir.Expr) -> bool:
            return not isinstance(expr, ir.Name) and self._is_body(Written(function, expr))

        return Following(self._code, origin).of_value(function, is_body)


def _holds(root: ir.Expr, node: ir.Expr) -> bool:
    return any(one is node for one in walk(root))
