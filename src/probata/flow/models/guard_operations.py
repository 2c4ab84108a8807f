"""The catalog's operations that test text, of which guards are made."""

from msgspec.structs import replace

from probata.core import lazy
from probata.core.claims import Origin
from probata.core.ir import Form
from probata.core.marks import SPECIAL, Cause, MarkKind
from probata.core.messages import say
from probata.flow.domain import affixes, containers, guards
from probata.flow.domain.summary import ITS_VALUE
from probata.flow.domain.taint import Flow, Key, Source, clears_everything, is_wildcard
from probata.flow.domain.values import (
    ANY,
    EACH,
    PATTERN,
    UNKNOWN,
    Checks,
    Instance,
    Value,
    all_flows,
    marked,
    tainted,
    texts_of,
    viewed,
    with_fields,
)
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import numbers
from probata.flow.models.host_patterns import fixes_the_host
from probata.flow.models.text_operations import Operation, pattern_of, shown

POSITION = Instance("<position>")
"""Where a search found its text, or -1."""
BY_GROUP = "<by group>"
"""The keyword by which a front end says that a match's items are its groups, and not further matches."""
_LISTS_ENDINGS = lazy.pattern(r"\\\.\(?(\?:)?[\w?]+(\|[\w?]+)*\)?(\$|\\[Zz])$")
_UNREAD_PATTERN = say("it is tested by a pattern that could not be read")


def _test(if_true: Checks, if_false: Checks) -> Value:
    return Value(facts=(if_true, if_false)) if if_true or if_false else UNKNOWN


def _options(value: Value) -> tuple[str, ...]:
    return texts_of(containers.item(value, ANY) if value.form else value)


