"""Builds text from parts, so that each flow knows what stands around it."""

import re
from collections.abc import Callable, Sequence
from itertools import product, takewhile
from math import prod
from string import Formatter

from msgspec.structs import replace

from probata.core import lazy, limits
from probata.core.claims import HOLE
from probata.core.ir import Form, Spread
from probata.core.marks import Cause, MarkKind
from probata.core.messages import say
from probata.core.steps import Step, StepKind
from probata.flow.domain import affixes, containers
from probata.flow.domain.taint import Flow, Flows, Key, is_wildcard
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    ANY,
    UNKNOWN,
    Value,
    all_flows,
    constant,
    constants,
    join_all,
    map_flows,
    marked,
    tainted,
    texts_of,
)
from probata.flow.interpret.elements import each_of
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import numbers

"""Starts the note of the mark that a piece holds no separator."""

_PERCENT = lazy.pattern(r"%(?:\(([^)]*)\))?[-#0 +]*(?:\*|\d*)(?:\.(?:\*|\d+))?[hlL]?(.)", re.DOTALL)
_DOLLAR = lazy.pattern(r"\$(?:(\w+)|\{\{(\w+)\}\})")
_FIELD_STEP = lazy.pattern(r"[^.\[\]]+")
_NUMERIC = frozenset("bdiouxXeEfFgG")
_LONGEST_CONSTANT = 10_000
_LEADING = "<leading>"


def concat(frame: Frame, parts: Sequence[Value], line: int) -> Value:
    texts = [part.text if part.form is None else HOLE for part in parts]
    flows: Flows = ()
    before = ""
    for position, part in enumerate(parts):
        if part.flows or part.fields:
            after = "".join(texts[position + 1 : position + 8])
            at = frame.step(line, StepKind.SPLICED)
            shown = part.flows if part.form and frame.lookup.language.hides_arrays else all_flows(part)
            flows = union(flows, [_placed(flow, before, after, at) for flow in shown])
        before = affixes.clip(before + texts[position])

    choices = [part.consts for part in parts]
    if parts and all(choices) and prod(map(len, choices)) <= limits.CONSTANTS:
        joined = ["".join(map(str, choice)) for choice in product(*choices)]
        if max(map(len, joined)) < _LONGEST_CONSTANT:
            return replace(constants(joined, firm=all(part.firm for part in parts)), flows=flows)
    return Value(flows, text=before)


def _placed(flow: Flow, before: str, after: str, at: Step) -> Flow:
    prefix, suffix = affixes.clip(before + flow.prefix), affixes.clip(flow.suffix + after)
    is_news = before or not (flow.prefix or flow.suffix)
    return replace(
        flow, exact=False, prefix=prefix, suffix=suffix, trail=(flow.trail, at) if is_news else flow.trail
    )


def separated(frame: Frame, parts: Sequence[Value], separator: Value, line: int) -> Value:
    return concat(frame, [piece for part in parts for piece in (separator, part)][1:], line)


def number(frame: Frame, values: Sequence[Value], line: int) -> Value:
    if frame.follows_labels:
        return numbers.computed(frame, values, line)
    value = tainted(tuple([flow.piece("number") for value in values for flow in all_flows(value)]))
    return marked(value, frame.mark(MarkKind.SAFE, line, numbers.NUMERIC)) if value.flows else value


def _represented(frame: Frame, value: Value, line: int) -> Value:
    return marked(
        value, frame.mark(MarkKind.EXCLUDES, line, say("its line breaks are escaped"), ("\n", "\r"))
    )


def percent(frame: Frame, template: Value, given: Value, line: int) -> Value:
    """`template % given`."""

    def parts(text: str) -> list[Value]:
        found: list[Value] = []
        position = end = 0
        specifiers = list(_PERCENT.finditer(text))
        for specifier in specifiers:
            found.append(constant(text[end : specifier.start()]))
            end, name, conversion = specifier.end(), specifier[1], specifier[2]
            if conversion == "%":
                found.append(constant("%"))
                continue
            if name is not None:
                value = frame.item(given, name)
            else:
                value = frame.item(given, position) if given.form is Form.TUPLE else given
                position += 1
            found.append(
                _converted(frame, value, "d" if conversion in _NUMERIC - {"b"} else conversion, line)
            )
        return [*found, constant(text[end:])] if specifiers else []

    return _filled_in(frame, template, parts, [given], line)


