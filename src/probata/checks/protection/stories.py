"""Reads one function into its events, in order. A parameter is an input, so once does for every caller."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypedDict

from probata.catalog.access_words import access_words
from probata.checks.protection.calls import Choice, choice_of, effect_of, sql_in, with_its_bindings
from probata.checks.protection.demands import Demands
from probata.checks.protection.events import (
    NONE,
    USER,
    VERDICT,
    Branches,
    Event,
    How,
    Inputs,
    Invocation,
    Member,
    Operation,
    Sent,
    Setting,
    Test,
    Use,
    member_of,
)
from probata.checks.protection.records import Kinds, Records, singular
from probata.checks.protection.refusals import leaves
from probata.checks.protection.syntax import bare, implied, links_of
from probata.checks.reading.words import name_of, text_of
from probata.core import ir
from probata.core.protection import Strength
from probata.core.traversal import children, walk
from probata.program.entities import FunctionInfo

_CALLEES = 3


class _Place(TypedDict):
    function: FunctionInfo
    line: int
    branches: Branches


class Story(NamedTuple):
    events: list[Event]
    result: Inputs


class Stories:
    def __init__(self, demands: Demands, kinds: Kinds) -> None:
        self.demands, self.kinds = demands, kinds
        self.of = cache(lambda function: _Telling(self, function, {}, [], ()).story())


class _Telling:
    def __init__(
        self,
        stories: Stories,
        function: FunctionInfo,
        variables: dict[str, Inputs],
        events: list[Event],
        branches: Branches,
    ) -> None:
        """A callback shares the variables and the events of the function that it is written in."""
        self._stories, self._function, self._conditions = stories, function, stories.demands.conditions
        self._identities, self._words = stories.demands.identities, access_words()
        self._body = self._identities.reader.body(function)
        self._variables, self._events, self._branches = variables, events, branches
        self._result, self._tested = NONE, NONE
        self._makers: dict[str, ir.Expr] = {}
        """The object from which each variable was got, and of which it may be a part."""
        self._told: dict[int, Inputs] = {}

    def story(self, given: Inputs | None = None) -> Story:
        for position, parameter in enumerate(self._function.code.parameters):
            self._variables[parameter.name] = frozenset([position]) if given is None else given
        self._run(self._function.code.body)
        return Story(self._events, self._result)

    def _at(self, line: int) -> _Place:
        return {"function": self._function, "line": line, "branches": self._branches}

    def _run(self, block: ir.Block) -> None:
        for statement in block:
            if isinstance(statement, ir.If):
                self._fork(statement)
            elif isinstance(statement, ir.Loop):
                self._bind(statement.target, self._value(statement.subject))
                self._run(statement.body)
            elif isinstance(statement, ir.Try):
                self._run((*statement.body, *statement.otherwise, *statement.final))
            elif isinstance(statement, ir.Return):
                self._result |= self._value(statement.value)
                # A constant verdict rests on the tests that led to it.
                self._result |= (
                    self._tested if isinstance(getattr(statement.value, "value", None), bool) else NONE
                )
            elif not isinstance(statement, ir.Throw):
                self._value(statement)

    def _fork(self, fork: ir.If) -> None:
        outer = self._branches
        for position, arm in enumerate(fork.arms):
            tested, ends = (
                self._value(arm.test),
                self._conditions.refusals.ends_the_request(self._function, arm.body),
            )
            self._tested |= tested
            is_the_only_way = arm is fork.arms[-1] and leaves(fork.otherwise) and not ends
            is_the_only_way |= len(fork.arms) == 1 and self._conditions.refuses_all_but(self._function, arm)
            if is_the_only_way:
                self._test(arm, tested, passes=True, leaving=fork.otherwise or self._function.code.body)
            before = self._branches
            self._branches += ((id(fork), ~position if ends else position),) * (not is_the_only_way)
            if not is_the_only_way:
                self._test(arm, tested, passes=True)
            self._run(arm.body)
            self._branches = before
            if is_the_only_way:
                self._branches += ((id(fork), len(fork.arms)),)
            elif ends:
                self._test(arm, tested, passes=False, leaving=arm.body)
            else:
                self._branches += ((id(fork), len(fork.arms) + position),)
        self._run(fork.otherwise)
        self._branches = outer

    def _test(self, arm: ir.Arm, tested: Inputs, *, passes: bool, leaving: ir.Block = ()) -> None:
        parts = list(implied(arm.test, holds=passes))
        if len(parts) == 1 and not parts[0][1] and _is_an_equality(parts[0][0]):
            return  # To differ from the user is no right.
        guard = self._conditions.of_arm(self._function, arm, passes=passes)
        sides = [self._told.get(id(one), NONE) for one in _sides_of(arm.test)]
        if guard and guard.strength is not Strength.LOGIN and guard.is_sure:
            given = (
                one.value for call in walk(arm.test) if isinstance(call, ir.Call) for one in call.arguments
            )
            sides = [tested.union([USER], *(self._told.get(id(one), NONE) for one in given))]
        if tested or guard:
            only_returns = bool(leaving) and isinstance(leaving[-1], ir.Return)
            self._events.append(
                Test(
                    **self._at(arm.line),
                    tested=sides,
                    guard=guard,
                    leaves=bool(leaving),
                    only_returns=only_returns,
                )
            )

    def _bind(self, target: ir.Expr | None, inputs: Inputs) -> None:
        if isinstance(target, ir.Name):
            earlier = self._variables.get(target.name, NONE) if self._branches else NONE
            self._variables[target.name] = earlier | inputs
        elif isinstance(target, ir.Container):
            for item in target.items:
                self._bind(item.value, _member(inputs, text_of(item.key) or ""))
        elif isinstance(target, ir.Field | ir.Index):
            holder = self._value(target.base)
            self._use(How.SET, holder, target.line)
            self._events.append(
                Setting(**self._at(target.line), field=_member(holder, name_of(target)), value=inputs)
            )
            self._add_to(target.base, inputs)

    def _add_to(self, holder: ir.Expr, inputs: Inputs) -> None:
        while isinstance(holder, ir.Field | ir.Index | ir.Call):
            holder = holder.callee if isinstance(holder, ir.Call) else holder.base
        held = self._variables.get(holder.name) if isinstance(holder, ir.Name) else None
        # A record stays the one that was read, and a parameter what its caller gave.
        if held is not None and not any(isinstance(one, Operation | int | Member) for one in held):
            self._variables[name_of(holder)] = held | inputs
            if maker := self._makers.pop(name_of(holder), None):
                self._add_to(maker, inputs)
                self._makers[name_of(holder)] = maker

    def _use(self, how: How, inputs: Inputs, line: int) -> None:
        if inputs:
            self._events.append(Use(**self._at(line), how=how, inputs=inputs))

    def _all(self, nodes: Iterable[ir.Node]) -> Inputs:
        return NONE.union(*map(self._value, nodes))

    def _value(self, node: ir.Node) -> Inputs:
        inputs = self._told[id(node)] = self._inputs_of(node)
        return inputs

    def _inputs_of(self, node: ir.Node) -> Inputs:
        if isinstance(node, ir.Assign):
            inputs = self._value(node.value)
            for target in node.targets:
                self._bind(target, inputs)
                if isinstance(target, ir.Name) and isinstance(node.value, ir.Call):
                    self._makers[target.name] = node.value.callee
            return inputs
        if isinstance(node, ir.Comprehension):
            for clause in node.clauses:
                self._bind(clause.target, self._value(clause.value))
            return self._value(node.item.value)
        if isinstance(node, ir.Op) and node.operator in ("==", "not", "in"):
            return frozenset(
                one if one == USER else member_of(one, (VERDICT,)) for one in self._all(node.operands)
            )
        if isinstance(node, ir.Op) and node.operator == "payload":
            name = text_of(node.operands[2]) or ""
            return _member(self._value(node.operands[0]), "" if name.isdecimal() else name)
        if not isinstance(node, ir.Name | ir.Field | ir.Index | ir.Call):
            return NONE if isinstance(node, ir.Const) else self._all(children(node))
        if isinstance(node, ir.Call):
            inputs = self._call(node)
        elif isinstance(node, ir.Name):
            inputs = self._variables.get(node.name, NONE)
        else:
            inputs = _member(self._all(children(node)), name_of(node))
        return self._seeded(node, inputs)

    def _seeded(self, expr: ir.Name | ir.Field | ir.Index | ir.Call, inputs: Inputs) -> Inputs:
        if self._identities.is_itself_the_user(self._function, expr):
            return frozenset([USER, *(one for one in inputs if isinstance(one, Event))])
        is_read = any(isinstance(one, Sent | Operation) for one in inputs)
        if not is_read and self._identities.is_sent(self._function, expr):
            inputs |= {Sent(self._body.chain(expr) or (name_of(expr),))}
        named = text_of(expr.arguments[0].value) if isinstance(expr, ir.Call) and expr.arguments else None
        if (named or not getattr(expr, "arguments", None)) and self._words.proofs.end(named or name_of(expr)):
            self._use(How.AS_A_PROOF, inputs, expr.line)
        return inputs

    def _call(self, call: ir.Call) -> Inputs:
        call = with_its_bindings(call)
        function, said, name = self._function, self._words.records, name_of(call)
        receiver = self._value(call.callee.base if isinstance(call.callee, ir.Field) else call.callee)
        values = {id(one.value): self._value(one.value) for one in call.arguments}
        arguments = NONE.union(*values.values())
        if guard := self._stories.demands.of_statement(function, call):
            tested = [receiver | arguments | {USER}]
            self._events.append(Test(**self._at(call.line), tested=tested, guard=guard, leaves=True))
        callees = [one for one in self._identities.callees(function, call) if not one.code.abstract]
        if operation := self._operation(call, receiver, arguments, is_own=bool(callees)):
            self._events.append(operation)
            result: Inputs = frozenset([operation])
        elif callees and len(callees) <= _CALLEES and not any(one.is_constructor for one in callees):
            given = [(one.keyword, values[id(one.value)]) for one in call.arguments]
            self._events.append(
                Invocation(
                    **self._at(call.line),
                    callees=callees,
                    is_demanded=bool(call.on_failure),
                    receiver=receiver,
                    arguments=given,
                )
            )
            result = frozenset([self._events[-1]])
            self._add_to(call.callee, arguments)  # As a builder of a query keeps its conditions.
        elif receiver and not callees and (namesakes := self._identities.reader.program.methods_named(name)):
            given = [(one.keyword, values[id(one.value)]) for one in call.arguments]
            by_name = Invocation(
                **self._at(call.line),
                callees=list(namesakes),
                is_by_name=True,
                receiver=receiver,
                arguments=given,
            )
            self._events.append(by_name)
            self._unknown(call, receiver, arguments)
            result = frozenset([by_name])
        else:
            key = text_of(call.arguments[0].value) if call.arguments else name
            result = NONE if said.withholding.are_all_of(name) else _member(receiver, key or "") | arguments
            self._unknown(call, receiver, arguments)
        if said.filling.are_all_of(name) and not callees and function.module.code.language == "go":
            for filled in (one.value for one in call.arguments if isinstance(one.value, ir.Name | ir.Field)):
                root = next(one for one in walk(filled) if not isinstance(one, ir.Field))
                self._variables[name_of(root)] = result
        return self._called_back(call, result)

    def _unknown(self, call: ir.Call, receiver: Inputs, arguments: Inputs) -> None:
        said, name = self._words.records, name_of(call)
        if self._words.verifying.occur_in(name):
            self._use(How.AS_A_PROOF, arguments, call.line)
        elif said.responses.are_all_of(name):
            self._use(How.SHOWN, arguments, call.line)
        elif said.commits.are_all_of(name):
            self._events.append(Use(**self._at(call.line), how=How.COMMITTED, inputs=NONE))
        elif isinstance(call.callee, ir.Field):
            if name.startswith("set"):
                self._use(How.SET, receiver, call.line)
            self._add_to(call.callee.base, arguments)

    def _called_back(self, call: ir.Call, result: Inputs) -> Inputs:
        """A callback is given the call's result, and may give another."""
        for closure in (one for given in call.arguments if isinstance(one := bare(given.value), ir.Closure)):
            inner = self._function.module.functions[closure.function]
            if inner not in self._identities.reader.handlers:
                telling = _Telling(self._stories, inner, dict(self._variables), self._events, self._branches)
                result |= telling.story(result).result
        return result

    def _operation(
        self, call: ir.Call, receiver: Inputs, arguments: Inputs, *, is_own: bool
    ) -> Operation | None:
        function, kinds, identities = self._function, self._stories.kinds, self._identities
        sql = sql_in(self._body, call)
        records: Records | None
        if row := identities.declared(identities.libraries.effects, function, call):
            given = [one.value for one in call.arguments]
            effect, records = row.does, kinds.named(singular(row.record))
            choice = Choice(given, [] if row.key is None else given[row.key : row.key + 1], [])
        elif (sql or not is_own) and (found := effect_of(call, sql)):
            effect, choice = found, choice_of(self._body, call, found, sql)
            is_a_request = identities.is_sent(function, call) or any(type(one) is Sent for one in receiver)
            records = kinds.of(function, call, sql) if sql or not is_a_request else None
            if not (records or any(isinstance(one, Event | int | Member) for one in receiver | arguments)):
                return None
            if not records and is_a_request and not any(isinstance(one, Event) for one in receiver):
                return None
        else:
            return None
        return Operation(
            **self._at(call.line),
            effect=effect,
            name=name_of(call),
            records=records,
            receiver=receiver,
            arguments=arguments,
            conditions=self._again(choice.conditions),
            keys=self._again(choice.keys),
            columns=choice.columns,
            is_sql=bool(sql),
            follows_an_unread_call=not sql and any(map(self._is_unread, [*links_of(call)][1:])),
        )

    def _is_unread(self, link: ir.Call) -> bool:
        is_known = effect_of(link, "") or self._words.records.stores.end(name_of(link))
        return isinstance(link.callee, ir.Field) and not (
            is_known or self._identities.callees(self._function, link)
        )

    def _again(self, parts: list[ir.Expr]) -> Inputs:
        """Of expressions whose events have been told."""
        return NONE.union(*(self._told.get(id(part), NONE) for part in parts))


def _member(inputs: Inputs, name: str) -> Inputs:
    return (
        inputs if not name or name.startswith("<") else frozenset(member_of(one, (name,)) for one in inputs)
    )


def _sides_of(test: ir.Expr) -> list[ir.Expr]:
    if isinstance(test, ir.Op) and test.operator in ("and", "or", "not"):
        return [side for operand in test.operands for side in _sides_of(operand)]
    return [test]


def _is_an_equality(part: ir.Expr) -> bool:
    return (isinstance(part, ir.Op) and part.operator == "==") or name_of(part) == "equals"