def starts_with(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    if _is_remote(operands[1]):
        return UNKNOWN
    subject, options = operands[0], _options(operands[1])
    starts = options or (affixes.fill(operands[1].text),)
    note = (
        say("only checks that it starts with {texts}", texts=shown(options))
        if options
        else say("only checks how it starts")
    )
    if_true = guards.checks_on(subject, frame.mark(MarkKind.STARTS, call.line, note, starts))
    ruled_out = frame.mark(
        MarkKind.NOT_STARTS, call.line, say("it cannot start with {texts}", texts=shown(options)), options
    )
    return _test(
        if_true, guards.checks_on(subject, ruled_out) if SPECIAL.intersection("".join(options)) else {}
    )


def ends_with(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2 or not (options := _options(operands[1])):
        return None
    note = say("it must end with {texts}", texts=shown(options))
    return _test(guards.checks_on(operands[0], frame.mark(MarkKind.ENDS, call.line, note, options)), {})


def lacks(frame: Frame, subject: Value, needles: tuple[str, ...], line: int) -> Checks:
    """What it means that none of these strings is in the subject."""
    needles = tuple([needle for needle in needles if SPECIAL.intersection(needle)])
    if not needles:
        return {}
    note = say("it is turned away if it holds {texts}", texts=shown(needles))
    return guards.checks_on(subject, frame.mark(MarkKind.EXCLUDES, line, note, needles))


def is_live(flow: Flow) -> bool:
    return not clears_everything(flow.marks)


def same_input(value: Value, flow: Flow) -> bool:
    return any((own.root, own.path) == (flow.root, flow.path) for own in value.flows)


def _is_within(value: Value, whole: Flow) -> bool:
    """That an input holds itself, or one of its own keys, says nothing of that."""
    return any(own.root == whole.root and own.path[: len(whole.path)] == whole.path for own in value.flows)


def membership(frame: Frame, needle: Value, haystack: Value, line: int, *, of_all: bool = False) -> Value:
    for flow in haystack.flows:
        if flow.view and flow.view[0] == "parents":
            inside = frame.mark(MarkKind.INSIDE, line, say("compares the path before `..` is resolved"))
            return Value(
                facts=(guards.checks_on(Value((replace(flow, part=flow.view[1], view=None),)), inside), {})
            )
    if sought := texts_of(needle):
        passed = lacks(frame, haystack, sought, line) if haystack.form is None else {}
        return Value(facts=({}, passed)) if passed else UNKNOWN
    chosen_by_input = _is_remote(containers.item(haystack, EACH) if haystack.form else haystack)
    if not needle.flows or chosen_by_input or any(_is_within(needle, flow) for flow in haystack.flows):
        return UNKNOWN

    listed = (
        texts_of(containers.item(haystack, EACH)) if haystack.form else tuple("".join(texts_of(haystack)))
    )
    are_characters = bool(listed) and all(len(text) == 1 for text in listed)
    if are_characters:
        others = tuple(sorted(SPECIAL.difference(listed)))
        allowed = frame.mark(
            MarkKind.EXCLUDES, line, say("its characters must be among those listed"), others
        )
    else:
        allowed = frame.mark(
            MarkKind.SAFE, line, say("it must be one of a set of values that the input does not choose")
        )
    is_element = all(flow.path[-1:] == (EACH,) or flow.cut for flow in needle.flows)
    if_false = lacks(frame, needle, listed, line) if are_characters and is_element and not of_all else {}
    if_true = guards.checks_on(needle, *numbers.both_bounds(frame, line), allowed)
    return Value(facts=(if_true, if_false or not_a_parent(frame, needle, listed, line)))


def not_a_parent(frame: Frame, part: Value, others: tuple[str, ...], line: int) -> Checks:
    """What it means that one part of a path is none of these."""
    is_a_part = all(
        any((mark.cause, mark.detail) == (Cause.SPLIT, ("/",)) for mark in flow.marks) for flow in part.flows
    )
    return lacks(frame, part, ("..",), line) if is_a_part and ".." in others else {}


def _is_remote(value: Value) -> bool:
    return any(
        isinstance(flow.root, Source) and flow.root.origin is Origin.REMOTE and is_live(flow)
        for flow in all_flows(value)
    )


def subset(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    return membership(frame, frame.item(operands[0], EACH), operands[1], call.line, of_all=True)


def pattern(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """A declaration that a value must match a pattern."""
    source = call.keywords.get("pattern") or call.keywords.get("regex")
    return with_fields(UNKNOWN, {PATTERN: source}) if source else None


def find(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """The result's facts are those of having found the text, which comparing it with -1 turns into a test."""
    if len(operands) != 2 or not (needles := _options(operands[1])):
        return None
    return Value(types=(POSITION,), facts=({}, lacks(frame, operands[0], needles, call.line)))


def inside(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    mark = frame.mark(MarkKind.INSIDE, call.line, say("compares the path before `..` is resolved"))
    return _test(guards.checks_on(operands[0], mark), {})


def _matcher(*, from_start: bool, to_end: bool, by_group: bool = False) -> Operation:
    def matches(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
        if len(operands) < 2:
            return None
        frame.need(operands[0], ITS_VALUE)
        subject, pattern = operands[1], pattern_of(operands[0])
        groups = tainted(tuple([flow.piece(call.line) for flow in all_flows(subject)]))
        if not groups.flows or (pattern is None and operands[0].flows):
            return groups
        if pattern is None:
            doubt = frame.mark(MarkKind.CONDITIONAL, call.line, _UNREAD_PATTERN)
            if frame.unread is not None:
                frame.unread = guards.both(frame.unread, guards.checks_on(subject, doubt))
            return groups
        only = frame.mark(MarkKind.EXCLUDES, call.line, say("it must match a pattern"), pattern.excludes)
        starts = from_start or pattern.anchored_at_start
        if starts and (to_end or pattern.anchored_at_end):
            marks = [only]
        else:
            marks = [frame.mark(MarkKind.WEAK, call.line, say("the pattern is not anchored at both ends"))]
        if pattern.anchored_at_end and _LISTS_ENDINGS.search(texts_of(operands[0])[0]):
            marks.insert(0, frame.mark(MarkKind.PART_LISTED, call.line, say("it must match a pattern")))
        if starts and fixes_the_host(texts_of(operands[0])[0], whole=to_end):
            marks.append(frame.mark(MarkKind.KNOWN_HOST, call.line, say("it must match a pattern")))
        if starts and pattern.literal_start:
            marks.append(
                frame.mark(
                    MarkKind.STARTS, call.line, say("only checks how it starts"), (pattern.literal_start,)
                )
            )
        if starts and pattern.literal_start == "/" and pattern.follows_the_start.isdisjoint("/\\\t\n\r"):
            marks.append(
                frame.mark(MarkKind.NOT_STARTS, call.line, say("it must match a pattern"), ("//", "/\\"))
            )
        if_false = {} if from_start else lacks(frame, subject, tuple(sorted(pattern.finds)), call.line)
        found = marked(groups, only)
        if (by_group or BY_GROUP in call.keywords) and pattern.groups:
            each: dict[Key, Value] = {
                key: marked(groups, replace(only, detail=excluded)) for key, excluded in pattern.groups
            }
            found = with_fields(found, each)
        return replace(found, facts=(guards.checks_on(subject, *marks), if_false))

    return matches


def group(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    groups = operands[0].fields or {}
    asked = [found for key in operands[1:] if (found := groups.get(containers.key_of(key)))]
    if not asked or len(asked) < len(operands) - 1:
        return None
    return asked[0] if len(asked) == 1 else containers.sequence(asked, Form.TUPLE)


def _of_a_whole_value(passed: Checks) -> Checks:
    """What a match with any one of several hosts or folders says of the value that was compared with them."""
    kinds = (MarkKind.KNOWN_HOST, MarkKind.STARTS, MarkKind.CONTAINED)
    return {
        identity: kept
        for identity, marks in passed.items()
        if not any(map(is_wildcard, identity[1]))
        and (kept := tuple([mark for mark in marks if mark.kind in kinds]))
    }


def _quantifier(*, every: bool) -> Operation:
    def quantify(frame: Frame, operands: list[Value], call: Arguments) -> Value:
        facts = operands[0].facts
        if facts is None or operands[0].form is None:
            return UNKNOWN
        return _test(facts[0], {}) if every else _test(_of_a_whole_value(facts[0]), facts[1])

    return quantify


def _demand(*, truth: bool) -> Operation:
    def demand(frame: Frame, operands: list[Value], call: Arguments) -> Value:
        frame.state.assume((operands[0].facts or ({}, {}))[not truth])
        return UNKNOWN

    return demand


def scheme(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """An address that has none runs no script."""
    address = Value(operands[0].flows)
    mark = frame.mark(MarkKind.HARMLESS_SCHEME, call.line, say("it must have no scheme"))
    return replace(viewed(address, "scheme"), facts=({}, guards.checks_on(address, mark)))


OPERATIONS: dict[str, Operation] = {
    "demand": _demand(truth=True),
    "forbid": _demand(truth=False),
    "starts-with": starts_with,
    "ends-with": ends_with,
    "find": find,
    "inside": inside,
    "match": _matcher(from_start=True, to_end=False, by_group=True),
    "match-whole": _matcher(from_start=True, to_end=True, by_group=True),
    "search-once": _matcher(from_start=False, to_end=False, by_group=True),
    "group": group,
    "search": _matcher(from_start=False, to_end=False),
    "truth": lambda _, operands, __: Value(facts=None if operands[0].form else operands[0].facts),
    "subset": subset,
    "pattern": pattern,
    "all": _quantifier(every=True),
    "any": _quantifier(every=False),
    "scheme": scheme,
}
