"""Evaluates the IR's expressions."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.core import ir
from probata.core.ir import Form, Spread
from probata.core.marks import MarkKind
from probata.core.messages import say
from probata.flow.domain import containers, guards
from probata.flow.domain.state import either_value
from probata.flow.domain.summary import NO_CONTEXT, Context, Exit
from probata.flow.domain.taint import Cell, Key
from probata.flow.domain.values import (
    ANY,
    RECEIVER,
    UNKNOWN,
    YIELDED,
    Ancestors,
    Value,
    all_flows,
    constant,
    join_all,
    marked,
    tainted,
    typed,
    with_fields,
)
from probata.flow.interpret import (
    calls,
    conditions,
    escapers,
    hiding,
    inclusion,
    members,
    names,
    operators,
    places,
    pointers,
    strings,
    typed_values,
)
from probata.flow.interpret.elements import each_of, for_every_element, protocol
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.lookup import Lookup
from probata.flow.interpret.unknown_calls import closure_in, run_callbacks
from probata.flow.models import characters, declared, numbers, option_operations, sinks
from probata.flow.models.container_operations import kept_key, looked_up
from probata.program.entities import FunctionInfo, Symbol

_SPREAD = attrgetter("spread")


class Evaluator(Frame):
    def __init__(self, lookup: Lookup, function: FunctionInfo, context: Context = NO_CONTEXT) -> None:
        super().__init__(lookup, function, context)
        self.yielded: list[Exit] = []

    def evaluate(self, expr: ir.Expr) -> Value:
        if type(expr) is ir.Name:
            return self.state.variables.get(expr.name) or names.outer_name(self, expr.name, expr.line)
        if type(expr) is ir.Const:
            return constant(expr.value)
        return _EVALUATE[type(expr)](self, expr)

    def call(self, callee: Value, arguments: Arguments) -> Value:
        return calls.call_value(self, callee, arguments)

    def assign(self, target: ir.Expr, value: Value) -> None:
        if type(target) is ir.Name:
            self.set_variable(target.name, value)
        elif type(target) is ir.Global:
            places.write_global(self, target.name, value)
        elif type(target) is ir.Container:
            self._unpack(target, value)
        elif type(target) is ir.Field:
            base = self.evaluate(target.base)
            if not self._intercepted(target, base, f"{target.name}=", [value]):
                places.write_item(self, target.base, base, target.name, value)
        elif isinstance(target, ir.Index):
            base, key = self.evaluate(target.base), self.evaluate(target.key)
            if not self._intercepted(target, base, ir.SET_ITEM, [key, value]):
                places.write_item(self, target.base, base, places.key_at(target, key), value, key)
        elif type(target) is ir.Op:
            pointers.write(self, target, value, target.line)

    def _intercepted(
        self, target: ir.Field | ir.Index, base: Value, method: str, values: list[Value]
    ) -> bool:
        """Whether the assignment is really a call, of a setter or of a library's model."""
        if setter := protocol(self, base, method, target.line):
            self.call(setter, Arguments(target.line, target.line, values, receiver_place=target.base))
        elif self._has_modelled_setter(base, method):
            calls.call_method(self, base, method, Arguments(target.line, target.line, values))
        # What is put in a shared object, such as a session, stays there to be read.
        return setter is not None and not (
            isinstance(setter.types[0], Symbol) and base.home and isinstance(base.home[0], Cell)
        )

    def _has_modelled_setter(self, base: Value, method: str) -> bool:
        """Of a library's own object, or of an object of any type."""
        owners = [ANY_TYPE, *[kind.name for kind in base.types if type(kind) is Symbol]]
        return not self.libraries.calls.keys().isdisjoint([f"{owner}.{method}" for owner in owners])

    def _unpack(self, target: ir.Container, value: Value) -> None:
        after_star = False
        for position, item in enumerate(target.items):
            if item.spread:
                after_star = True
                self.assign(item.value, containers.sequence_of(self.item(value, ANY)))
            else:
                self.assign(
                    item.value, self.item(value, position - len(target.items) if after_star else position)
                )

    def _global(self, node: ir.Global) -> Value:
        return self.state.variables.get(node.name) or names.outer_name(self, node.name, node.line)

    def _import(self, node: ir.Import) -> Value:
        meanings = self.program.meanings(self.module, node.name)
        return join_all([names.value_of(self, meaning, node.line) for meaning in meanings])

    def _field(self, node: ir.Field) -> Value:
        return members.member(self, self.evaluate(node.base), node.name, node.line)

    def _index(self, node: ir.Index) -> Value:
        base, key = self.evaluate(node.base), self.evaluate(node.key)
        if base.types and (getter := protocol(self, base, ir.GET_ITEM, node.line)):
            return self.call(getter, Arguments(node.line, node.line, [key]))
        return operators.character(base, key) or looked_up(
            self, base, key, places.key_at(node, key), node.line
        )

    def _concat(self, node: ir.Concat) -> Value:
        return strings.concat(self, [self.evaluate(part) for part in node.parts], node.line)

    def _op(self, node: ir.Op) -> Value:
        sign, line = node.operator, node.line
        if sign in conditions.CONNECTIVES:
            return conditions.connective_value(self, node)
        if sign in pointers.OPERATORS:
            return pointers.read(self, node)
        if sign == "inner function" and (closure := closure_in(node)):
            return self._closure(closure)
        operands = [self.evaluate(operand) for operand in node.operands]
        if sign == "calls back" and isinstance(node.operands[0], ir.Call):
            run_callbacks(self, node.operands[0], operands[0])
            return operands[0]
        if sign in conditions.COMPARISONS:
            return conditions.compare(self, sign, operands[0], operands[1], line)
        if special := _SPECIAL.get(sign):
            return special(self, operands, line)
        return operators.apply(self, sign, operands, line)

    def _enter(self, operands: list[Value], line: int) -> Value:
        manager = operands[0]
        if method := protocol(self, manager, ir.ENTER, line):
            return self.call(method, Arguments(line, line))
        return self.item(manager, ANY) if YIELDED in manager.types else manager

    def _slice(self, operands: list[Value], line: int) -> Value:
        part = operators.slice_of(operands[0], operands[1:], line)
        is_cut = self.follows_labels and any(end.consts not in ((None,), (0,)) for end in operands[1:3])
        return hiding.cut(self, part, line) if is_cut else part

    def _sent(self, operands: list[Value], line: int) -> Value:
        """The output has gone, so no header that is set later applies to it."""
        self.unsent = None
        return UNKNOWN

    def _super(self, operands: list[Value], line: int) -> Value:
        owner = self.function.owner
        return with_fields(typed(Ancestors(owner)), {RECEIVER: operands[0]}) if owner else UNKNOWN

    def _template(self, operands: list[Value], line: int) -> Value:
        note = say("a template string hands it over as a value, not as text")
        return marked(
            tainted(all_flows(join_all(operands))), self.mark(MarkKind.SAFE, line, note, ("sql-injection",))
        )

    def _choice(self, node: ir.Choice) -> Value:
        true, false, _ = conditions.branch(self, node.test, node.line)
        outcomes, states = [], []
        for state, expr in ((true, node.then), (false, node.otherwise)):
            self.state = state
            if not state.ended:
                outcomes.append((state.dead, self.evaluate(expr)))
            states.append(self.state)
        self.state = states[0].merge(states[1])
        value = either_value(outcomes)
        ways = [way for dead, way in outcomes if not dead]
        if len(ways) > 1 and any(way.facts for way in ways):
            facts = guards.by_outcome(({}, way) for way in ways)
            value = replace(value, facts=facts if any(facts) else None)
        noted = escapers.in_some_ways(value, ways) if value.flows else value
        return noted if noted is not value and escapers.is_callers_choice(self, node.test) else value

    def _container(self, node: ir.Container) -> Value:
        if node.form is not Form.MAP and not any(map(_SPREAD, node.items)):
            elements = [self.evaluate(item.value) for item in node.items]
            return containers.sequence(sinks.past_the_options(self, elements, node.line), node.form)
        built = containers.EMPTY_MAP if node.form is Form.MAP else containers.sequence((), node.form)
        entries: dict[Key, Value] = {}
        for item in node.items:
            key = self.evaluate(item.key) if item.key else UNKNOWN
            value = self.evaluate(item.value)
            if (
                item.key
                and len(key.consts) == 1
                and not key.flows
                and (name := containers.key_of(key)) != ANY
            ):
                entries[name] = value
                continue
            if entries:
                built, entries = containers.updated(built, containers.mapping(entries)), {}
            if node.form is Form.MAP:
                built = (
                    containers.with_item(built, ANY, value, key)
                    if item.key
                    else containers.spread_into(built, value)
                )
            elif item.spread:
                built = containers.extended(built, value, each_of(self, value, node.line))
            else:
                built = containers.appended(built, value)
        if built is containers.EMPTY_MAP:
            return containers.mapping(entries)
        return containers.updated(built, containers.mapping(entries)) if entries else built

    def _comprehension(self, node: ir.Comprehension) -> Value:
        outside = self.state
        self.state = outside.fork()
        sources: list[Value] = []
        for clause in node.clauses:
            if clause.target is None:
                self.state = conditions.branch(self, clause.value, node.line).true
            else:
                sources.append(self.evaluate(clause.value))
                self.assign(clause.target, each_of(self, sources[-1], node.line))
        key = self.evaluate(node.item.key) if node.item.key else None
        element = self.evaluate(node.item.value)
        self.state = outside

        if key is not None:
            return containers.with_item(containers.EMPTY_MAP, ANY, element, key)
        built = containers.sequence_of(replace(element, firm=False) if element.firm else element, node.form)
        if element.facts and len(sources) == len(node.clauses):
            if_all, if_none = (for_every_element(sources[0], facts) for facts in element.facts)
            return replace(built, facts=(if_all, if_none))
        return built

    def _call(self, node: ir.Call) -> Value:
        callee = node.callee
        subject = self.evaluate(callee.base if type(callee) is ir.Field else callee)
        call = Arguments(node.line, node.end_line, is_unawaited=node.is_unawaited)
        for argument in node.arguments:
            value = self.evaluate(argument.value)
            if argument.spread:
                (call.add_spread if argument.spread is Spread.ELEMENTS else call.add_spread_keywords)(value)
            elif argument.keyword:
                call.keywords[argument.keyword], call.places[argument.keyword] = value, argument.value
            else:
                call.places[len(call.positional)] = argument.value
                call.positional.append(value)
        calls_before = self.calls
        name = callee.name if node.may_read and type(callee) is ir.Field else None
        result = (name and members.held(self, subject, name, node.line)) or self._called(
            callee, subject, call
        )
        if self.follows_labels and self.calls == calls_before:
            result = numbers.called(self, numbers.library_names(self, callee, subject), call, subject, result)
            result = hiding.after_call(self, node, subject, call, result)
        # Unless the project's code ran, only an unknown call gives its input back as a guess.
        is_unknown = self.calls == calls_before and any(flow.guesses for flow in result.flows)
        if is_unknown and subject.home and (decided := conditions.decision(self, callee, call)):
            return decided
        return self._succeeded(node, result) if node.on_failure else result

    def _succeeded(self, node: ir.Call, result: Value) -> Value:
        """What follows the call runs only if it did not fail."""
        if node.on_failure is ir.OnFailure.RETURNS:
            self.may_fail(node.line)
        # The truth of a result that is itself true or false says more than that it is there.
        if result.facts is None or any(
            trait.verdict for one in result.types for trait in declared.traits(self.libraries, one)
        ):
            return result
        self.state.assume(result.facts[0])
        return replace(result, facts=None)

    def may_fail(self, line: int) -> None:
        """The function may return here, with nothing."""

    def _called(self, callee: ir.Expr, subject: Value, call: Arguments) -> Value:
        if type(callee) is not ir.Field:
            return calls.call_value(self, subject, call)
        base = callee.base
        call.receiver_place = base.operands[0] if type(base) is ir.Op and base.operator == "super" else base
        return calls.call_method(self, subject, callee.name, call)

    def _closure(self, node: ir.Closure) -> Value:
        function = self.module.functions[node.function]
        if function.is_nested:
            self.closures.setdefault(function, False)
        return self.closure_of(function)

    def closure_of(self, function: FunctionInfo) -> Value:
        variables = self.state.variables
        captured: dict[Key, Value] = {
            name: variables[name] for name in function.code.captures if name in variables
        }
        return with_fields(typed(function), captured) if captured else typed(function)

    def _assign(self, node: ir.Assign) -> Value:
        value = self.evaluate(node.value)
        if node.declared is not None and type(first := node.targets[0]) is ir.Name:
            value = typed_values.enforced(self, value, node.declared, first.name, node.line)
        if node.declared is not None and not value.types and not value.form:
            kinds = declared.instances(
                self.libraries, self.lookup.outside_functions(self.module, node.declared)
            )
            value = replace(value, types=kinds) if kinds else value
        for target in node.targets:
            self.assign(target, value)
        return value

    def _yield(self, node: ir.Yield) -> Value:
        value = self.evaluate(node.value)
        self.yielded.append(
            Exit(node.line, node.line, either_value([(self.state.dead, value)]), self.state.checks)
        )
        return UNKNOWN

    def _unknown(self, node: ir.Unknown) -> Value:
        values = [self.evaluate(child) for child in node.children]
        return tainted(tuple([flow.copied() for flow in all_flows(join_all(values))]))


