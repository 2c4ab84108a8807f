"""Finds the conditions in a function that let a request go on according to who sent it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.access_words import access_words
from probata.checks.protection.administrators import admits_them_alone, says_yes_to_them_alone
from probata.checks.protection.identity import Identities
from probata.checks.protection.refusals import Refusals, leaves, status_of, strongest
from probata.checks.protection.syntax import bare, constants_in, implied, statements
from probata.checks.reading.bodies import comparisons
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.protection import Guard, Strength
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_Named = ir.Name | ir.Field | ir.Index | ir.Call


class _Gate(NamedTuple):
    """A condition, one result of which ends the request."""

    guard: Guard
    passes: bool
    """The other result."""
    is_conditional: bool


class Conditions:
    def __init__(self, identities: Identities) -> None:
        self._identities, self._reader, self._words = identities, identities.reader, access_words()
        self.refusals, self._gates = Refusals(identities), cache(self._gates_in)

    def guards_in(self, function: FunctionInfo) -> list[Guard]:
        gates = self._gates(function).values()
        return [replace(one.guard, is_sure=False) if one.is_conditional else one.guard for one in gates]

    def of_arm(self, function: FunctionInfo, arm: ir.Arm, *, passes: bool) -> Guard | None:
        """What is demanded before the code that runs only if the test's result is `passes`."""
        if gate := self._gates(function).get(id(arm)):
            return gate.guard if gate.passes == passes else None
        is_shown = any(truth for _, truth in implied(arm.test, holds=passes))
        return self._demand(function, arm, passes=passes) if is_shown else None

    def of_enclosure(self, function: FunctionInfo, arm: ir.Arm) -> Guard | None:
        """The right that the arm's code is kept to, if nobody is turned away for lack of it."""
        guard = None if id(arm) in self._gates(function) else self.of_arm(function, arm, passes=True)
        is_a_right = guard and guard.is_sure and guard.strength is not Strength.LOGIN
        return replace(guard, is_partial=True) if guard and is_a_right else None

    def of_call(self, function: FunctionInfo, call: ir.Call) -> Guard | None:
        """If it is a test and a refusal in one, as `abort_unless(user.is_admin, 403)` is."""
        gate = self._gates(function).get(id(call))
        return gate.guard if gate else None

    def refuses_all_but(self, function: FunctionInfo, arm: ir.Arm) -> bool:
        """Whoever does not take this arm is turned away."""
        gate = self._gates(function).get(id(arm))
        return bool(gate and gate.passes)

    def of_verdicts(self, hook: FunctionInfo) -> Iterator[Guard]:
        """What its result rests on, where a framework acts on that."""
        is_for_administrators = says_yes_to_them_alone(self._identities, hook)
        for result in self._reader.body(hook).returns:
            refusal = Strength.ROLE if self._identities.rests_on_the_user(hook, result.value) else None
            if guard := self._demand(
                hook, ir.Arm(result.value, (), result.line), passes=True, refusal=refusal
            ):
                yield guard if is_for_administrators else _short_of_administrators(guard)

    def _gates_in(self, function: FunctionInfo) -> dict[int, _Gate]:
        """By the id of each arm or call."""
        found, has_a_way_round = {}, False
        for statement, following, is_conditional in statements(function.code.body):
            for key, arm, others in self._forks_in(function, statement, following):
                if gate := self._gate(function, arm, others):
                    guard, passes = gate
                    guard = _short_of_administrators(guard) if has_a_way_round else guard
                    found[key] = _Gate(guard, passes, is_conditional)
                has_a_way_round |= _lets_through(function, arm.body)
        return found

    def _forks_in(
        self, function: FunctionInfo, statement: ir.Node, following: ir.Block
    ) -> Iterator[tuple[int, ir.Arm, ir.Block]]:
        """Each arm, with what runs if it does not."""
        if isinstance(statement, ir.If):
            for arm in statement.arms:
                ends = self.refusals.leaves(function, arm.body)
                yield id(arm), arm, statement.otherwise or (following if ends else ())
        elif isinstance(statement, ir.Call) and statement.arguments[1:]:
            test, status = (one.value for one in statement.arguments[:2])
            if status_of(status) and self._identities.rests_on_the_user(function, test):
                is_negated = "unless" in name_of(statement).lower() or "assert" in name_of(statement).lower()
                refused = ir.Op("not", (test,), statement.line) if is_negated else test
                yield id(statement), ir.Arm(refused, (statement,), statement.line), ()

    def _gate(self, function: FunctionInfo, arm: ir.Arm, others: ir.Block) -> tuple[Guard, bool] | None:
        own, other = (self.refusals.in_block(function, block) for block in (arm.body, others[:2]))
        if own and other and not self._identities.rests_on_the_user(function, arm.test):
            return None  # It only chooses how to refuse.
        refusal = own or other
        goes_on = _hands_on(function, arm.body) and bool(others) and not _hands_on(function, others)
        ends, others_end = (self.refusals.leaves(function, block) for block in (arm.body, others[:2]))
        if not (refusal or goes_on or ends or others_end):
            return None
        passes = not own and bool(other or goes_on or not ends)
        if not refusal and _halts(arm.body) != _halts(others):
            passes = _halts(others)
        if not refusal and self._only_denies(arm.test, passes=passes):
            return None  # As a page for strangers does, that sends a member elsewhere.
        halts = _halts(others if passes else arm.body)
        guard = self._demand(function, arm, passes=passes, refusal=refusal, halts=halts)
        return (guard, passes) if guard else None

    def _only_denies(self, test: ir.Expr, *, passes: bool) -> bool:
        """To pass, all that is asked must be false."""
        parts = list(implied(test, holds=passes))
        return bool(parts) and not any(
            truth or self._words.strangers.occur_in(name_of(one)) for one, truth in parts
        )

    def _demand(
        self,
        function: FunctionInfo,
        arm: ir.Arm,
        *,
        passes: bool,
        refusal: Strength | None = None,
        halts: bool = False,
    ) -> Guard | None:
        """What is demanded of a request that goes on only if the test's result is `passes`."""
        test, identities = arm.test, self._identities
        if self._says_signed_in(function, test, holds=passes) is False:
            return None  # It is for strangers alone.
        nodes = [node for node in walk(test) if isinstance(node, _Named)]
        named = strongest(self._named(function, node) for node in nodes)
        is_direct = any(identities.is_the_user(function, node) for node in nodes)
        is_of_an_owner, is_bare = (
            is_direct and self._relates_the_user(function, test),
            self._is_bare(function, test),
        )
        knows_the_user = is_direct or identities.rests_on_the_user(function, test)
        is_about_them = is_direct and bool(named or is_of_an_owner or is_bare or halts)
        if not (refusal or is_about_them or self._asks_for_a_right(function, nodes)):
            return self._of_a_membership(function, arm, passes=passes)
        if refusal and passes and not (knows_the_user or named):
            return None
        is_more_than_a_login = is_direct and not is_bare and refusal is not Strength.LOGIN
        unnamed = Strength.OWNER if is_of_an_owner else Strength.ROLE if is_more_than_a_login else refusal
        strength = named or unnamed or Strength.LOGIN
        admits_strangers = self._says_signed_in(function, test, holds=not passes) is True
        if admits_them_alone(identities, function, test, holds=passes):
            strength = Strength.ADMINISTRATOR
        elif admits_strangers and strength is Strength.LOGIN:
            strength = Strength.ROLE
        is_of_the_user = is_about_them or bool(
            refusal and (knows_the_user or named or refusal is Strength.LOGIN)
        )
        return Guard(
            line=arm.line,
            strength=strength,
            terms=tuple(sorted({name_of(node) for node in nodes if isinstance(node, ir.Field | ir.Call)})),
            constants=constants_in(test),
            is_sure=is_of_the_user and not admits_strangers,
        )

    def _of_a_membership(self, function: FunctionInfo, arm: ir.Arm, *, passes: bool) -> Guard | None:
        """It throws unless a record is found that was looked up by the user and by something else."""
        body, parts = self._reader.body(function), list(implied(arm.test, holds=passes))
        found = bare(body.resolved(parts[0][0])) if len(parts) == 1 and parts[0][1] else None
        if passes or not (isinstance(found, ir.Call) and arm.body and isinstance(arm.body[-1], ir.Throw)):
            return None
        theirs = {self._identities.is_the_user(function, one.value) for one in found.arguments}
        if theirs != {True, False} or not self._words.records.reads.start(name_of(found)):
            return None
        return Guard(line=arm.line, strength=Strength.OWNER, terms=(name_of(found),), is_sure=False)

    def _named(self, function: FunctionInfo, node: ir.Expr) -> Strength | None:
        """A test that only speaks of administrators may let others through too."""
        strength = self._identities.declared_guard(function, node) or self._words.strength_of(name_of(node))
        return Strength.ROLE if strength is Strength.ADMINISTRATOR else strength

    def _asks_for_a_right(self, function: FunctionInfo, nodes: list[_Named]) -> bool:
        """A handler's call such as `can("edit")` knows the user by itself."""
        asked = strongest(self._named(function, one) for one in nodes if isinstance(one, ir.Call))
        return function in self._reader.handlers and asked not in (None, Strength.LOGIN)

    def _says_signed_in(self, function: FunctionInfo, test: ir.Expr, *, holds: bool) -> bool | None:
        """Whether there is a user, if that follows from the test's result."""
        phrase = self._reader.body(function).phrase
        # `hiddenFromCurrentUser(shelf, book)` asks about something else, and gives no user.
        parts = (
            (part, truth)
            for part, truth in implied(test, holds=holds)
            if not (isinstance(part, ir.Op) or (isinstance(part, ir.Call) and part.arguments[1:]))
        )
        return next((truth for part, truth in parts if self._words.identity.end(phrase(part))), None)

    def _is_bare(self, function: FunctionInfo, test: ir.Expr) -> bool:
        """It only asks whether there is a user, and not about their settings."""
        while isinstance(test, ir.Op) and test.operator in ("not", "=="):
            if test.operands[1:] and test.operands[1] != ir.Const(None):
                return False
            test = test.operands[0]
        if self._identities.is_an_own_field(function, test):
            return self._identities.is_itself_the_user(function, test)
        if isinstance(test, ir.Call) and test.may_read and self._gives_only_the_user(function, test):
            return True
        said = self._reader.body(function).phrase(test)
        return self._words.identity.end(said) or self._words.strength_of(name_of(test)) is not None

    def _gives_only_the_user(self, function: FunctionInfo, call: ir.Call) -> bool:
        """It is declared to, or it is a helper whose every result is."""
        identities = self._identities
        results = [
            (callee, one.value)
            for callee in identities.callees(function, call)
            for one in self._reader.body(callee).returns
        ]
        return all(
            identities.declared(identities.libraries.identity, *one) for one in results or [(function, call)]
        )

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


def _short_of_administrators(guard: Guard) -> Guard:
    return replace(guard, strength=Strength.ROLE) if guard.strength is Strength.ADMINISTRATOR else guard


def _halts(block: ir.Block) -> bool:
    """A filter answers in its handler's place."""
    thrown = block[-1].value if block and isinstance(block[-1], ir.Throw) else None
    return isinstance(thrown, ir.Op) and thrown.operator == ir.HALT


def _hands_on(guard: FunctionInfo, block: ir.Block) -> bool:
    """It calls the handler that the guard was given."""
    given = {*guard.code.captures, *(one.name for one in guard.code.parameters)}
    calls = (one.callee for one in walk(block) if isinstance(one, ir.Call))
    return any(
        name_of(one) in given if isinstance(one, ir.Name) else access_words().onward.are_all_of(name_of(one))
        for one in calls
    )


def _lets_through(guard: FunctionInfo, block: ir.Block) -> bool:
    results = (one.value for one in block if isinstance(one, ir.Return))
    is_a_yes = any(isinstance(one, ir.Const) and one.value is True for one in results)
    return leaves(block) and (is_a_yes or _hands_on(guard, block))
