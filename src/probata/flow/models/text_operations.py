"""The catalog's operations on text, paths, URLs and the words of commands."""

from collections.abc import Callable

from msgspec.structs import replace

from probata.core import ir, lazy
from probata.core.claims import HOLE
from probata.core.marks import SPECIAL, Cause, Mark, MarkKind
from probata.core.messages import Message, say, verbatim
from probata.flow.domain import containers
from probata.flow.domain.taint import Flow, Key
from probata.flow.domain.union import union
from probata.flow.domain.values import (
    ANY,
    UNKNOWN,
    Instance,
    Value,
    all_flows,
    constant,
    constants,
    map_flows,
    marked,
    tainted,
    texts_of,
    viewed,
    with_fields,
)
from probata.flow.interpret import strings
from probata.flow.interpret.elements import protocol
from probata.flow.interpret.frame import Arguments, Frame
from probata.flow.models import patterns

Operation = Callable[[Frame, list[Value], Arguments], Value | None]
"""Takes the receiver, if any, then the positional arguments. Gives None for a call that it does not fit."""

_UNREAD_PATTERN = say("it is rewritten by a pattern that could not be read")
_RUN_OF_DOTS = lazy.pattern(r"\\\.(\\\.[*+]|\+|\{[12],\})")
_WHOLE_TAG = lazy.pattern(r"</?(?!script|style)(\w[^<>]*?)/?>")
_ESCAPE_SEQUENCES = {
    MarkKind.ENTITIES: lazy.pattern(r"&#?\w+;"),
    MarkKind.PERCENT: lazy.pattern(r"%[0-9A-Fa-f]{2}"),
    MarkKind.CODES: lazy.pattern(r"\\[0-9A-Za-z]+"),
}
_SLASH = constant("/")
_PAST_THE_HOST = lazy.pattern(r"https?://[^/?#]+[/?#]")
_MARKUP = str.maketrans("<>\"'", "&&&&")


def _copy(value: Value) -> Value:
    flows = tuple([flow.copied() for flow in all_flows(value)])
    return Value(flows, consts=value.consts, text=HOLE if value.form else value.text)


def _as_text(value: Value) -> Value:
    """Parsed data on which a string's method works is a string."""
    return map_flows(_copy(value), lambda flow: flow.unmarked(MarkKind.STRUCTURED))


