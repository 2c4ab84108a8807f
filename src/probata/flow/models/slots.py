"""Finds the arguments that a row's slots name, and tests them against what the row expects."""

import re
from functools import cache

from probata.catalog.models import CallModel, Expected, Slot
from probata.core import lazy
from probata.core.ir import Form
from probata.flow.domain import affixes, containers
from probata.flow.domain.summary import ITS_TYPE, ITS_VALUE
from probata.flow.domain.values import (
    ANY,
    Instance,
    Type,
    Value,
    all_flows,
    constant,
    texts_of,
)
from probata.flow.interpret import strings
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import (
    backtracking,
    clients,
    declared,
)
from probata.program.entities import ClassInfo, FunctionInfo, Namespace, Symbol

_ITEM = lazy.pattern(r"(.+)\.([\w-]+)")
_GROWTH = lazy.pattern(r"(exponential|polynomial)(-whole)?")


def select(frame: Frame, call: Arguments, slot: Slot | None, *, spread: bool = True) -> list[Value]:
    if slot is None:
        return []
    if slot == "self":
        return [call.receiver] if call.receiver else []
    if slot == "*":
        return call.values()
    if slot == -1:
        return call.positional[-1:]
    if isinstance(slot, str) and "," in slot:
        return [
            containers.sequence([one for part in slot[1:-1].split(",") for one in select(frame, call, part)])
        ]
    if isinstance(slot, str) and slot[0] == "[":
        listed = containers.sequence(call.positional[0 if slot == "[*]" else int(slot[1]) :])
        return [
            containers.extended(listed, call.spread, frame.item(call.spread, ANY)) if call.spread else listed
        ]
    if slot == "**":
        return [*call.keywords.values(), *filter(None, [call.spread_keywords])]
    if isinstance(slot, str) and "+" in slot:
        words = [value for part in slot.split("+") for value in select(frame, call, part)]
        return [strings.separated(frame, words, constant(" "), call.line)]
    if isinstance(slot, str) and (inner := _ITEM.fullmatch(slot)):
        return [
            frame.item(value, int(inner[2]) if inner[2].isdecimal() else inner[2])
            for value in select(frame, call, inner[1], spread=spread)
        ]
    position, onward, keywords = parsed_slot(slot)
    if onward:
        return [*call.positional[position:], *([frame.item(call.spread, ANY)] if call.spread else [])]
    if position is not None and position < len(call.positional):
        return [call.positional[position]]
    if named := [call.keywords[keyword] for keyword in keywords if keyword in call.keywords]:
        return named
    found = []
    if call.spread and position is not None:
        found.append(frame.item(call.spread, position - len(call.positional)))
    if call.spread_keywords:
        found += [frame.item(call.spread_keywords, keyword) for keyword in keywords]
    for value in () if spread else found:
        frame.need(value, ITS_VALUE)
    return found if spread else [value for value in found if value.consts or value.types]


@cache
def parsed_slot(slot: Slot) -> tuple[int | None, bool, tuple[str, ...]]:
    first, *rest = str(slot).split("|")
    if first.removesuffix("..").isdecimal():
        return int(first.removesuffix("..")), first.endswith(".."), tuple(rest)
    return None, False, (first, *rest)


def holds(frame: Frame, row: CallModel, call: Arguments) -> bool:
    return all(argument_is(frame, call, *test, surely=False) for test in row.when.items()) and all(
        argument_is(frame, call, *test, surely=True) for test in row.only.items()
    )


