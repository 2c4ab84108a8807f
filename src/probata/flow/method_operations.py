"""The catalog's operations for what some languages spell as an operator, and others as a method."""

import re
from itertools import count

from msgspec.structs import replace

from probata.catalog.index import ANY_TYPE
from probata.core import ir, lazy
from probata.core.claims import Origin
from probata.flow import conditions, containers, places, strings
from probata.flow.frame import Arguments, Frame
from probata.flow.taint import Source
from probata.flow.text_operations import Operation, part
from probata.flow.values import (
    ANY,
    UNKNOWN,
    WRITTEN,
    Value,
    all_flows,
    constant,
    constants,
    texts_of,
    viewed,
    with_fields,
)

_SPECIFIER = lazy.pattern(r"%(?:([1-9]\d{0,2})\$)?[-#+ 0,(<]*\d*(?:\.\d+)?([a-zA-Z%])|[{}]")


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
    if len(given) == 1 and containers.is_sequence(given[0]):
        arguments.add_spread(given[0])
    else:
        arguments.positional = given
    as_braces = tuple(map(_with_braces, texts_of(template)))
    template = replace(template, consts=as_braces, text=_with_braces(template.text), firm=False)
    return strings.braces(frame, template, arguments)


def _with_braces(template: str) -> str:
    positions = count()

    def field(found: re.Match[str]) -> str:
        if found[2] in (None, "%", "n"):
            return {"%": "%", "n": "\n"}.get(found[2], found[0] * 2)
        position = int(found[1]) - 1 if found[1] else next(positions)
        return f"{{{position}}}" if found[2] in "sScC" else f"{{{position}:d}}"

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


OPERATIONS: dict[str, Operation] = {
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
    "host": lambda _, operands, __: viewed(operands[0], "host"),
}
