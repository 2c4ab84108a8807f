"""For each kind of sink, what keeps input from breaking out of the place where it stands."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import HOLE, INPUT_HOLE, LETTERS, Grammar, Mark, MarkKind, Trace
from probata.refute.defences import Defences

_SCHEME = lazy.pattern(r"^[^/?#]*://|^//")
_OPEN_TAG = lazy.pattern(r"<[a-zA-Z][^<>]*$|</?$")
_OPEN_SCRIPT = lazy.pattern(r"<script\b[^>]*>(?!.*</script)", re.IGNORECASE | re.DOTALL)
_OPEN_STYLE = lazy.pattern(r"<style\b[^>]*>(?!.*</style)", re.IGNORECASE | re.DOTALL)
_NAME_START = lazy.pattern(r"""<$|[^=\s]\s+$""")
_URL_START = lazy.pattern(r"""\b(?:href|action|formaction)\s*=\s*(["']?)$""", re.IGNORECASE)
_VALUE_START = lazy.pattern(r"""\s[\w-]+=(["'])$""")
_HANDLER = lazy.pattern(r"""\bon\w+\s*=\s*("[^"]*|'[^']*)$""", re.IGNORECASE)
_RUNS_ITS_TEXT = lazy.pattern(r"""\b(?:eval|setTimeout|setInterval|Function)\(\s*["'][^"']*$""")
_STARTS_A_COMMAND = lazy.pattern(r"(^|[;|&\n]|\$\()\s*$")
_NOT_IN_FORCE = "a defence that holds in some runs only must not apply"
_SENT_AS_HTML = "the response, which holds only data, must be sent as HTML"
_SHELL_QUOTE = "'\\''"
"""How a shell word holds a quote: the quotes end, an escaped one follows, and they start again."""


class Judgement(NamedTuple):
    defence: Mark | None = None
    """What defeats the flow."""
    attempt: Mark | None = None
    """What looks like a defence, with the reason that it is none."""
    precondition: str | None = None


def judge(rule: Rule, trace: Trace) -> Judgement:
    defences = Defences(trace.marks)
    if total := defences.total():
        return Judgement(total)
    sanitised = defences.of(MarkKind.SAFE, holding=rule.id)
    if sanitised and rule.grammar != "html":
        return Judgement(sanitised)
    judgement = _GRAMMARS[rule.grammar](rule, trace, defences) if rule.grammar else Judgement()
    if judgement.defence:
        return judgement
    for conditional in (mark for mark in defences.marks if mark.kind is MarkKind.CONDITIONAL):
        if not conditional.detail or {rule.grammar, rule.id}.intersection(conditional.detail):
            return Judgement(attempt=conditional, precondition=_NOT_IN_FORCE)
    if judgement.attempt:
        return judgement
    return judgement._replace(attempt=_attempt(defences))


def _attempt(defences: Defences) -> Mark | None:
    if defences.undone:
        return defences.undone[-1]
    if weak := defences.of(MarkKind.WEAK, MarkKind.INSIDE, MarkKind.INSERTS, MarkKind.STARTS):
        return weak
    other = defences.of(MarkKind.SAFE, MarkKind.QUOTED, MarkKind.EXCLUDES, MarkKind.ESCAPES)
    if other is None or (other.is_inborn and other.kind is MarkKind.SAFE):
        return None
    return _but(other, "that does not protect this sink")


def _but(mark: Mark, flaw: str) -> Mark:
    return replace(mark, note=f"{mark.note}, but {flaw}")


def _open_quote(prefix: str) -> str | None:
    """The quote that the text before a flow leaves open."""
    quote = None
    for character in re.sub(r"\\.", "", prefix):
        if character in "'\"" and quote in (None, character):
            quote = None if quote else character
    return quote


def _in_quotes_or_bare(
    trace: Trace, defences: Defences, rule: Rule, *, bare: str, double: str = '"'
) -> Judgement:
    """Between quotes, input must not end them. Elsewhere it must hold none of `bare`."""
    quote = _open_quote(trace.prefix)
    quoted = defences.of(MarkKind.QUOTED, holding=rule.id)
    if quote is None:
        return Judgement(quoted or defences.excluding(*bare))
    if held := defences.excluding(*(double if quote == '"' else quote)):
        return Judgement(held)
    return Judgement(attempt=quoted and _but(quoted, "it then stands between other quotes, which undo that"))


def _despite_backslashes(judgement: Judgement, defences: Defences) -> Judgement:
    """Escaping for HTML takes away the quotes, and leaves the backslash that can undo the closing one."""
    held = judgement.defence
    if not held or not _is_for_html(held, defences):
        return judgement
    if defences.excluding("\\") or defences.of(MarkKind.ESCAPES, holding="\\"):
        return judgement
    return Judgement(
        attempt=_but(held, "a backslash at its end still undoes the closing quote"),
        precondition="a backslash must be an escape there, and more input must follow",
    )


def _is_for_html(mark: Mark, defences: Defences) -> bool:
    escaped = defences.of(MarkKind.SAFE, holding="xss")
    return escaped is not None and replace(mark, kind=escaped.kind, detail=escaped.detail) == escaped


def _query(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    is_a_name = rule.grammar == "sql" and trace.prefix.count("`") % 2 and not _open_quote(trace.prefix)
    if is_a_name and (held := defences.excluding("`") or defences.of(MarkKind.ESCAPES, holding="`")):
        return Judgement(held)
    judgement = _in_quotes_or_bare(trace, defences, rule, bare=" '\"(;")
    if judgement.defence and rule.grammar == "sql":
        return _despite_backslashes(judgement, defences)
    if judgement.defence or not (
        escaped := defences.of(MarkKind.ESCAPES, holding=_open_quote(trace.prefix) or "'")
    ):
        return judgement
    if rule.grammar == "xpath" and "\\" in escaped.detail:
        return Judgement(attempt=_but(escaped, "XPath has no escapes"))
    if _open_quote(trace.prefix):
        return Judgement(escaped)
    return Judgement(attempt=_but(escaped, "it does not stand between quotes"))


def _shell(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    judgement = _in_quotes_or_bare(trace, defences, rule, bare=";|&$`\n", double='"$`')
    if _open_quote(trace.prefix) == "'" and (escaped := defences.of(MarkKind.ESCAPES, holding=_SHELL_QUOTE)):
        return Judgement(escaped)
    quoted = judgement.defence
    if quoted and quoted.kind is MarkKind.QUOTED and _STARTS_A_COMMAND.search(trace.prefix):
        return Judgement(attempt=_but(quoted, "that word is the program to run"))
    return judgement


def _code(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    for quote in "'\"":
        is_delimited = defences.of(MarkKind.STARTS, holding=quote) and defences.of(
            MarkKind.ENDS, holding=quote
        )
        if is_delimited and (interior := defences.of(MarkKind.INTERIOR_EXCLUDES, holding=quote)):
            return Judgement(replace(interior, note="it must be one plain string literal"))
    # Between double quotes, some languages run what a string interpolates.
    escaped = defences.of(MarkKind.ESCAPES, holding="'")
    if escaped and "\\" in escaped.detail and _open_quote(trace.prefix) == "'":
        return Judgement(escaped)
    # After a dot it names a member already, and a dotted name runs nothing.
    judgement = _in_quotes_or_bare(
        trace, defences, rule, bare="(`[=; " if trace.prefix[-1:] == "." else "(.[=; "
    )
    if not (held := judgement.defence):
        return judgement._replace(defence=defences.excluding(LETTERS))
    if _is_for_html(held, defences) and _open_quote(trace.prefix) == '"' and not defences.excluding("$"):
        return Judgement()
    return _despite_backslashes(judgement, defences)


def _argument(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if _open_quote(trace.prefix) is None and not trace.prefix.endswith(" ") and trace.prefix:
        return Judgement(defences.excluding(" ") or defences.of(MarkKind.QUOTED))
    no_option = defences.of(MarkKind.NOT_STARTS, holding="-") or defences.excluding("-")
    starts = defences.of(MarkKind.STARTS, MarkKind.KNOWN_HOST, MarkKind.CONTAINED, MarkKind.NORMALISED)
    if starts and any(start.startswith("-") for start in starts.detail):
        starts = None
    return Judgement(no_option or (starts if not trace.prefix else None))


def _path(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if contained := defences.of(MarkKind.CONTAINED):
        return Judgement(contained)
    if (one_name := defences.excluding("/")) and not defences.of(MarkKind.INSERTS, holding="\\"):
        return Judgement(one_name)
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
    return Judgement(attempt=_but(no_parent, "an absolute path needs no `..`"))


def _fixes_the_host(start: str) -> bool:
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


def _url(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if _fixes_the_host(trace.prefix):
        at = trace.spliced_at or trace.steps[-1]
        note = "the text before the input fixes the host"
        return Judgement(Mark(MarkKind.KNOWN_HOST, at.path, at.line, note))
    if known := defences.of(MarkKind.KNOWN_HOST):
        return Judgement(replace(known, note="its host must be one that the program chose"))
    starts = defences.of(MarkKind.STARTS)
    if starts and all(_fixes_the_host(trace.prefix + start) for start in starts.detail):
        return Judgement(replace(starts, note="it must start with a fixed host or path"))
    if rule.grammar == "redirect" and starts and starts.detail == ("/",):
        no_slashes = defences.of(MarkKind.NOT_STARTS, holding="//") or defences.excluding("//")
        if no_slashes and (defences.excluding("\\") or defences.of(MarkKind.NOT_STARTS, holding="/\\")):
            return Judgement(no_slashes)
        if no_slashes:
            return Judgement(attempt=_but(no_slashes, "browsers read `/\\` as `//`"))
    if rule.grammar == "redirect" and (one_slash := _one_slash(trace, defences)):
        return Judgement(one_slash)
    is_relative = rule.grammar == "redirect" and not trace.prefix
    cannot_leave = "/\\" if trace.prefix == "/" else "/\\:" if is_relative else "/.:@"
    if (word := defences.excluding(*cannot_leave)) or (
        trace.suffix[:1] == "." and (word := defences.excluding(*"/?#@"))
    ):
        return Judgement(word)
    if trace.prefix in (HOLE, INPUT_HOLE):
        return Judgement(precondition="the base that it follows must end before the host does")
    return Judgement()


def _html(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    """Input that cannot leave its place may still do harm in it."""
    judgement = _in_markup(rule, trace, defences)
    if not (held := judgement.defence):
        return judgement
    tag = _OPEN_TAG.search(trace.prefix)
    if _OPEN_STYLE.search(trace.prefix) and not (defences.excluding(*"{}(") or defences.excluding(LETTERS)):
        return Judgement(
            attempt=_but(held, "it can still add rules to the style sheet"),
            precondition="styles that an attacker writes must be able to leak or disguise part of the page",
        )
    is_a_name = tag and not _open_quote(tag[0]) and _NAME_START.search(tag[0])
    if is_a_name and not _OPEN_SCRIPT.search(trace.prefix) and not defences.excluding(LETTERS):
        return Judgement(
            attempt=_but(held, "it still chooses the name of a tag or an attribute"),
            precondition="the text after that name must do harm as a script, a handler or an address",
        )
    return judgement


def _in_markup(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    escaped = defences.of(MarkKind.SAFE, holding=rule.id)
    tag = _OPEN_TAG.search(trace.prefix)
    if word := defences.excluding(*"<'\"(: "):
        return Judgement(word)
    if tag and (active := _URL_START.search(tag[0]) or _HANDLER.search(tag[0])):
        if held := _in_active_attribute(active, rule, defences):
            return Judgement(held)
        flaw = "the browser runs this attribute's value after it undoes the escaping"
    elif _OPEN_SCRIPT.search(trace.prefix):
        if _RUNS_ITS_TEXT.search(trace.prefix):
            harmless = defences.excluding(*"<'\"(=`")
            return Judgement(harmless, escaped and _but(escaped, "the script runs that string as code"))
        quote = _open_quote(_OPEN_SCRIPT.split(trace.prefix)[-1])
        is_literal = quote or defences.of(MarkKind.QUOTED, holding=rule.id)
        if is_literal and (held := escaped or defences.excluding("<", *(quote or ""))):
            return Judgement(held)
        if is_literal and not quote and (held := defences.of(MarkKind.ESCAPES, holding="/")):
            return Judgement(held)  # With no bare `/`, a literal cannot end the element.
        flaw = "in a script it needs no markup"
    elif tag:
        # Where part of the tag is not known, its quotes cannot be counted, but its end is plain.
        just_opened = HOLE in tag[0] and _VALUE_START.search(tag[0])
        quote = just_opened[1] if just_opened else _open_quote(tag[0])
        if held := (escaped or defences.excluding(quote)) if quote else defences.excluding(" ", ">"):
            return Judgement(held)
        flaw = "in an attribute without quotes a space is enough"
    else:
        held = escaped or defences.excluding("<")
        is_data = not (held or trace.prefix or trace.suffix) and defences.of(MarkKind.QUOTED, holding=rule.id)
        return Judgement(held, precondition=_SENT_AS_HTML if is_data else None)
    return Judgement(attempt=escaped and _but(escaped, flaw))


def _in_active_attribute(attribute: re.Match[str], rule: Rule, defences: Defences) -> Mark | None:
    """Input must stay in the attribute, and then also in its place in the URL or the script."""
    quote, code = attribute[1][:1], attribute[1][1:]
    if not quote or not (defences.of(MarkKind.SAFE, holding=rule.id) or defences.excluding(quote)):
        return None
    if attribute.re.pattern == _URL_START.pattern:
        starts = defences.of(MarkKind.STARTS)
        if starts and all(start.startswith(("/", "http")) for start in starts.detail):
            return replace(starts, note="it must start with a fixed host or path")
        quoted = defences.of(MarkKind.QUOTED, holding=rule.id)
        return defences.of(MarkKind.KNOWN_HOST) or defences.excluding(":") or quoted
    if string := _open_quote(code):
        return defences.excluding(string, "&")
    return defences.of(MarkKind.QUOTED, holding=rule.id)


def _document(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if trace.prefix:
        return _in_quotes_or_bare(trace, defences, rule, bare="$({")
    form = defences.of(MarkKind.STRUCTURED, MarkKind.STRINGIFIED)
    return Judgement(form if form and form.kind is MarkKind.STRINGIFIED else defences.excluding("$"))


def _word(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    return Judgement(defences.excluding(*rule.breaks))


def _key(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    return Judgement(defences.excluding("__proto__") or defences.excluding(LETTERS))


_GRAMMARS: dict[Grammar, Callable[[Rule, Trace, Defences], Judgement]] = {
    "sql": _query,
    "xpath": _query,
    "document": _document,
    "shell": _shell,
    "argument": _argument,
    "code": _code,
    "path": _path,
    "url": _url,
    "redirect": _url,
    "html": _html,
    "word": _word,
    "key": _key,
}
