"""Lists the guards that stand in one function, each with what it is put on."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.protection.demands import Demands
from probata.checks.protection.enclosures import deeds_in, enclosures_in
from probata.checks.protection.generic import is_confined, is_the_views_look_up
from probata.checks.protection.queries import queries_in
from probata.checks.protection.syntax import lines_of, links_of, outermost_calls, statements
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_LOOK_UPS = "look-ups"


class Site(NamedTuple):
    """A guard, with what tells which routes it stands before."""

    guard: Guard
    over: FunctionInfo | ClassInfo | range
    """A function or a class, or the lines in which routes are registered."""


class Sites:
    """Of one function."""

    def __init__(self, function: FunctionInfo, demands: Demands, handlers: set[FunctionInfo]) -> None:
        identities = demands.identities
        self._function, self._identities, self._demands = function, identities, demands
        self._body, self._words, self._handlers = identities.reader.body(function), access_words(), handlers
        self._own = function.owner if function.owner and function is function.owner.body else function
        self.subjects: dict[str, list[int]] = {}
        self.mentions = Counter[str]()
        self.opened: list[str] = []
        self.found = [Site(guard, self._own) for guard in demands.conditions.guards_in(function)]
        for declared in filter(None, (one.declared for one in function.code.parameters)):
            if guard := demands.of_extractor(function, declared):
                self.mentions[guard.name] += 1
                self.found.append(Site(guard, self._own))
        for expr in self._declarations():
            self._mounted(expr, "", self._own)
        for statement, _, is_conditional in statements(function.code.body):
            known = len(self.found)
            for part in [arm.test for arm in statement.arms] if isinstance(statement, ir.If) else [statement]:
                self._statement(part)
            if is_conditional:
                self.found[known:] = [
                    Site(replace(one, is_sure=False), over) for one, over in self.found[known:]
                ]
        for deed in deeds_in(function.code.body):
            self.subjects.setdefault(deed.subject, []).append(deed.line)
        self.found += (Site(guard, self._own) for guard in enclosures_in(self._body, demands.conditions))
        self._handed_to_helpers()
        self._looked_up_by_the_view()

    def _declarations(self) -> Iterator[ir.Expr]:
        """A class's bases, or what a framework works out for a handler's parameters."""
        if isinstance(self._own, ClassInfo):
            for base in self._own.code.bases:
                is_a_guard = self._words.bases.occur_in(name_of(base))
                yield from [base] * bool(is_a_guard or self._identities.meanings(self._function, base))
        for parameter in self._function.code.parameters:
            for expr in self._identities.reader.declaration(self._function, parameter):
                calls = (node for node in walk(expr) if isinstance(node, ir.Call))
                yield from (call for call in calls if self._words.mounting.occur_in(name_of(call)))

    def _statement(self, statement: ir.Node) -> None:
        value = statement.value if isinstance(statement, ir.Assign | ir.Return) else statement
        if isinstance(value, ir.Op) and value.operator == "decorate":
            self._decorators(value)
        elif isinstance(statement, ir.Assign) and (guard := self._demands.of_setting(statement)):
            self.mentions[guard.name] += 1
            self.found.append(Site(guard, self._own))
        elif isinstance(statement, ir.Call) and isinstance(self._own, ClassInfo):
            is_an_annotation = not self._identities.reader.program.language.runs_class_bodies
            if is_an_annotation or self._is_mounting(statement):
                self._mounted(statement, "", self._own, line=statement.line)
        elif isinstance(statement, ir.Assign) and self._words.mounting.occur_in(
            name_of(statement.targets[0])
        ):
            self._mounted(statement.value, "", self._own, line=statement.line, takes_texts=True)
        else:
            self._within(statement, "", lines_of(statement))
            self._demand(statement, value)
        for query in queries_in(self._identities, self._function, statement):
            self.subjects.setdefault(query.subject, []).append(query.line)
            self.mentions[query.subject] += query.size
            self.found += [Site(query.guard, self._own)] * query.is_confined

    def _handed_to_helpers(self) -> None:
        """A helper that checks before it gives a result is put on the handler's input that it is given."""
        if self._function not in self._handlers:
            return
        inputs = {one.name for one in self._function.code.parameters}
        for name in (one for one in walk(self._function.code.body) if isinstance(one, ir.Name)):
            if name.name in inputs:
                self.subjects.setdefault(f"given {name.name}", [name.line])
        noted = {(site.guard.line, site.guard.name) for site in self.found}
        for call in (one for one in self._body.calls if (one.line, name_of(one)) not in noted):
            names = (one.value.name for one in call.arguments if isinstance(one.value, ir.Name))
            given = [name for name in names if name in inputs]
            callees = self._identities.callees(self._function, call) if given else ()
            if any(map(self._demands.of_code, callees)) and self._note(call, f"given {given[-1]}", self._own):
                self.found[-1] = Site(
                    replace(self.found[-1].guard, is_sure=False, is_partial=True), self._own
                )

    def _looked_up_by_the_view(self) -> None:
        """`self.get_object()` is confined as its view is, and a query of the handler's own is not."""
        if self._function in self._handlers and is_confined(self._identities, self._function.owner):
            own = [call.line for call in self._body.calls if is_the_views_look_up(self._body, call)]
            queries = [lines[0] for subject, lines in self.subjects.items() if subject.startswith("query ")]
            self.subjects[_LOOK_UPS] = (own + queries)[:1]
            guards = (
                Guard(line=line, strength=Strength.OWNER, terms=(_LOOK_UPS,), subject=_LOOK_UPS)
                for line in own
            )
            self.found += (Site(guard, self._own) for guard in guards)

    def _decorators(self, decorated: ir.Op) -> None:
        chain: list[ir.Op] = []
        inner: ir.Expr = decorated
        while isinstance(inner, ir.Op) and inner.operator == "decorate":
            chain.append(inner)
            inner = inner.operands[1]
        module = self._function.module
        if isinstance(inner, ir.Closure | ir.ClassValue):
            over = (
                module.functions[inner.function]
                if isinstance(inner, ir.Closure)
                else module.classes[inner.index]
            )
            for one in chain:
                self._mounted(one.operands[0], over.code.name, over, line=one.line)

    def _within(self, node: ir.Node, subject: str, lines: range) -> None:
        """Guards that wrap a handler, or are handed to a call beside one."""
        if not isinstance(node, ir.Call):
            for call in outermost_calls(node):
                self._within(call, subject, lines)
            return
        links = list(links_of(node))
        for link in reversed(links):  # In `get("/a", view).middleware("auth")`, the address comes first.
            if (address := _address(link)) is not None and not self._is_mounting(link):
                subject, lines = f"{name_of(link)} {address}", lines_of(node)
                self.subjects.setdefault(subject, []).append(link.line)
            if self._wraps(link) or (
                _is_an_address(subject) and link is not links[-1] and self._names_a_rule(link)
            ):
                self._note(link, subject, lines)
            for argument in link.arguments:
                is_mounted = self._is_mounting(link) or self._words.mounting.occur_in(argument.keyword or "")
                self._argument(argument.value, subject, lines, is_mounted=is_mounted)

    def _argument(self, value: ir.Expr, subject: str, lines: range, *, is_mounted: bool) -> None:
        if isinstance(value, ir.Container) and not is_mounted:
            for item in value.items:
                is_listed = self._words.mounting.occur_in(text_of(item.key) or "")
                self._argument(item.value, subject, lines, is_mounted=is_listed)
        elif is_mounted:
            self._mounted(value, subject, lines, takes_texts=True)
        elif isinstance(value, ir.Name | ir.Field) and _is_an_address(subject):
            self._note(value, subject, lines)
        else:
            is_made = isinstance(value, ir.Call) and _is_an_address(subject) and not self._wraps(value)
            if not (is_made and self._note(value, subject, lines)):
                self._within(value, subject, lines)

    def _is_mounting(self, call: ir.Call) -> bool:
        name = name_of(call)
        is_addressed = (_address(call) or "").startswith("/") and len(call.arguments) > 2
        return self._words.mounting.are_all_of(name) and not is_addressed

    def _names_a_rule(self, call: ir.Call) -> bool:
        """`.hasRole("ADMIN")` or `.permitAll()`, after an address."""
        name = name_of(call)
        return bool(self._words.strength_of(name) or self._words.public.occur_in(name))

    def _wraps(self, call: ir.Call) -> bool:
        """It is given a handler or a router, and gives back one that refuses some."""
        meanings = self._identities.meanings(self._function, call)
        if not call.arguments or any(isinstance(meaning, ClassInfo) for meaning in meanings):
            return False
        if meanings:
            reader = self._identities.reader
            return any(
                isinstance(one, FunctionInfo)
                and reader.body(one).closures
                and not self._demands.conditions.guards_in(one)
                for one in meanings
            )
        last = call.arguments[-1].value
        given = self._identities.meanings(
            self._function,
            last.callee.base if isinstance(last, ir.Call) and isinstance(last.callee, ir.Field) else last,
        )
        return self._names_a_rule(call) and (bool(given) or isinstance(last, ir.Closure))

    def _mounted(
        self,
        expr: ir.Expr,
        subject: str,
        over: FunctionInfo | ClassInfo | range,
        *,
        line: int = 0,
        takes_texts: bool = False,
    ) -> None:
        """Where whatever stands is a guard, if it refuses anyone."""
        inner = [item.value for item in expr.items] if isinstance(expr, ir.Container) else []
        if isinstance(expr, ir.Call):
            is_mounting = self._words.mounting.are_all_of(name_of(expr))
            mounted = (
                one
                for one in expr.arguments
                if is_mounting or self._words.mounting.occur_in(one.keyword or "")
            )
            inner = [one.value for one in mounted]
            takes_texts = takes_texts or is_mounting
        elif isinstance(expr, ir.Op | ir.Concat):
            inner = list(expr.operands if isinstance(expr, ir.Op) else expr.parts)
        known = len(self.found)
        for value in inner:
            self._mounted(value, subject, over, line=line, takes_texts=takes_texts)
        is_a_route = isinstance(expr, ir.Call) and (_address(expr) or "x")[:1] == "/"
        if len(self.found) == known and not is_a_route and (takes_texts or not isinstance(expr, ir.Const)):
            self._note(expr, subject, over, line)

    def _demand(self, statement: ir.Node, call: ir.Node) -> None:
        """A call that comes back only if the user is allowed."""
        if not isinstance(call, ir.Call) or isinstance(statement, ir.Return) or self._wraps(call):
            return
        subject = ""
        if isinstance(statement, ir.Assign):  # With its result gone, there is nothing left to guard.
            subject = f"= {name_of(statement.targets[0])}"
            self.subjects.setdefault(subject, []).append(statement.line)
        if self._identities.meanings(self._function, call):
            self._note(call, subject, self._own, by_name=False)
        elif statement is call and (guard := self._demands.of_library_call(self._function, call)):
            self.mentions[guard.name] += 1
            self.found.append(Site(guard, self._own))

    def _note(
        self,
        expr: ir.Expr,
        subject: str,
        over: FunctionInfo | ClassInfo | range,
        line: int = 0,
        *,
        by_name: bool = True,
    ) -> bool:
        """Notes it if it is a guard: by its code if the project has that, and else by its name."""
        name = text_of(expr) or name_of(expr)
        self.mentions[name] += 1
        meant = self._identities.meanings(self._function, expr)
        meanings = [one for one in meant if one not in self._handlers]
        if by_name and not meanings and self._words.public.occur_in(name):
            self.opened.append(subject)
        by_name &= bool(meanings) or not meant  # A handler's name is no guard's.
        guard = self._demands.of_mention(
            self._function, expr, meanings, by_name=by_name, gives_records=subject.startswith("= ")
        )
        if guard:
            start = over.start if isinstance(over, range) else self._function.code.line
            line = line or getattr(expr, "line", start)
            self.found.append(Site(replace(guard, line=line, subject=subject), over))
        return guard is not None


def _address(call: ir.Call) -> str | None:
    """The text that a call starts with, if it goes on with something else, or the text is a path."""
    first = text_of(call.arguments[0].value) if call.arguments else None
    return first if first is not None and (call.arguments[1:] or first.startswith("/")) else None


def _is_an_address(subject: str) -> bool:
    return "/" in subject
