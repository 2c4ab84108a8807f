"""The catalog's operations for libraries whose work on text is done by plain functions."""

import re

from msgspec.structs import replace

from probata.core import lazy
from probata.flow import containers, strings
from probata.flow.frame import Arguments, Frame
from probata.flow.guard_operations import lacks
from probata.flow.taint import Key
from probata.flow.text_operations import Operation, rewritten
from probata.flow.values import ANY, UNKNOWN, Value, texts_of, with_fields

_VERB = lazy.pattern(r"%[-#+ 0]*\d*(?:\.\d*)?(?:\[([1-9]\d{0,2})\])?([a-zA-Z%])|[{}]")


def verbs(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Text from a template with `%v`, `%q` and `%[2]s`."""
    template, *given = operands
    as_braces = tuple(map(_with_braces, texts_of(template)))
    template = replace(template, consts=as_braces, text=_with_braces(template.text), firm=False)
    return strings.braces(frame, template, Arguments(call.line, call.end_line, given, spread=call.spread))


def _with_braces(template: str) -> str:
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
    "verbs": verbs,
    "adjoin": adjoin,
    "contains-any": contains_any,
    "replace-pairs": replace_pairs,
    "object": object_,
}
