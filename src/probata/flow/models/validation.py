"""Checks the fields of some data by a table of rules, such as `"sort" => "required|in:name,age"`.

Each rule is a row of the catalog, which is called with the field and the rule's parameter.
"""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from probata.catalog.index import expand
from probata.catalog.models import Validation
from probata.core import ir, lazy
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.core.traversal import walk
from probata.flow.domain import affixes, containers, guards
from probata.flow.domain.summary import ITS_TYPE
from probata.flow.domain.taint import Source, is_wildcard
from probata.flow.domain.values import (
    UNKNOWN,
    Bound,
    Checks,
    Instance,
    Type,
    Value,
    constant,
    texts_of,
    typed,
    with_fields,
)
from probata.flow.interpret import members, names
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import declared
from probata.flow.models.bindings import bindings_of
from probata.program.entities import FunctionInfo, Symbol

_VERDICT = "<verdict>"
_RULE = lazy.pattern(r"(?s)\s*([^:=]*)[:=]?(?:/(.*)/[iuD]*$|(.*))")
"""Its name, and its parameter. That of a regular expression stands between slashes."""
_UNREAD = say("it must pass a rule that could not be read")
_UNSURE = say("its rules may not be in force for every request")


def validate(frame: Frame, model: Validation, call: Arguments, data: Value | None, result: Value) -> Value:
    """`result` is what the call gives apart from its verdict."""
    if model.rules is not None:
        place = call.places.get(model.rules)
        table = call.at(model.rules) or UNKNOWN
        passed = _by_table(frame, model, data, table, frame.function, place, call.line)
    elif model.method and data:
        frame.need(data, ITS_TYPE)
        passed = _by_method(frame, model, data, data, call.line)
    else:
        passed = (frame.item(call.receiver or UNKNOWN, _VERDICT).facts or ({}, {}))[0]
    if model.holds == "later":
        return with_fields(result, {**(result.fields or {}), _VERDICT: Value(facts=(passed, {}))})
    if model.holds == "on-return":
        frame.state.assume(passed)
        return result
    return Value(facts=(passed, {}) if model.holds == "if-true" else ({}, passed))


def before_handler(frame: Frame, kinds: tuple[Type, ...]) -> None:
    """A framework checks the request by the rules of a parameter's class, before it calls the handler."""
    for kind in kinds if len(kinds) == 1 else ():
        for trait in declared.traits(frame.libraries, kind):
            if model := trait.validated_by:
                frame.state.assume(_by_method(frame, model, None, typed(kind), frame.function.code.line))


def _by_method(frame: Frame, model: Validation, data: Value | None, holder: Value, line: int) -> Checks:
    method = members.member(frame, holder, model.method or "", line)
    if len(method.types) != 1 or not isinstance(kind := method.types[0], Bound):
        return {}
    returns = [node for node in walk(kind.function.code.body) if isinstance(node, ir.Return)]
    place = returns[0].value if len(returns) == 1 else None
    if isinstance(place, ir.Container) and all(isinstance(item.key, ir.Const) for item in place.items):
        # A summary keeps only so much of a large result.
        read = partial(frame.lookup.outside_functions, kind.function.module)
        table = Value(
            fields={containers.key_of(read(item.key or place)): read(item.value) for item in place.items}
        )
    else:
        table = frame.lookup.summary(kind.function).result
    return _by_table(frame, model, data, table, kind.function, place, kind.function.code.line)


def _by_table(
    frame: Frame,
    model: Validation,
    data: Value | None,
    table: Value,
    writer: FunctionInfo,
    place: ir.Expr | None,
    line: int,
) -> Checks:
    """`writer` is the function in which `place` gives the table."""
    passed: Checks = {}
    is_sure = _is_written_out(writer, place)
    for key, listed in (table.fields or {}).items():
        if isinstance(key, str) and not is_wildcard(key):
            rules = list(_rules_in(model, listed))
            name, of_elements, _ = key.partition(".*")
            is_waived = of_elements or any(rule.rpartition(".")[2] in model.waivers for rule, _ in rules)
            field = _field(frame, model, data, name, line)
            for identity, marks in _by_rules(frame, field, rules, line).items():
                held = marks if is_sure and not is_waived else tuple(map(_doubted, marks))
                cited = tuple([replace(mark, path=writer.module.path) for mark in held])
                passed = guards.both(passed, {identity: cited})
    return passed


def _is_written_out(function: FunctionInfo, place: ir.Expr | None) -> bool:
    """Tables that are joined from several branches seem to have the rules of each."""
    if isinstance(place, ir.Name) and len(given := bindings_of(function, place.name)) == 1:
        place = given[0].value
    return isinstance(place, ir.Container) and not any(isinstance(node, ir.Choice) for node in walk(place))


def _doubted(mark: Mark) -> Mark:
    if mark.kind in (MarkKind.WEAK, MarkKind.CONDITIONAL):
        return mark
    return replace(mark, kind=MarkKind.CONDITIONAL, note=_UNSURE, detail=())


def _field(frame: Frame, model: Validation, data: Value | None, name: str, line: int) -> Value:
    """A field of the request is the same input whichever of the model's sources reads it."""
    sources, parts = list(expand(model.sources)), tuple(name.split("."))
    roots = [flow.root for flow in data.flows if not flow.path] if data else []
    if data is None or any(isinstance(root, Source) and [root.name] == sources[:1] for root in roots):
        paths = dict.fromkeys((parts, (name,)))
        return Value(
            tuple([names.source_flow(frame, "remote", one, line, path) for one in sources for path in paths])
        )
    for part in parts:
        data = frame.item(data, part)
    return data


def _rules_in(model: Validation, listed: Value) -> Iterator[tuple[str, str]]:
    """The name of each rule's row, with its parameter. Only a text that is not in a list holds several."""
    for rule in containers.positions(listed) or [listed]:
        kind = rule.types[0] if len(rule.types) == 1 else None
        if isinstance(kind, Instance) and isinstance(kind.of, str):
            yield f"{kind.of}.{ir.CALL}", ""
            continue
        texts = texts_of(rule)
        text = texts[0] if len(texts) == 1 and not rule.flows else affixes.fill(rule.text)
        for written in filter(None, text.split(model.separator) if rule is listed else [text]):
            found = _RULE.match(written)
            assert found
            yield "" if rule.flows else f"{model.vocabulary}.{found[1]}", found[2] or found[3] or ""


def _by_rules(frame: Frame, field: Value, rules: list[tuple[str, str]], line: int) -> Checks:
    passed: Checks = {}
    for name, parameter in rules if field.flows else ():
        if name in frame.libraries.calls:
            verdict = frame.call(typed(Symbol(name)), Arguments(line, line, [field, constant(parameter)]))
            passed = guards.both(passed, verdict.facts[0] if verdict.facts else {})
        else:
            doubt = frame.mark(MarkKind.CONDITIONAL, line, _UNREAD)
            passed = guards.both(passed, guards.gather((flow, doubt) for flow in field.flows))
    return passed