def same(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return _as_text(operands[0]) if call.receiver else _copy(operands[0])


def changed(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """The same data in another form, so that a check on the one says nothing of the other."""
    return tainted(tuple([flow.derived("changed") for flow in all_flows(operands[0])]))


def escape_markup(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """The text around the input is escaped with it, and so no longer opens a tag or a quote."""
    flows = changed(frame, operands, call).flows
    return tainted(
        tuple(
            [
                replace(one, prefix=one.prefix.translate(_MARKUP), suffix=one.suffix.translate(_MARKUP))
                for one in flows
            ]
        )
    )


def constant_(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return Value(consts=operands[0].consts)


def text(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    subject = operands[0]
    if method := protocol(frame, subject, ir.TO_TEXT, call.line):
        return frame.call(method, Arguments(call.line, call.line))
    return _copy(subject)


def trim(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    copy = _as_text(operands[0])
    if len(operands) == 1:
        return copy
    text = copy.text.rstrip("".join(texts_of(operands[1])))
    return replace(map_flows(copy, Flow.headless), consts=(), text=text)


def part(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    how = (call.line, *[operand.consts for operand in operands[1:]])
    piece = tainted(tuple([flow.piece(how) for flow in all_flows(operands[0])]))
    return piece if how[1:2] == ((0,),) else map_flows(piece, Flow.headless)


def substring(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """From a start, and up to an end or a length if there is one."""
    piece = part(frame, operands, call)
    is_text = len(operands) > 2 and not containers.is_sequence(operands[0])
    return map_flows(piece, Flow.truncated) if is_text else piece


def split(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    separators = texts_of(operands[1]) if len(operands) > 1 else ()
    pieces = tainted(tuple([flow.piece(("split", separators)) for flow in all_flows(operands[0])]))
    if len(operands) == 2 and operands[1].closed and pieces.flows and (listed := _characters_in(operands[1])):
        note = say("{texts} is taken out of it", texts=shown(listed))
        return marked(pieces, frame.mark(MarkKind.EXCLUDES, call.line, note, listed))
    if len(separators) != 1 or separators[0] not in SPECIAL or not pieces.flows:
        return pieces if separators or len(operands) > 1 else _copy(operands[0])
    # One piece of a limited split keeps the separators that were not used.
    is_limited = len(operands) > 2 or bool(call.keywords)
    if is_limited:
        return pieces
    note = say("it is split at every `{text}`", text=separators[0])
    mark = frame.mark(MarkKind.EXCLUDES, call.line, note, separators, Cause.SPLIT)
    if separators == ("/",):
        sources = zip(pieces.flows, all_flows(operands[0]), strict=True)
        pieces = tainted(tuple([replace(piece, view=("parts", whole.part)) for piece, whole in sources]))
    return marked(pieces, mark)


def _characters_in(listed: Value) -> tuple[str, ...]:
    """The special ones that a list surely holds."""
    texts = (texts_of(one) for one in containers.positions(listed))
    return tuple([one[0] for one in texts if len(one) == 1 and one[0] in SPECIAL])


def split_last(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    """As `rsplit` with a limit, or `rpartition`. What follows the last separator holds none."""
    separators = texts_of(operands[1]) if len(operands) > 1 else ()
    limit = call.at(1, "maxsplit")
    if len(separators) != 1 or separators[0] not in SPECIAL or (limit and limit.consts != (1,)):
        return None
    note = say("only what follows the last `{text}` is kept", text=separators[0])
    last = tainted(tuple([flow.piece(("last", separators)) for flow in all_flows(operands[0])]))
    last = marked(last, frame.mark(MarkKind.EXCLUDES, call.line, note, separators))
    return (
        with_fields(part(frame, operands, call), {1 if limit else 2: last, -1: last}) if last.flows else None
    )


def split_path(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    last = frame.mark(MarkKind.EXCLUDES, call.line, say("only the last part of the path is kept"), ("/",))
    return containers.sequence(
        [changed(frame, operands, call), marked(part(frame, operands, call), last)], ir.Form.TUPLE
    )


def fill(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return strings.dollars(frame, operands[0], call)


def format_(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return strings.braces(frame, operands[0], call)


def join_(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) != 2:
        return None
    return strings.joined(frame, operands[0], operands[1], call.line)


def join_path(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    joined = frame.mark(
        MarkKind.JOINED, call.line, say("an absolute path replaces the folder that it is joined to")
    )
    parts = [*operands[:1], *(_at_start(part, joined) for part in operands[1:])]
    if call.spread:
        more = frame.item(call.spread, ANY)
        whole = strings.rejoined(more, "/")
        # Pieces that were split at every slash cannot start with one.
        parts.append(_at_start(more, joined) if whole is more and operands else whole)
    return replace(strings.separated(frame, parts, _SLASH, call.line), firm=False)


def normalise(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """Nothing lies above the root, so a path that is put under it keeps no `..`."""
    rooted = frame.mark(MarkKind.EXCLUDES, call.line, say("under the root no `..` is left of it"), ("..",))
    return map_flows(
        same(frame, operands, call),
        lambda flow: replace(flow.marked(rooted), prefix="", cut=True) if flow.prefix == "/" else flow,
    )


def _at_start(value: Value, mark: Mark) -> Value:
    return replace(value, flows=tuple([flow if flow.prefix else flow.marked(mark) for flow in value.flows]))


def join_url(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 2:
        return None
    base, relative = operands[:2]
    free = [flow for flow in relative.flows if flow.prefix in ("", "/") or "//" in flow.prefix]
    held = replace(relative, flows=tuple([flow for flow in relative.flows if flow not in free]))
    joined = strings.separated(frame, [base, held], _SLASH, call.line)
    return Value(union(joined.flows, [flow.copied() for flow in free]), text=HOLE if free else joined.text)


def replace_(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 3:
        return None
    subject, old, new = operands[:3]
    needles = texts_of(old) if len(operands) == 3 and not call.keywords else ()
    result = rewritten(frame, subject, needles, new, call.line)
    if len(old.consts) != 1 and len(new.consts) != 1 and not (old.flows or new.flows):
        return marked(result, frame.mark(MarkKind.CONDITIONAL, call.line, _UNREAD_PATTERN))
    return result


def substitute(frame: Frame, operands: list[Value], call: Arguments) -> Value | None:
    if len(operands) < 3:
        return None
    source, new, subject = operands[:3]
    is_everywhere = len(operands) == 3 and "count" not in call.keywords
    pattern = pattern_of(source) if is_everywhere else None
    result = rewritten(frame, subject, tuple(sorted(pattern.finds)) if pattern else (), new, call.line)
    if pattern and new.consts in (("",), (".",)) and _RUN_OF_DOTS.fullmatch(texts_of(source)[0]):
        return marked(
            result, frame.mark(MarkKind.EXCLUDES, call.line, say("no run of dots is left of it"), ("..",))
        )
    if is_everywhere and not (source.consts or source.flows or new.flows or new.types):
        return marked(result, frame.mark(MarkKind.CONDITIONAL, call.line, _UNREAD_PATTERN))
    return result


def rewritten(frame: Frame, subject: Value, needles: tuple[str, ...], new: Value, line: int) -> Value:
    # `name.replace("_", "").isalnum()` is a check on the name.
    is_same = new.consts == ("",) and bool(needles) and set(needles) <= {"_", "-"}
    how = (needles, new.consts)
    result = Value(
        tuple([flow.copied() if is_same else flow.derived(how) for flow in all_flows(subject)]),
        text=subject.text,
    )
    if result.flows:
        for mark in _replacement_marks(frame, needles, texts_of(new), line):
            result = marked(result, mark)
    if new.flows and all(type(kind) is Instance for kind in new.types):
        inserted = strings.concat(frame, [Value(text=subject.text), UNKNOWN, new], line)
        return replace(result, flows=union(result.flows, inserted.flows))
    return result


def _replacement_marks(
    frame: Frame, needles: tuple[str, ...], news: tuple[str, ...], line: int
) -> list[Mark]:
    needles = tuple([needle for needle in needles if SPECIAL.intersection(needle)])
    if not needles or len(news) != 1:
        return []
    new, olds = news[0], shown(needles)
    if spelling := _spelling(needles, new):
        return [frame.mark(spelling, line, say("it has each {texts} escaped", texts=olds), needles)]
    # Taking a string out can join what stood on either side of it into a new one: `....//` becomes `../`.
    gone = tuple([old for old in needles if len(set(old)) == 1 or new if not set(new) & set(old) & SPECIAL])
    marks = []
    # A whole tag, such as the `<br>` for a line break, leaves none open for the input to go on with.
    if inserted := tuple(sorted(SPECIAL.intersection(_WHOLE_TAG.sub(r"\1", new)))):
        marks.append(
            frame.mark(
                MarkKind.INSERTS,
                line,
                say("only swaps {texts} for {others}", texts=olds, others=shown(news)),
                inserted,
            )
        )
    if gone:
        return [
            *marks,
            frame.mark(MarkKind.EXCLUDES, line, say("{texts} is taken out of it", texts=olds), gone),
        ]
    return [
        *marks,
        frame.mark(
            MarkKind.WEAK, line, say("one pass that takes out {texts} can leave another behind", texts=olds)
        ),
    ]


def _spelling(needles: tuple[str, ...], new: str) -> MarkKind | None:
    """The way of escaping, if that is what a replacement does."""
    if any(len(needle) != 1 for needle in needles):
        return None
    if len(needles) == 1 and new in (f"\\{needles[0]}", needles[0] * 2):
        return MarkKind.BACKSLASHED if new[0] == "\\" else MarkKind.ESCAPES
    return next((kind for kind, written in _ESCAPE_SEQUENCES.items() if written.fullmatch(new)), None)


def shown(texts: tuple[str, ...]) -> Message:
    if len(texts) > 4:
        return say("any character that the pattern lists")
    first = texts[0].encode("unicode_escape").decode().replace("\\\\", "\\") if texts else ""
    if len(texts) > 1:
        return say("`{text}` or {others}", text=first, others=shown(texts[1:]))
    return verbatim(f"`{first}`")


def length(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    texts = texts_of(operands[0])
    return constants(map(len, texts), firm=operands[0].firm) if texts else UNKNOWN


def host_of(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    mark = frame.mark(MarkKind.EXCLUDES, call.line, say("a host's name holds no slash"), ("/",))
    return marked(viewed(operands[0], "host"), mark)


def parse_url(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    address = operands[0]
    in_the_host = tainted(
        tuple([flow for flow in all_flows(address) if not _PAST_THE_HOST.match(flow.prefix)])
    )
    host = host_of(frame, [in_the_host], call)
    fields: dict[Key, Value] = dict.fromkeys(("netloc", "hostname", "host", 1), host)
    fields["origin"] = viewed(in_the_host, "host")
    return with_fields(_copy(address), fields) if all_flows(address) else UNKNOWN


def common_path(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return viewed(operands[0], "common path")


def common_prefix(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    return viewed(operands[0], "common prefix")


def pattern_of(value: Value) -> patterns.Pattern | None:
    sources = texts_of(value)
    return patterns.analyse(sources[0]) if len(sources) == 1 else None


def split_extension(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    pieces = part(frame, operands, call)
    if not pieces.flows:
        return pieces
    last = frame.mark(MarkKind.EXCLUDES, call.line, say("only the last part of the path is kept"), ("/",))
    return containers.sequence([frame.item(pieces, 0), marked(frame.item(pieces, 1), last)], ir.Form.TUPLE)


def join_words(frame: Frame, operands: list[Value], call: Arguments) -> Value:
    """A quoted word whose position is not known is taken for an argument, and not for the program."""
    words = operands[-1]
    line = strings.joined(frame, constant(" "), words, call.line)
    if containers.is_sequence(words) and not words.flows and ANY not in (words.fields or ()):
        return line

    def placed(flow: Flow) -> Flow:
        is_quoted = call.receiver is None or any(mark.kind is MarkKind.QUOTED for mark in flow.marks)
        return replace(flow, prefix=f"{HOLE} ") if is_quoted and not flow.prefix else flow

    return map_flows(line, placed)


OPERATIONS: dict[str, Operation] = {
    "same": same,
    "changed": changed,
    "escape-markup": escape_markup,
    "constant": constant_,
    "split-path": split_path,
    "fill": fill,
    "text": text,
    "trim": trim,
    "part": part,
    "substring": substring,
    "split": split,
    "split-last": split_last,
    "format": format_,
    "join": join_,
    "join-path": join_path,
    "normalise": normalise,
    "relative-path": lambda _, operands, __: viewed(operands[0], "relative path"),
    "join-url": join_url,
    "replace": replace_,
    "substitute": substitute,
    "length": length,
    "host": host_of,
    "parse-url": parse_url,
    "common-path": common_path,
    "common-prefix": common_prefix,
    "split-extension": split_extension,
    "join-words": join_words,
}
