"""The grammars of places: a file's path, and a URL that is fetched or redirected to."""

import re

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import HOLE, INPUT_HOLE, Trace
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.triage.defences import Defences
from probata.triage.grammars.judgement import Judgement, fails

_DOTS = (".", "..")
_SCHEME = lazy.pattern(r"^[^/?#]*://|^//")
_MORE_OF_A_HOST = lazy.pattern(r"[^/:?#]")


def path(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if contained := defences.of(MarkKind.CONTAINED):
        return Judgement(contained)
    if (one_name := defences.excluding("/")) and not defences.of(MarkKind.INSERTS, holding="\\"):
        return _as_one_name(one_name, trace, defences)
    no_parent = defences.excluding("..") or defences.excluding(".") or defences.excluding("../")
    if defences.of(MarkKind.NORMALISED):
        leading = (defences.of(MarkKind.NOT_STARTS, holding=start) for start in ("..", "../"))
        no_parent = no_parent or next(filter(None, leading), None)
    if no_parent is None:
        return Judgement()
    is_anchored = bool(trace.prefix) and not defences.of(MarkKind.JOINED)
    if (
        is_anchored
        or defences.of(MarkKind.NOT_STARTS, holding="/")
        or defences.of(MarkKind.STARTS, MarkKind.INSIDE)
    ):
        return Judgement(no_parent)
    return fails(no_parent, say("an absolute path needs no `..`"))


def _as_one_name(held: Mark, trace: Trace, defences: Defences) -> Judgement:
    """A name with no slash can be `..`, and what follows it is then looked for one folder up."""
    is_a_folder = trace.prefix.endswith("/") and trace.suffix.startswith("/")
    no_parent = any(
        defences.excluding(dots) or defences.of(MarkKind.NOT_STARTS, holding=dots) for dots in _DOTS
    )
    if is_a_folder and not no_parent:
        return fails(
            held, say("that name can be `..`"), say("the folder above must hold something by the same name")
        )
    return Judgement(held)


def fixes_the_host(start: str) -> bool:
    """Whether a URL that starts so is past its host."""
    if _SCHEME.match(start):
        return re.match(r"[^/?#]+[/?#]", _SCHEME.sub("", start)) is not None
    return re.match(r"[^/:]+[/?#]|[?#]|/[^/\\]", start) is not None and not start.endswith(":/")


def _one_slash(trace: Trace, defences: Defences) -> Mark | None:
    """What keeps a path from starting with `//`. A browser sends each `\\` of its own path as `/`."""
    no_backslash = defences.excluding("\\") or defences.of(MarkKind.NOT_STARTS, holding="\\")
    is_as_sent = trace.is_own_url and not any(mark.kind is MarkKind.DECODED for mark in trace.marks)
    if trace.prefix == "/" and (is_as_sent or no_backslash):
        return defences.of(MarkKind.NOT_STARTS, holding="/")
    if trace.prefix or not is_as_sent:
        return None
    return defences.of(MarkKind.NOT_STARTS, holding="//") or defences.excluding("//")


def url(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if fixes_the_host(trace.prefix):
        at = trace.spliced_at or trace.steps[-1]
        note = say("the text before the input fixes the host")
        return Judgement(Mark(MarkKind.KNOWN_HOST, at.path, at.line, note))
    if known := defences.of(MarkKind.KNOWN_HOST):
        return Judgement(replace(known, note=say("its host must be one that the program chose")))
    starts = defences.of(MarkKind.STARTS)
    if starts and all(fixes_the_host(trace.prefix + start) for start in starts.detail):
        return Judgement(replace(starts, note=say("it must start with a fixed host or path")))
    if rule.grammar == "redirect" and starts and starts.detail == ("/",):
        no_slashes = defences.of(MarkKind.NOT_STARTS, holding="//") or defences.excluding("//")
        if no_slashes and (defences.excluding("\\") or defences.of(MarkKind.NOT_STARTS, holding="/\\")):
            return Judgement(no_slashes)
        if no_slashes:
            return fails(no_slashes, say("browsers read `/\\` as `//`"))
    if rule.grammar == "redirect" and (one_slash := _one_slash(trace, defences)):
        return Judgement(one_slash)
    is_relative = rule.grammar == "redirect" and not trace.prefix
    cannot_leave = "/\\" if trace.prefix == "/" else "/\\:" if is_relative else "/.:@"
    if (word := defences.excluding(*cannot_leave)) or (
        trace.suffix[:1] == "." and (word := defences.excluding(*"/?#@"))
    ):
        is_the_host = _SCHEME.fullmatch(trace.prefix) and not _MORE_OF_A_HOST.match(trace.suffix)
        return (
            fails(word, say("one word or number is enough to name a host"))
            if is_the_host
            else Judgement(word)
        )
    if trace.prefix in (HOLE, INPUT_HOLE):
        return Judgement(precondition=say("the base that it follows must end before the host does"))
    return Judgement()
