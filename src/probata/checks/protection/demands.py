"""Tells what a decorator, a middleware or a helper demands: by its code, and else by its name."""

from collections.abc import Iterator
from functools import cache

from probata.catalog.access_words import access_words
from probata.checks.protection.calls import change_in
from probata.checks.protection.conditions import Conditions
from probata.checks.protection.identity import Identities, extractors_of
from probata.checks.protection.queries import queries_in
from probata.checks.protection.refusals import strongest
from probata.checks.protection.syntax import constants_in, statements, told
from probata.checks.reading.words import name_of, text_of
from probata.core import ir, lazy
from probata.core.protection import Guard, Strength
from probata.program.entities import ClassInfo, FunctionInfo

Code = FunctionInfo | ClassInfo
_ROLES = lazy.pattern(r"[,|]| or ")


class Demands:
    def __init__(self, identities: Identities) -> None:
        self.identities, self._reader, self._words = identities, identities.reader, access_words()
        self.conditions, self._standing = Conditions(identities), cache(_standing_calls)
        self._tests: dict[Code, list[Guard]] = {}

    def of_code(self, meaning: Code) -> Guard | None:
        """Its strongest test, of those that always run if any do."""
        tests = (test for test in self.tests_of(meaning) if not test.subject)
        return max(tests, key=lambda test: (test.is_sure, test.strength.rank), default=None)

    def of_mention(
        self,
        function: FunctionInfo,
        expr: ir.Expr,
        meanings: list[Code],
        *,
        by_name: bool = True,
        gives_records: bool = False,
    ) -> Guard | None:
        """Of a name or a call that stands for these.

        A query guards only what it gives back, and so counts only with `gives_records`.
        """
        name = text_of(expr) or name_of(expr)
        tests = [test for one in meanings for test in self.tests_of(one) if gives_records or not test.subject]
        declared = self.identities.declared_guard(function, expr)
        named = declared or (self._by_its_name(expr, meanings) if by_name else None)
        strength = declared or strongest(test.strength for test in tests if test.is_sure) or named
        strength = strength or strongest(test.strength for test in tests if by_name)
        if strength is None:
            return None
        constants = told(expr) if isinstance(expr, ir.Call) else tuple(name.split(":")[1:])
        roles = [role for text in constants for role in _ROLES.split(text)]
        if roles and not declared and all(map(self._words.administrator.end, roles)):
            strength = Strength.ADMINISTRATOR
        elif roles and not declared and meanings and strength is Strength.LOGIN:
            strength = Strength.ROLE  # It is told what else to ask for.
        terms = sorted({term for test in tests for term in (*test.terms, *test.constants)})
        return Guard(
            line=tests[0].line if tests and isinstance(expr, ir.Closure) else getattr(expr, "line", 0),
            strength=strength,
            terms=tuple(terms or [name.partition(":")[0]]),
            constants=constants,
            name=name,
            is_sure=bool(named) or any(test.is_sure for test in tests),
        )

    def of_extractor(self, handler: FunctionInfo, declared: ir.Expr) -> Guard | None:
        """Of a parameter's type, which makes itself from the request or refuses it."""
        if not any(one.entry.extractors for one in self._reader.handlers.get(handler, ())):
            return None
        if isinstance(declared, ir.Op) and declared.operator == "applied":
            declared = declared.operands[0]
        owner = self._reader.meaning(handler, declared)
        if self.identities.declared_guard(handler, declared):
            return self.of_mention(handler, declared, [])
        if not (isinstance(owner, ClassInfo) and any(extractors_of(owner))):
            return None
        if self.of_code(owner):
            return self.of_mention(handler, declared, [owner], by_name=False) or self.of_mention(
                handler, declared, [owner]
            )
        # It refuses some, by a test that was not read.
        unread = Guard(
            line=getattr(declared, "line", 0),
            strength=Strength.LOGIN,
            terms=(),
            name=name_of(declared),
            is_sure=False,
        )
        return unread if self.identities.can_refuse(owner) else None

    def of_setting(self, setting: ir.Assign) -> Guard | None:
        """In a class's body."""
        name = name_of(setting.targets[0])
        if not self._words.settings.are_all_of(name):
            return None
        return Guard(
            line=setting.line,
            strength=Strength.ROLE,
            terms=(name,),
            constants=constants_in(setting.value),
            name=name,
        )

    def of_library_call(self, function: FunctionInfo, call: ir.Call) -> Guard | None:
        """One that throws unless the user is allowed."""
        name = name_of(call)
        throws = self._words.demands.start(name) or name.endswith("!")
        is_one = throws and not self._has_code(function, call)
        is_one = is_one or self.identities.declared_guard(function, call) is not None
        return self.of_mention(function, call, []) if is_one else None

    def of_statement(self, function: FunctionInfo, call: ir.Call) -> Guard | None:
        """The same, or a test and a refusal in one, if the call's result is dropped."""
        if id(call) not in self._standing(function):
            return None
        return self.of_library_call(function, call) or self.conditions.of_call(function, call)

    def _by_its_name(self, expr: ir.Expr, meanings: list[Code]) -> Strength | None:
        """Only if it calls what is out of sight. No name of the project's own lowers a finding."""
        parts = [part for one in meanings if isinstance(one, FunctionInfo) for part in self._parts_of(one)]
        if parts and not any(self._reader.body(part).calls for part in parts):
            return None
        named = expr.callee if isinstance(expr, ir.Call) else expr
        names = [text_of(expr) or name_of(expr)]
        if isinstance(named, ir.Field) and self._words.members.are_all_of(named.name):
            names.append(name_of(named.base))
        names += (
            base.rpartition(".")[2]
            for one in meanings
            if isinstance(one, ClassInfo)
            for base in one.library_lineage
        )
        strength = next(filter(None, map(self._words.strength_of, names)), None)
        return Strength.ROLE if parts and strength is Strength.ADMINISTRATOR else strength

    def _has_code(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        meanings = self.identities.meanings(function, expr)
        return any(isinstance(one, ClassInfo) or not one.code.abstract for one in meanings)

    def tests_of(self, meaning: Code) -> list[Guard]:
        """Those that run when it is called, wraps a handler or is mounted. None if it changes data."""
        if meaning not in self._tests:
            self._tests[meaning] = []  # Ends a recursion.
            if isinstance(meaning, ClassInfo) or not change_in(self._reader.body(meaning)):
                self._tests[meaning] = [
                    one for part in self._parts_of(meaning) for one in self._tests_in(part)
                ]
        return self._tests[meaning]

    def _parts_of(self, meaning: Code) -> list[FunctionInfo]:
        if isinstance(meaning, ClassInfo):
            hooks = (name for name in meaning.code.methods if self._words.hooks.are_all_of(name))
            methods = (*filter(None, map(meaning.method, hooks)), *extractors_of(meaning))
            return [part for method in methods for part in self._parts_of(method)]
        inner = (meaning.module.functions[one.function] for one in self._reader.body(meaning).closures)
        return [meaning, *(part for closure in inner for part in self._parts_of(closure))]

    def _tests_in(self, function: FunctionInfo) -> Iterator[Guard]:
        yield from self.conditions.guards_in(function)
        if self._words.verdicts.are_all_of(function.code.name.rpartition(".")[2]):
            yield from self.conditions.of_verdicts(function)
        for statement in (one.statement for one in statements(function.code.body) if not one.is_conditional):
            call = statement.value if isinstance(statement, ir.Return | ir.Assign) else statement
            if call is not statement:
                queries = queries_in(self.identities, function, statement)
                yield from (one.guard for one in queries if one.is_confined)
            if isinstance(call, ir.Call):
                callees = (
                    one for one in self.identities.meanings(function, call) if isinstance(one, FunctionInfo)
                )
                yield from (test for callee in callees for test in self.tests_of(callee))
                # An extractor may have the framework run another, which it names as a type argument.
                named = (self._reader.meaning(function, one.value) for one in call.arguments if one.keyword)
                others = (one for one in named if isinstance(one, ClassInfo) and any(extractors_of(one)))
                yield from (test for other in others for test in self.tests_of(other))
                if statement is call and (guard := self.of_library_call(function, call)):
                    yield guard


def _standing_calls(function: FunctionInfo) -> set[int]:
    """Those whose result is dropped."""
    alone = (one.statement for one in statements(function.code.body))
    dropped = (
        one.value if isinstance(one, ir.Assign) and not name_of(one.targets[0]) else one for one in alone
    )
    return {id(one) for one in dropped if isinstance(one, ir.Call)}