def braces(frame: Frame, template: Value, given: Arguments) -> Value:
    """`template.format(...)`."""

    def argument(name: str) -> Value:
        if name.isdecimal():
            position = int(name)
            if position < len(given.positional):
                return given.positional[position]
            return frame.item(given.spread, position - len(given.positional)) if given.spread else UNKNOWN
        spread = given.spread_keywords or next(iter(given.positional), UNKNOWN)
        return given.keywords.get(name) or frame.item(spread, name)

    def parts(text: str) -> list[Value]:
        found: list[Value] = []
        position = 0
        try:
            fields = list(Formatter().parse(text))
        except ValueError:
            return []
        for literal, field, specification, conversion in fields:
            found.append(constant(literal))
            if field is not None:
                if field[:1] in ("", ".", "["):
                    field, position = f"{position}{field}", position + 1
                name, *path = _FIELD_STEP.findall(field)
                value = argument(name)
                for step in path:
                    value = frame.item(value, int(step) if step.isdecimal() else step)
                style = "d" if (specification or " ")[-1] in _NUMERIC else conversion
                found.append(_converted(frame, value, style, given.line))
        return found if len(found) > len(fields) else []

    return _filled_in(frame, template, parts, given.values(), given.line)


def dollars(frame: Frame, template: Value, given: Arguments) -> Value:
    """A template whose holes are `$name`."""
    as_braces = [
        _DOLLAR.sub(r"{\1\2}", text.replace("{", "{{").replace("}", "}}")) for text in texts_of(template)
    ]
    return braces(frame, replace(template, consts=tuple(as_braces)), given)


def _converted(frame: Frame, value: Value, style: str | None, line: int) -> Value:
    if style == "d":
        return number(frame, [value], line)
    if style == "q":
        return marked(value, frame.mark(MarkKind.ESCAPES, line, say("its quotes are doubled"), ("'",)))
    return (
        _represented(frame, value, line) if style in ("r", "a") and (value.flows or value.fields) else value
    )


def _filled_in(
    frame: Frame, template: Value, parts: Callable[[str], list[Value]], given: list[Value], line: int
) -> Value:
    texts = [const for const in template.consts if isinstance(const, str)]
    own = Value(tuple([flow.copied() for flow in template.flows]), text=template.text)
    if texts and (layouts := [layout for text in texts if (layout := parts(text))]):
        filled = join_all(concat(frame, layout, line) for layout in layouts)
        return replace(filled, flows=union(filled.flows, own.flows), firm=filled.firm and template.firm)
    if texts:
        return template
    # The known part of a template still gives the context. Its unknown part may use any argument.
    anywhere = concat(frame, [own, UNKNOWN, join_all(given) if given else UNKNOWN], line)
    if layout := parts(template.text):
        filled = concat(frame, layout, line)
        placed = {(flow.root, flow.path) for flow in filled.flows}
        others = [flow for flow in anywhere.flows if (flow.root, flow.path) not in placed]
        return Value(union(filled.flows, others), text=filled.text)
    return replace(anywhere, text=affixes.clip(template.text + HOLE))


def rejoined(pieces: Value, separator: str) -> Value:
    """Having been split at a separator is no defence once the pieces are joined by it."""

    def whole(flow: Flow) -> Flow:
        kept = [one for one in flow.marks if one.detail != (separator,) or one.cause is not Cause.SPLIT]
        return flow if len(kept) == len(flow.marks) else replace(flow, marks=tuple(kept))

    return map_flows(pieces, whole)


def joined(frame: Frame, separator: Value, elements: Value, line: int) -> Value:
    if containers.is_sequence(elements) and not elements.flows and ANY not in (elements.fields or ()):
        listed = containers.positions(elements)
        return separated(frame, listed if elements.closed else [*listed, UNKNOWN], separator, line)
    each = each_of(frame, elements, line)
    for text in texts_of(separator):
        each = rejoined(each, text)
    own = [_after_the_others(frame, flow) if separator.consts == ("/",) else flow for flow in all_flows(each)]
    return tainted(union(tuple([flow.copied() for flow in own]), [flow.copied() for flow in separator.flows]))


def _after_the_others(frame: Frame, flow: Flow) -> Flow:
    """Where a function joins all its arguments, only a caller knows which of them come first."""
    parameters = frame.function.code.parameters
    if not isinstance(flow.root, int) or flow.root >= len(parameters) or len(flow.path) != 1:
        return flow
    if parameters[flow.root].gathers is not Spread.ELEMENTS or not is_wildcard(flow.path[0]):
        return flow
    return replace(flow, prefix=frame.untracked((flow.root, (_LEADING,))).text + flow.prefix)


def leading(arguments: Value, key: Key) -> Value | None:
    """The text of those before the first that holds input, if the key asks for it."""
    if key != _LEADING:
        return None
    known = containers.positions(arguments)[: arguments.size]
    texts = [part.text for part in takewhile(lambda part: not all_flows(part), known)]
    start = "/" if texts and texts[0].startswith("/") else ""
    return Value(
        text=affixes.clip(start + "".join(f"{bare}/" for text in texts if (bare := text.strip("/"))))
    )
