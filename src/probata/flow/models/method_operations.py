"""The catalog's operations for what one language has as an operator, and another as a call."""

import re
from itertools import count

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.core import ir, lazy
from probata.core.claims import Origin
from probata.core.marks import LETTERS, SPECIAL, MarkKind
from probata.core.messages import say
from probata.flow.domain import containers, guards
from probata.flow.domain.summary import ITS_VALUE
from probata.flow.domain.taint import Flow, Key, Source
from probata.flow.domain.values import (
    ANY,
    UNKNOWN,
    WRITTEN,
    Bound,
    Value,
    all_flows,
    constant,
    constants,
    join,
    map_flows,
    marked,
    texts_of,
    with_fields,
)
from probata.flow.interpret import conditions, places, strings
from probata.flow.interpret.elements import each_of, for_every_element
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.interpret.places import write_back
from probata.flow.models.guard_operations import lacks
from probata.flow.models.text_operations import Operation, part, pattern_of, rewritten
from probata.program.entities import FunctionInfo, Symbol


def is_function(value: Value) -> bool:
    return any(isinstance(kind, FunctionInfo | Bound | Symbol) for kind in value.types)


def _called_back(frame: Frame, function: Value, argument: Value, line: int) -> Value:
    """It may never be called, so nothing that it checks holds afterwards."""
    before = frame.state.fork()
    result = frame.call(function, Arguments(line, line, [argument]))
    frame.state = before.merge(frame.state)
    return result


def _tested(frame: Frame, operands: list[Value], call: Arguments) -> tuple[Value, Value] | None:
    """Any element, and what the function that is given makes of it."""
    if len(operands) < 2 or not is_function(operands[1]):
        return None
    element = each_of(frame, operands[0], call.line)
    return element, _called_back(frame, operands[1], element, call.line)


