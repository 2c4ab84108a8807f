"""Finds the tests by which a function turns a request away, and so which functions are guards."""

from collections.abc import Iterator
from functools import cache

from probata.catalog.access_words import access_words
from probata.checks.access import signs
from probata.checks.protection.identity import Identities
from probata.checks.protection.queries import queries_in
from probata.checks.protection.syntax import constants_in, statements
from probata.checks.reading.bodies import comparisons
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo

_STATUSES = {401: Strength.LOGIN, 403: Strength.ROLE}
_STRONGEST_FIRST = (Strength.OWNER, Strength.ROLE, Strength.LOGIN)


def strongest(strengths: Iterator[Strength | None]) -> Strength | None:
    found = set(strengths)
    return next((one for one in _STRONGEST_FIRST if one in found), None)


class Refusals:
    def __init__(self, identities: Identities) -> None:
        self._identities, self._reader, self._words = identities, identities.reader, access_words()
        self.tests = cache(self._tests)
        self._demanded: dict[FunctionInfo | ClassInfo, list[Guard]] = {}
        self._refusing: dict[FunctionInfo, bool] = {}

    def demanded_by(self, meaning: FunctionInfo | ClassInfo) -> list[Guard]:
        """The tests that run when it is called, wraps a handler or is mounted. None if it changes data."""
        if meaning not in self._demanded:
            self._demanded[meaning] = []  # Ends a recursion.
            parts = self._parts_of(meaning)
            if not any(signs.change_in(self._reader.body(part)) for part in parts if part is meaning):
                self._demanded[meaning] = [guard for part in parts for guard in self._demands(part)]
        return self._demanded[meaning]

    def _parts_of(self, meaning: FunctionInfo | ClassInfo) -> list[FunctionInfo]:
        if isinstance(meaning, ClassInfo):
            hooks = (name for name in meaning.code.methods if self._words.hooks.are_all_of(name))
            return [part for name in hooks if (hook := meaning.method(name)) for part in self._parts_of(hook)]
        inner = (meaning.module.functions[one.function] for one in self._reader.body(meaning).closures)
        return [meaning, *(part for closure in inner for part in self._parts_of(closure))]

    def _demands(self, function: FunctionInfo) -> Iterator[Guard]:
        yield from self.tests(function)
        for statement, _, is_conditional in statements(function.code.body):
            call = statement.value if isinstance(statement, ir.Return | ir.Assign) else statement
            if call is not statement and not is_conditional:
                yield from (
                    one.guard for one in queries_in(self._identities, function, statement) if one.is_confined
                )
            if isinstance(call, ir.Call) and not is_conditional:
                for meaning in self._identities.meanings(function, call):
                    yield from self.demanded_by(meaning) if isinstance(meaning, FunctionInfo) else ()
                if statement is call and (guard := self.by_name(function, call)):
                    yield guard

    def by_name(self, function: FunctionInfo, call: ir.Call) -> Guard | None:
        """A library's call that throws unless the user is allowed."""
        name = name_of(call)
        strength = self._words.strength_of(name) if self._words.demands.start(name) else None
        if strength is None or self._has_code(function, call):
            return None
        return Guard(
            line=call.line, strength=strength, terms=(name,), constants=constants_in(call), name=name
        )

    def _has_code(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        meanings = self._identities.meanings(function, expr)
        return any(isinstance(one, ClassInfo) or not one.code.abstract for one in meanings)

    def _tests(self, function: FunctionInfo) -> list[Guard]:
        found = []
        for statement, following, is_conditional in statements(function.code.body):
            for arm in statement.arms if isinstance(statement, ir.If) else ():
                assert isinstance(statement, ir.If)
                others = statement.otherwise or (following if _leaves(arm.body) else ())
                if guard := self._test(function, arm, others, is_conditional=is_conditional):
                    found.append(guard)
            # `abort_unless(user.is_admin, 403)` is a test and a refusal in one.
            is_a_call = isinstance(statement, ir.Call) and statement.arguments[1:]
            if isinstance(statement, ir.Call) and is_a_call and self._is_a_test(function, statement):
                arm = ir.Arm(statement.arguments[0].value, (statement,), statement.line)
                found += filter(None, [self._test(function, arm, (), is_conditional=is_conditional)])
        return found

    def _is_a_test(self, function: FunctionInfo, call: ir.Call) -> bool:
        first, second = (one.value for one in call.arguments[:2])
        return _status(second) is not None and self._identities.rests_on_the_user(function, first)

    def _test(
        self, function: FunctionInfo, arm: ir.Arm, others: ir.Block, *, is_conditional: bool
    ) -> Guard | None:
        """`others` is what runs if the arm does not."""
        refusals = [self._refusal(function, block) for block in (arm.body, others[:2])]
        if all(refusals) and not self._identities.rests_on_the_user(function, arm.test):
            return None  # It only chooses how to refuse.
        refusal = refusals[0] or (refusals[1] if _leaves(arm.body) or others else None)
        if not (refusal or _leaves(arm.body) or (others and _leaves(others[:2]))):
            return None
        nodes = [node for node in walk(arm.test) if isinstance(node, ir.Name | ir.Field | ir.Index | ir.Call)]
        named = strongest(self._words.strength_of(name_of(node)) for node in nodes)
        is_direct = any(self._identities.is_the_user(function, node) for node in nodes)
        is_of_an_owner = is_direct and self._relates_the_user(function, arm.test)
        knows_the_user = is_direct or self._identities.rests_on_the_user(function, arm.test)
        if refusal is None and not (
            is_direct and (named or is_of_an_owner or self._is_bare(function, arm.test))
        ):
            return None
        if refusal and not refusals[0] and not (knows_the_user or named):
            return None
        unnamed = Strength.ROLE if is_direct and not self._is_bare(function, arm.test) else refusal
        strength = named or (Strength.OWNER if is_of_an_owner else unnamed) or Strength.LOGIN
        return Guard(
            line=arm.line,
            strength=strength,
            terms=self._terms(function, nodes),
            constants=constants_in(arm.test),
            is_sure=not is_conditional and bool(knows_the_user or named or refusal is Strength.LOGIN),
        )

    def _is_bare(self, function: FunctionInfo, test: ir.Expr) -> bool:
        """It only asks whether there is a user, and not about their settings."""
        while isinstance(test, ir.Op) and test.operator in ("not", "=="):
            if test.operands[1:] and test.operands[1] != ir.Const(None):
                return False
            test = test.operands[0]
        said = self._reader.body(function).phrase(test)
        return self._words.identity.end(said) or self._words.strength_of(name_of(test)) is not None

    def _relates_the_user(self, function: FunctionInfo, test: ir.Expr) -> bool:
        """It compares the user with something that varies, such as a record's field."""
        is_user = self._identities.is_the_user
        return any(
            is_user(function, one) != is_user(function, other)
            and not any(
                isinstance(side, ir.Const | ir.Container) or name_of(side).isupper() for side in (one, other)
            )
            for one, other in comparisons(test, "==", "in")
        )

    def _terms(
        self, function: FunctionInfo, nodes: list[ir.Name | ir.Field | ir.Index | ir.Call]
    ) -> tuple[str, ...]:
        members = (node for node in nodes if isinstance(node, ir.Field | ir.Call))
        return tuple(sorted({name_of(node) for node in members}))

    def _refusal(self, function: FunctionInfo, block: ir.Block) -> Strength | None:
        """If it turns the request away, whatever happens in it."""
        for statement in block:
            if isinstance(statement, ir.If):
                ways = (*(arm.body for arm in statement.arms), statement.otherwise)
                if all(map(_leaves, ways)) or not statement.otherwise:
                    found = strongest(self._refusal(function, way) for way in ways)
                    if (
                        found
                        and (statement.otherwise or statement is not block[0] or _leaves(block))
                        and _leaves(block)
                    ):
                        return found
            elif not isinstance(statement, ir.Loop | ir.Try) and (
                found := self._says_no(function, statement)
            ):
                return found
        return None

    def _says_no(self, function: FunctionInfo, statement: ir.Node) -> Strength | None:
        for node in walk(statement):
            if status := _status(node):
                return status
            if isinstance(node, ir.Name | ir.Field) and self._words.refusal.occur_in(node.name):
                return Strength.LOGIN if self._words.stranger.occur_in(node.name) else Strength.ROLE
            if isinstance(node, ir.Call) and any(
                map(self._always_refuses, self._identities.meanings(function, node))
            ):
                return Strength.ROLE
        return None

    def _always_refuses(self, meaning: FunctionInfo | ClassInfo) -> bool:
        if isinstance(meaning, ClassInfo):
            is_one = any(map(self._words.refusal.occur_in, meaning.library_lineage))
            return is_one or any(map(_status, walk(meaning.body.code.body)))
        if meaning not in self._refusing:
            self._refusing[meaning] = False  # Ends a recursion.
            plain = tuple(one for one in meaning.code.body if not isinstance(one, ir.If | ir.Loop | ir.Try))
            is_short = len(meaning.code.body) - len(plain) < 2 and not self.tests(meaning)
            self._refusing[meaning] = is_short and self._refusal(meaning, plain) is not None
        return self._refusing[meaning]


def _status(node: ir.Node) -> Strength | None:
    return _STATUSES.get(node.value) if isinstance(node, ir.Const) and type(node.value) is int else None


def _leaves(block: ir.Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ir.If):
        return _leaves(last.otherwise) and all(_leaves(arm.body) for arm in last.arms)
    is_an_exit = isinstance(last, ir.Call) and (
        name_of(last) in ("abort", "exit", "die") or any(map(_status, walk(last)))
    )
    return is_an_exit or isinstance(last, ir.Return | ir.Throw)