_EVALUATE: dict[type, Callable[[Evaluator, Any], Value]] = {
    ir.Global: Evaluator._global,
    ir.Import: Evaluator._import,
    ir.Field: Evaluator._field,
    ir.Index: Evaluator._index,
    ir.Concat: Evaluator._concat,
    ir.Op: Evaluator._op,
    ir.Choice: Evaluator._choice,
    ir.Container: Evaluator._container,
    ir.Comprehension: Evaluator._comprehension,
    ir.Call: Evaluator._call,
    ir.Closure: Evaluator._closure,
    ir.ClassValue: lambda frame, node: typed(frame.module.classes[node.index]),
    ir.Assign: Evaluator._assign,
    ir.Yield: Evaluator._yield,
    ir.Unknown: Evaluator._unknown,
}

_SPECIAL: dict[str, Callable[[Evaluator, list[Value], int], Value]] = {
    "enter": Evaluator._enter,
    "super": Evaluator._super,
    "template": Evaluator._template,
    "number": strings.number,
    "is among": characters.is_among,
    "applied": typed_values.applied,
    "payload": typed_values.payload,
    "entries": option_operations.entries,
    "kept key": kept_key,
    "slice": Evaluator._slice,
    "decorate": lambda frame, operands, line: calls.decorate(frame, operands[0], operands[1], line),
    "element": lambda frame, operands, line: each_of(frame, operands[0], line),
    "class of": lambda _, operands, __: members.class_of(operands[0]),
    "annotated": lambda _, operands, __: replace(join_all(operands), consts=(), firm=False),
    "one of": lambda _, __, ___: typed(declared.ONE_OF),
    "plus": operators.plus,
    "last": lambda _, operands, __: operands[-1],
    "allocate": lambda _, operands, __: operands[-1],
    "either": lambda _, operands, __: join_all(operands),
    "loose": lambda _, operands, __: replace(operands[0], firm=False),
    # Its items are its members, as those of no container are.
    "object": lambda _, operands, __: replace(operands[0], form=None),
    "include": inclusion.include,
    "render": inclusion.render,
    "sent": Evaluator._sent,
    "binds": lambda _, __, ___: constant(True),
}