def first(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if (tested := _tested(frame, operands, call)) is None:
        return None
    element, verdict = tested
    passed = verdict.facts[0] if verdict.facts else {}
    return replace(map_flows(element, lambda flow: guards.checked(flow, passed)), firm=False)


def filter_(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    element = first(frame, operands, call)
    return element and containers.sequence_of(element)


def _quantifier(*, every: bool) -> Operation:
    def quantify(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
        if (tested := _tested(frame, operands, call)) is None:
            return None
        if (facts := tested[1].facts) is None:
            return UNKNOWN
        if_true, if_false = (for_every_element(operands[0], side) for side in facts)
        if every:
            return Value(facts=(if_true, {}))
        # Matching one of the program's own values is a check on whatever was compared with them.
        is_own = not all_flows(operands[0])
        kinds = (MarkKind.SAFE, MarkKind.KNOWN_HOST, MarkKind.STARTS, MarkKind.CONTAINED)
        kept = {key: marks for key, marks in if_true.items() if all(mark.kind in kinds for mark in marks)}
        return Value(facts=(kept if is_own else {}, if_false))

    return quantify


def fold(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2 or not is_function(operands[1]):
        return None
    element = each_of(frame, operands[0], call.line)
    total = operands[2] if len(operands) > 2 else element
    total = replace(total, firm=False)
    return join(total, frame.call(operands[1], Arguments(call.line, call.line, [total, element])))


_MAY_KEEP_A_MATCH = say("the function that replaces each match may give it back as it was")
_COMMA = constant(",")
_BEHIND_A_BACKSLASH = (("\\$&",), ("\\$1",))


def substitute_in(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 3:
        return None
    subject, source, new = operands
    pattern = pattern_of(source)
    needles = tuple(sorted(pattern.finds)) if pattern else ()
    # Characters that are each looked up in a table, or put behind a backslash, no longer mean what they did.
    if is_function(new) and all(len(needle) == 1 for needle in needles):
        return _substituted_by(frame, subject, needles, new, call.line)
    if new.consts in _BEHIND_A_BACKSLASH:
        new = constant("\\")
    return rewritten(frame, subject, needles, new, call.line)


def _substituted_by(
    frame: Frame, subject: Value, needles: tuple[str, ...], function: Value, line: int
) -> Value:
    """The function is called for each match, and may give it back as it was."""
    match = map_flows(subject, lambda flow: replace(flow, marks=()))
    if not needles or all(flow.marks for flow in all_flows(_called_back(frame, function, match, line))):
        return rewritten(frame, subject, needles, constant(""), line)
    result = rewritten(frame, subject, (), constant(""), line)
    if _called_back(frame, function, constant(needles[0]), line).text == needles[0]:
        return result
    return marked(result, frame.mark(MarkKind.CONDITIONAL, line, _MAY_KEEP_A_MATCH))


def replace_first(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 3:
        return None
    subject, old, new = operands
    frame.need(old, ITS_VALUE)
    if new.consts == ("",) and (pattern := pattern_of(old)) and {*SPECIAL, LETTERS} <= {*pattern.excludes}:
        # Only digits go, so a check on what is left is a check on the whole.
        return map_flows(Value(all_flows(subject), text=subject.text), Flow.copied)
    return rewritten(frame, subject, (), new, call.line)


def join_with(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    return strings.joined(frame, call.at(0) or _COMMA, operands[0], call.line) if call.receiver else None


def concatenate(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    if not any(map(containers.is_sequence, operands)):
        return strings.concat(frame, operands, call.line)
    built = containers.sequence(())
    for operand in operands:
        if containers.is_sequence(operand):
            built = containers.extended(built, operand, each_of(frame, operand, call.line))
        else:
            built = containers.appended(built if texts_of(operand) else replace(built, closed=False), operand)
    return built


def merge(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Copies the members of the others into the first, which is also the result."""
    first, *rest = operands
    merged = first
    for more in rest:
        merged = containers.spread_into(merged, more)
    if call.receiver is None:
        write_back(frame, call.places.get(0), first, merged)
    return merged


_SPECIFIER = lazy.pattern(
    r"%(?:([1-9]\d{0,2})\$)?[-#+ 0,(<]*[\d*]*(?:\.[\d*]+)?"
    r"(?:(?:[hlLjz]{1,2}|I64)(?=[diouxXsc]))?([a-zA-Z%])|[{}]"
)


def equals(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """It may ignore case, so it decides no branch."""
    if len(operands) != 2:
        return None
    return conditions.compare(frame, "==", replace(operands[0], firm=False), operands[1], call.line)


def contains(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    return (
        conditions.compare(frame, "in", operands[1], operands[0], call.line) if len(operands) == 2 else None
    )


def character(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    texts, at = texts_of(operands[0]), containers.key_of(operands[-1])
    if texts and isinstance(at, int) and all(0 <= at < len(text) for text in texts):
        return constants([text[at] for text in texts], firm=operands[0].firm and operands[-1].firm)
    return part(frame, operands, call)


def build(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """With no receiver it makes a buffer. With one it adds to it, and gives it back for the next call."""
    if call.receiver is None:
        has_text = operands and not any(isinstance(const, int) for const in operands[0].consts)
        content = strings.concat(frame, operands[:1], call.line) if has_text else constant("")
        return with_fields(Value(text=content.text), {WRITTEN: content})
    buffer = call.receiver
    content = strings.concat(frame, [frame.item(buffer, WRITTEN), *operands[1:2]], call.line)
    longer = replace(containers.with_item(buffer, WRITTEN, content), text=content.text, consts=(), firm=False)
    places.share(frame, buffer, WRITTEN, content)
    places.write_back(frame, _start_of_chain(frame, call.receiver_place), buffer, longer)
    return longer


def _start_of_chain(frame: Frame, place: ir.Expr | None) -> ir.Expr | None:
    while isinstance(place, ir.Call) and isinstance(place.callee, ir.Field):
        rows = frame.libraries.calls.get(f"{ANY_TYPE}.{place.callee.name}", ())
        place = place.callee.base if any(row.op == "build" for row in rows) else None
    return place


def printf(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """An object before the template, such as a locale, is passed over."""
    is_led = len(operands) > 1 and operands[0].types and not (operands[0].flows or operands[0].consts)
    template, *given = operands[1:] if is_led else operands
    arguments = Arguments(call.line, call.end_line)
    if call.spread:  # The function passes on its caller's template, with the values for it.
        frame.need(template, ITS_VALUE)
        arguments.positional, arguments.spread = given, call.spread
    elif len(given) == 1 and containers.is_sequence(given[0]):
        arguments.add_spread(given[0])
    else:
        arguments.positional = given
    as_braces = tuple(map(_specifiers_as_braces, texts_of(template)))
    template = replace(template, consts=as_braces, text=_specifiers_as_braces(template.text), firm=False)
    return strings.braces(frame, template, arguments)


def _specifiers_as_braces(template: str) -> str:
    positions = count()

    def field(found: re.Match[str]) -> str:
        if found[2] in (None, "%", "n", "m"):
            return {"%": "%", "n": "\n", "m": ""}.get(found[2], found[0] * 2)
        for _ in range(found[0].count("*")):  # An argument gives the width.
            next(positions)
        position = int(found[1]) - 1 if found[1] else next(positions)
        if found[2] == "q":  # SQLite's, as `%z` is.
            return f"{{{position}!q}}"
        return f"{{{position}}}" if found[2] in "sScCz" else f"{{{position}:d}}"

    return _SPECIFIER.sub(field, template)


def descend(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """A path from its parts, of which none replaces those before it."""
    parts = [*operands, frame.item(call.spread, ANY)] if call.spread else operands
    return replace(strings.separated(frame, parts, constant("/"), call.line), firm=False)


def record(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return with_fields(UNKNOWN, dict(enumerate(operands)))


def pairs(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """A mapping from keys and values in turn."""
    made = containers.EMPTY_MAP
    for key, value in zip(operands[::2], operands[1::2], strict=False):
        made = containers.with_item(made, containers.key_of(key), value, key)
    return made


def put(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """Only a mapping that was made here keeps its keys. In a shared one they would pass for its values."""
    if len(operands) != 3:
        return None
    holder, key, value = operands
    named_by = key if holder.form and not holder.home else UNKNOWN
    places.write_item(frame, call.receiver_place, holder, containers.key_of(key), value, named_by)
    return UNKNOWN


def setting(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """What the project's own files of settings give for a key, which may be written `${key:default}`."""
    keys = texts_of(call.at(0) or UNKNOWN)
    if len(keys) != 1:
        return None
    placeholder = re.fullmatch(r"\$\{([^:}]*)(?::([^$]*))?\}", keys[0])
    values = frame.program.setting(placeholder[1] if placeholder else keys[0])
    if values == () and placeholder and placeholder[2]:
        values = (placeholder[2],)
    held = all_flows(call.receiver or UNKNOWN)
    is_own = all(isinstance(flow.root, Source) and flow.root.origin is Origin.STORED for flow in held)
    if not values or not is_own or any("${" in value for value in values):
        return None
    return constants(values, firm=False)


_VERB = lazy.pattern(r"%[-#+ 0]*\d*(?:\.\d*)?(?:\[([1-9]\d{0,2})\])?([a-zA-Z%])|[{}]")


def verbs(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Text from a template with `%v`, `%q` and `%[2]s`."""
    template, *given = operands
    as_braces = tuple(map(_verbs_as_braces, texts_of(template)))
    template = replace(template, consts=as_braces, text=_verbs_as_braces(template.text), firm=False)
    return strings.braces(frame, template, Arguments(call.line, call.end_line, given, spread=call.spread))


def _verbs_as_braces(template: str) -> str:
    position = -1

    def field(found: re.Match[str]) -> str:
        nonlocal position
        if found[2] in (None, "%"):
            return found[2] or found[0] * 2
        position = int(found[1]) - 1 if found[1] else position + 1
        if found[2] == "q":
            return f'"{{{position}!r}}"'
        return f"{{{position}}}" if found[2] in "svwc" else f"{{{position}:d}}"

    return _VERB.sub(field, template)


def adjoin(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    more = [frame.item(call.spread, ANY)] if call.spread else []
    return replace(strings.concat(frame, [*operands, *more], call.line), firm=False)


def contains_any(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2 or len(listed := texts_of(operands[1])) != 1:
        return UNKNOWN
    return Value(facts=({}, lacks(frame, operands[0], tuple(listed[0]), call.line)))


def replace_pairs(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """The receiver lists each text to look for, and then what takes its place."""
    listed, subject = containers.positions(operands[0]), operands[-1]
    if not listed:
        return None
    for old, new in zip(listed[::2], listed[1::2], strict=False):
        subject = rewritten(frame, subject, texts_of(old), new, call.line)
    return subject


def object_(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """An object whose fields are the keywords, and which has no others."""
    fields: dict[Key, Value] = dict(call.keywords.items())
    return with_fields(Value(closed=True), fields)


OPERATIONS: dict[str, Operation] = {
    "first": first,
    "filter": filter_,
    "every": _quantifier(every=True),
    "some": _quantifier(every=False),
    "fold": fold,
    "substitute-in": substitute_in,
    "replace-first": replace_first,
    "join-with": join_with,
    "concatenate": concatenate,
    "merge": merge,
    "equals": equals,
    "contains": contains,
    "character": character,
    "build": build,
    "printf": printf,
    "descend": descend,
    "record": record,
    "pairs": pairs,
    "put": put,
    "setting": setting,
    "verbs": verbs,
    "adjoin": adjoin,
    "contains-any": contains_any,
    "replace-pairs": replace_pairs,
    "object": object_,
}