def argument_is(frame: Frame, call: Arguments, slot: Slot, expected: Expected, *, surely: bool) -> bool:
    values = select(frame, call, slot, spread=False)
    if isinstance(slot, str) and (inner := _ITEM.fullmatch(slot)):
        holders = select(frame, call, inner[1], spread=False)
        if not any(inner[2] in (holder.fields or ()) or _may_hold_more(holder) for holder in holders):
            # An object that does not list a member lacks it only if it was written out in full.
            is_complete = all(holder.closed or holder.consts for holder in holders)
            if is_complete or "given" in expected:
                return is_complete and "absent" in expected
    if not values:
        # An argument that a spread may hold is not known to be missing, though nothing says that it is there.
        return "absent" in expected and (surely or call.spread_keywords is None)
    if "given" in expected:
        return True
    if "input" in expected:
        return any(value.flows or value.home for value in values)
    if "constant" in expected:
        return all(value.consts and all(texts_of(value) or [""]) for value in values)
    if "own" in expected:
        return all(_is_own(frame, value) for value in values)
    if "agrees" in expected:
        kinds = [kind for value in values for kind in value.types]
        return bool(kinds) and all(
            isinstance(kind, FunctionInfo) and frame.lookup.summary(kind).result.consts == (True,)
            for kind in kinds
        )
    if expected[0] in clients.TESTS:
        return any(clients.screens(frame, value, call.places.get(slot), expected) for value in values)
    if "uses" in expected:
        return any(
            _uses(kind, set(map(str, expected)) - {"uses"}) for value in values for kind in value.types
        )
    if "a function" in expected:
        return any(isinstance(kind, FunctionInfo) for value in values for kind in value.types)
    if "module" in expected:
        return any(_is_a_module(frame, kind) for value in values for kind in value.types)
    answers: list[bool] = []
    for value in (leaf for whole in values for leaf in _leaves(whole)):
        if not value.consts and not value.types:
            frame.need(value, ITS_VALUE if any(not _is_name(option) for option in expected) else ITS_TYPE)
        answers += _answers(frame, value, expected)
    return all(answers) if surely else any(answers)


def _may_hold_more(container: Value) -> bool:
    """Than the keys that it lists, as a mapping that is written out in full does not."""
    return container.form is not None and not (container.form is Form.MAP and container.closed)


def _uses(kind: Type, members: set[str]) -> bool:
    """It is a function of the project's that reads one of these, or an object with such a method."""
    if isinstance(kind, FunctionInfo):
        return not members.isdisjoint(kind.code.mentions)
    lineage = kind.of.lineage if isinstance(kind, Instance) and isinstance(kind.of, ClassInfo) else []
    methods = (owner.method(name) for owner in lineage for name in owner.code.methods)
    return any(method and not members.isdisjoint(method.code.mentions) for method in methods)


def _is_own(frame: Frame, value: Value) -> bool:
    """Whether it can owe nothing to input or to a caller."""
    return not value.home and bool(value.consts or not (frame.inputs or all_flows(value)))


def _is_a_module(frame: Frame, kind: Type) -> bool:
    return isinstance(kind, Namespace) or (isinstance(kind, Symbol) and kind.name in frame.module.libraries)


def _leaves(value: Value) -> list[Value]:
    if value.form is None or not value.fields:
        return [value]
    return [leaf for inner in value.fields.values() for leaf in _leaves(inner)]


def _is_name(option: object) -> bool:
    return isinstance(option, str) and "." in option and not option.startswith("~")


def _answers(frame: Frame, value: Value, expected: Expected) -> list[bool]:
    """For each thing that the value may be, whether that is expected."""
    if value.consts:
        return [any(_matches(const, option) for option in expected) for const in value.consts]
    if value.types:
        lineage = frame.libraries.lineage
        return [
            any(owner in expected for name in declared.library_names(kind) for owner in lineage(name))
            for kind in value.types
        ]
    # Text that is only partly known is judged by how it starts; or for a pattern of an ending, ends.
    patterns = [option for option in expected if isinstance(option, str) and option.startswith("~")]
    start, end = affixes.known_start(value.text), affixes.known_end(value.text)
    sides = ((end if one.endswith("$") and "^" not in one else start, one) for one in patterns)
    return [any(text and _matches(text, pattern) for text, pattern in sides)]


def _matches(const: object, option: object) -> bool:
    if isinstance(option, str) and option.startswith("~"):
        return isinstance(const, str) and re.search(option[1:], const) is not None
    if isinstance(option, str) and option.startswith("<") and option[1:].isdecimal():
        return isinstance(const, int) and const < int(option[1:])
    if isinstance(option, str) and (asked := _GROWTH.fullmatch(option)):
        return isinstance(const, str) and backtracking.growth(const, whole=bool(asked[2])) == asked[1]
    return const == option
