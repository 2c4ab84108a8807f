"""Finds the tests by which a function turns a request away, and so which functions are guards."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.protection.calls import change_in
from probata.checks.protection.identity import Identities
from probata.checks.protection.queries import queries_in
from probata.checks.protection.syntax import constants_in, implied, statements
from probata.checks.reading.bodies import comparisons
from probata.checks.reading.words import name_of, text_of
from probata.core import ir, lazy
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import ClassInfo, FunctionInfo, Variable

_STATUSES = {401: Strength.LOGIN, 403: Strength.ROLE}
_NO = (ir.Const(False), ir.Const(None))
_ROLES = lazy.pattern(r"[,|]| or ")
_STRONGEST_FIRST = (Strength.ADMINISTRATOR, Strength.OWNER, Strength.ROLE, Strength.LOGIN)


def strongest(strengths: Iterator[Strength | None]) -> Strength | None:
    found = set(strengths)
    return next((one for one in _STRONGEST_FIRST if one in found), None)


class Refusals:
    def __init__(self, identities: Identities) -> None:
        self.identities, self._reader, self._words = identities, identities.reader, access_words()
        self.tests = cache(self._tests)
        self._standing = cache(_standing_calls)
        self._demanded: dict[FunctionInfo | ClassInfo, list[Guard]] = {}
        self._refusing: dict[FunctionInfo, Strength | None] = {}
        self._arms: dict[int, tuple[Guard, bool]] = {}

    def demanded_by(self, meaning: FunctionInfo | ClassInfo) -> list[Guard]:
        """The tests that run when it is called, wraps a handler or is mounted. None if it changes data."""
        if meaning not in self._demanded:
            self._demanded[meaning] = []  # Ends a recursion.
            parts = self._parts_of(meaning)
            if not any(change_in(self._reader.body(part)) for part in parts if part is meaning):
                self._demanded[meaning] = [guard for part in parts for guard in self._demands(part)]
        return self._demanded[meaning]

    def declared(self, function: FunctionInfo, expr: ir.Expr) -> Strength | None:
        row = self.identities.declared(self.identities.libraries.guards, function, expr)
        return row.demands if row else None

    def of_code(self, meaning: FunctionInfo | ClassInfo) -> Guard | None:
        """Its strongest test, of those that always run if any do."""
        tests = (test for test in self.demanded_by(meaning) if not test.subject)
        return max(tests, key=lambda test: (test.is_sure, test.strength.rank), default=None)

    def mounted(
        self,
        function: FunctionInfo,
        expr: ir.Expr,
        meanings: list[FunctionInfo | ClassInfo],
        *,
        by_name: bool = True,
        gives_records: bool = False,
    ) -> Guard | None:
        """What a decorator, a middleware or a helper demands: by its code if any, and else by its name.

        A query guards only what it gives back, and so counts only with `gives_records`.
        """
        name = text_of(expr) or name_of(expr)
        tests = [
            test for one in meanings for test in self.demanded_by(one) if gives_records or not test.subject
        ]
        is_read = any(map(self._calls_nothing, meanings))
        declared = self.declared(function, expr)
        named = declared or (self._words.strength_of(name) if by_name and not is_read else None)
        strength = declared or strongest(test.strength for test in tests if test.is_sure) or named
        strength = strength or strongest(test.strength for test in tests if by_name)
        if strength is None:
            return None
        told = _told(expr) if isinstance(expr, ir.Call) else tuple(name.split(":")[1:])
        roles = [role for text in told for role in _ROLES.split(text)]
        if not declared and roles and all(map(self._words.administrator.end, roles)):
            strength = Strength.ADMINISTRATOR
        elif meanings and told and strength is Strength.LOGIN:
            strength = Strength.ROLE  # It is told what else to ask for.
        terms = sorted({term for test in tests for term in (*test.terms, *test.constants)})
        return Guard(
            line=tests[0].line if tests and isinstance(expr, ir.Closure) else getattr(expr, "line", 0),
            strength=strength,
            terms=tuple(terms or [name.partition(":")[0]]),
            constants=told,
            name=name,
            is_sure=bool(named) or any(test.is_sure for test in tests),
        )

    def _calls_nothing(self, meaning: FunctionInfo | ClassInfo) -> bool:
        """So all that it does is in sight, and its name adds nothing."""
        parts = self._parts_of(meaning) if isinstance(meaning, FunctionInfo) else []
        return bool(parts) and not any(self._reader.body(part).calls for part in parts)

    def _parts_of(self, meaning: FunctionInfo | ClassInfo) -> list[FunctionInfo]:
        if isinstance(meaning, ClassInfo):
            hooks = (name for name in meaning.code.methods if self._words.hooks.are_all_of(name))
            return [part for name in hooks if (hook := meaning.method(name)) for part in self._parts_of(hook)]
        inner = (meaning.module.functions[one.function] for one in self._reader.body(meaning).closures)
        return [meaning, *(part for closure in inner for part in self._parts_of(closure))]

    def _demands(self, function: FunctionInfo) -> Iterator[Guard]:
        yield from self.tests(function)
        if self._words.verdicts.are_all_of(function.code.name.rpartition(".")[2]):
            yield from self._of_verdicts(function)
        for statement, _, is_conditional in statements(function.code.body):
            call = statement.value if isinstance(statement, ir.Return | ir.Assign) else statement
            if call is not statement and not is_conditional:
                yield from (
                    one.guard for one in queries_in(self.identities, function, statement) if one.is_confined
                )
            if isinstance(call, ir.Call) and not is_conditional:
                for meaning in self.identities.meanings(function, call):
                    yield from self.demanded_by(meaning) if isinstance(meaning, FunctionInfo) else ()
                if statement is call and (guard := self.by_name(function, call)):
                    yield guard

    def _of_verdicts(self, hook: FunctionInfo) -> Iterator[Guard]:
        """What its result rests on."""
        is_for_administrators = self._says_yes_to_them_alone(hook, hops=2)
        for result in self._reader.body(hook).returns:
            refusal = Strength.ROLE if self.identities.rests_on_the_user(hook, result.value) else None
            if guard := self._demand(
                hook, ir.Arm(result.value, (), result.line), passes=True, refusal=refusal
            ):
                is_overstated = guard.strength is Strength.ADMINISTRATOR and not is_for_administrators
                yield replace(guard, strength=Strength.ROLE) if is_overstated else guard

    def by_name(self, function: FunctionInfo, call: ir.Call) -> Guard | None:
        """A library's call that throws unless the user is allowed."""
        name = name_of(call)
        is_one = self._words.demands.start(name) and not self._has_code(function, call)
        return self.mounted(function, call, []) if is_one or self.declared(function, call) else None

    def of_call(self, function: FunctionInfo, call: ir.Call) -> Guard | None:
        """The same, or a test and a refusal in one, where it is a statement."""
        if id(call) not in self._standing(function):
            return None
        at_its_line = (one for one in self.tests(function) if one.line == call.line and call.arguments[1:])
        return self.by_name(function, call) or next(at_its_line, None)

    def _has_code(self, function: FunctionInfo, expr: ir.Expr) -> bool:
        meanings = self.identities.meanings(function, expr)
        return any(isinstance(one, ClassInfo) or not one.code.abstract for one in meanings)

    def _tests(self, function: FunctionInfo) -> list[Guard]:
        found = []
        for statement, following, is_conditional in statements(function.code.body):
            for arm in statement.arms if isinstance(statement, ir.If) else ():
                assert isinstance(statement, ir.If)
                others = statement.otherwise or (following if leaves(arm.body) else ())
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
        return _status(second) is not None and self.identities.rests_on_the_user(function, first)

    def _test(
        self, function: FunctionInfo, arm: ir.Arm, others: ir.Block, *, is_conditional: bool
    ) -> Guard | None:
        """`others` is what runs if the arm does not."""
        refusals = [self._refusal(function, block) for block in (arm.body, others[:2])]
        if all(refusals) and not self.identities.rests_on_the_user(function, arm.test):
            return None  # It only chooses how to refuse.
        refusal = refusals[0] or (refusals[1] if leaves(arm.body) or others else None)
        if not (refusal or leaves(arm.body) or (others and leaves(others[:2]))):
            return None
        passes = not refusals[0] and (bool(refusal) or not leaves(arm.body))
        guard = self._demand(function, arm, passes=passes, refusal=refusal, is_reversed=not refusals[0])
        # With no refusal, to leave when the user is signed in is what a page for strangers does.
        if guard and (refusal or not _only_denies(arm.test, passes=passes)):
            self._arms[id(arm)] = guard, passes
            return replace(guard, is_sure=False) if is_conditional else guard
        return None

    def of_arm(self, function: FunctionInfo, arm: ir.Arm, *, passes: bool) -> Guard | None:
        """What is demanded before the code that runs only if the test's result is `passes`."""
        self.tests(function)
        guard, lets_through = self._arms.get(id(arm), (None, passes))
        is_shown = any(truth for _, truth in implied(arm.test, holds=passes))
        if guard:
            return guard if lets_through == passes else None
        return self._demand(function, arm, passes=passes) if is_shown else None

    def ends_the_request(self, function: FunctionInfo, block: ir.Block) -> bool:
        """It leaves, or calls what always refuses."""
        return leaves(block) or self._refusal(function, block[-1:]) is not None

    def refuses_all_but(self, function: FunctionInfo, arm: ir.Arm) -> bool:
        """Whoever does not take this arm is turned away."""
        self.tests(function)
        return self._arms.get(id(arm), (None, False))[1]

    def _demand(
        self,
        function: FunctionInfo,
        arm: ir.Arm,
        *,
        passes: bool,
        refusal: Strength | None = None,
        is_reversed: bool = False,
    ) -> Guard | None:
        """What is demanded of a request that goes on only if the test's result is `passes`."""
        if any(
            self._is_signed_in(function, part) and not truth
            for part, truth in implied(arm.test, holds=passes)
        ):
            return None  # It is for strangers alone.
        nodes = [node for node in walk(arm.test) if isinstance(node, ir.Name | ir.Field | ir.Index | ir.Call)]
        named = strongest(self._named(function, node) for node in nodes)
        is_direct = any(self.identities.is_the_user(function, node) for node in nodes)
        is_of_an_owner = is_direct and self._relates_the_user(function, arm.test)
        knows_the_user = is_direct or self.identities.rests_on_the_user(function, arm.test)
        is_about_them = is_direct and (named or is_of_an_owner or self._is_bare(function, arm.test))
        asks = (self._named(function, one) for one in nodes if isinstance(one, ir.Call))
        is_a_question = function in self._reader.handlers and strongest(asks) not in (None, Strength.LOGIN)
        if refusal is None and not (is_about_them or is_a_question):
            return None
        if refusal and is_reversed and not (knows_the_user or named):
            return None
        unnamed = Strength.ROLE if is_direct and not self._is_bare(function, arm.test) else refusal
        strength = named or (Strength.OWNER if is_of_an_owner else unnamed) or Strength.LOGIN
        refused = implied(arm.test, holds=not passes)
        admits_strangers = any(truth and self._is_signed_in(function, part) for part, truth in refused)
        if admits_strangers and strength is Strength.LOGIN:
            strength = Strength.ROLE
        if self._admits_only_administrators(function, arm.test, holds=passes):
            strength = Strength.ADMINISTRATOR
        return Guard(
            line=arm.line,
            strength=strength,
            terms=self._terms(function, nodes),
            constants=constants_in(arm.test),
            is_sure=bool(knows_the_user or named or refusal is Strength.LOGIN)
            and not admits_strangers
            and bool(refusal or is_about_them),
        )

    def _named(self, function: FunctionInfo, node: ir.Expr) -> Strength | None:
        """A test that only speaks of administrators may let others through too."""
        strength = self.declared(function, node) or self._words.strength_of(name_of(node))
        return Strength.ROLE if strength is Strength.ADMINISTRATOR else strength

    def _admits_only_administrators(
        self, function: FunctionInfo, test: ir.Expr, *, holds: bool, hops: int = 2
    ) -> bool:
        body, is_one = self._reader.body(function), self._words.administrator.end
        for part, truth in implied(test, holds=holds):
            if (value := body.resolved(part)) is not part:
                if hops and self._admits_only_administrators(function, value, holds=truth, hops=hops - 1):
                    return True
            elif truth:
                roles, own = constants_in(part), self._reader.meaning(function, part)
                is_declared = self.declared(function, part) is Strength.ADMINISTRATOR
                is_a_member = not isinstance(part, ir.Name) and is_one(name_of(part))
                if is_declared or is_a_member or (any(map(is_one, roles)) and not _lists_others(part)):
                    return True
                if isinstance(own, FunctionInfo) and hops and self._says_yes_to_them_alone(own, hops - 1):
                    return True
        return False

    def _says_yes_to_them_alone(self, helper: FunctionInfo, hops: int) -> bool:
        results = [one.value for one in self._reader.body(helper).returns if one.value not in _NO]
        return bool(results) and all(
            self._admits_only_administrators(helper, one, holds=True, hops=hops) for one in results
        )

    def _is_signed_in(self, function: FunctionInfo, test: ir.Expr) -> bool:
        return not isinstance(test, ir.Op) and self._words.identity.end(
            self._reader.body(function).phrase(test)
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
        is_user = self.identities.is_the_user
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
                if all(map(leaves, ways)) or not statement.otherwise:
                    found = strongest(self._refusal(function, way) for way in ways)
                    if (
                        found
                        and (statement.otherwise or statement is not block[0] or leaves(block))
                        and leaves(block)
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
            if isinstance(node, ir.Name) and isinstance(
                kept := self._reader.resolve(function, node), Variable
            ):
                values = self._reader.assigned(
                    kept.module.top_level, kept.name
                )  # An error that is made once.
                made = (one.value for call in values if isinstance(call, ir.Call) for one in call.arguments)
                if status := strongest(map(_status, made)):
                    return status
            meanings = self.identities.meanings(function, node) if isinstance(node, ir.Call) else ()
            if found := strongest(map(self._always_refuses, meanings)):
                return found
        return None

    def _always_refuses(self, meaning: FunctionInfo | ClassInfo) -> Strength | None:
        if isinstance(meaning, ClassInfo):
            is_one = any(map(self._words.refusal.occur_in, meaning.library_lineage))
            return strongest(map(_status, walk(meaning.body.code.body))) or (
                Strength.ROLE if is_one else None
            )
        if meaning not in self._refusing:
            self._refusing[meaning] = None  # Ends a recursion.
            plain = tuple(one for one in meaning.code.body if not isinstance(one, ir.If | ir.Loop | ir.Try))
            if len(meaning.code.body) - len(plain) < 2 and not self.tests(meaning):
                self._refusing[meaning] = self._refusal(meaning, plain)
        return self._refusing[meaning]


def _standing_calls(function: FunctionInfo) -> set[int]:
    """Those whose result is dropped."""
    alone = (one.statement for one in statements(function.code.body))
    dropped = (
        one.value if isinstance(one, ir.Assign) and not name_of(one.targets[0]) else one for one in alone
    )
    return {id(one) for one in dropped if isinstance(one, ir.Call)}


def _only_denies(test: ir.Expr, *, passes: bool) -> bool:
    """To pass, all that is asked must be false."""
    parts = list(implied(test, holds=passes))
    return bool(parts) and not any(
        truth or access_words().strangers.occur_in(name_of(part)) for part, truth in parts
    )


def _told(call: ir.Call) -> tuple[str, ...]:
    """The constants among its own arguments. An annotation is also given those beside it, by keyword."""
    own = (
        one for one in call.arguments if one.keyword != "returns" and not (one.keyword or "")[:1].isupper()
    )
    return constants_in(tuple(one.value for one in own if not isinstance(one.value, ir.Call)))


def _lists_others(test: ir.Expr) -> bool:
    """Roles beside the administrator's, in a list or as a call's arguments."""
    lists = (node for node in walk(test) if isinstance(node, ir.Container))
    listed = [*(constants_in(one) for one in lists), _told(test) if isinstance(test, ir.Call) else ()]
    return not all(access_words().administrator.end(role) for roles in listed for role in roles)


def _status(node: ir.Node) -> Strength | None:
    return _STATUSES.get(node.value) if isinstance(node, ir.Const) and type(node.value) is int else None


def leaves(block: ir.Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ir.If):
        return leaves(last.otherwise) and all(leaves(arm.body) for arm in last.arms)
    is_an_exit = isinstance(last, ir.Call) and (
        name_of(last) in ("abort", "exit", "die") or any(map(_status, walk(last)))
    )
    return is_an_exit or isinstance(last, ir.Return | ir.Throw)
