"""The grammar of a page: text, attributes, scripts and style sheets each need a defence of their own."""

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import HOLE, Trace
from probata.core.marks import HTML_SYNTAX, LETTERS, Mark, MarkKind
from probata.core.messages import say
from probata.triage.defences import Defences
from probata.triage.grammars.judgement import WHITE_SPACE, Judgement, fails, open_quote
from probata.triage.grammars.locations import fixes_the_host

_OPEN_TAG = lazy.pattern(r"<[a-zA-Z][^<>]*$|</?$")
_OPEN_SCRIPT = lazy.pattern(r"(?is)<script\b[^>]*>(?!.*</script)")
_OPEN_STYLE = lazy.pattern(r"(?is)<style\b[^>]*>(?!.*</style)")
_NAME_START = lazy.pattern(r"""<$|[^=\s]\s+$""")
_VALUE_START = lazy.pattern(r"""\s[\w-]+=(["'])$""")
_URL_START = lazy.pattern(
    r"""(?is)(?:\b(?:href|action|formaction)|^<(?:script|i?frame|embed)\b.*\ssrc)\s*=\s*(["']?)$"""
)
_HANDLER = lazy.pattern(r"""(?i)\bon\w+\s*=\s*("[^"]*|'[^']*)$""")
_FRAMED_PAGE = lazy.pattern(r"""(?i)\bsrcdoc\s*=\s*("[^"]*|'[^']*)$""")
_RUNS_ITS_TEXT = lazy.pattern(r"""\b(?:eval|setTimeout|setInterval|Function)\(\s*["'][^"']*$""")
_ONE_WORD = "<'\"(:= \t\n`"
"""Without these, input is one word wherever it stands, and can neither call anything nor name a scheme."""
_SENT_AS_HTML = say("the response, which holds only data, must be sent as HTML")


def html(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    """Input that cannot leave its place may still do harm in it."""
    defences = _with_safe_as_escaped(rule, defences)
    judgement = _in_its_place(rule, trace, defences)
    if not (held := judgement.defence):
        return judgement
    tag = _OPEN_TAG.search(trace.prefix)
    if _OPEN_STYLE.search(trace.prefix) and not (defences.excluding(*"{}(") or defences.excluding(LETTERS)):
        return fails(
            held,
            say("it can still add rules to the style sheet"),
            say("styles that an attacker writes must be able to leak or disguise part of the page"),
        )
    is_a_name = tag and not open_quote(tag[0]) and _NAME_START.search(tag[0])
    if is_a_name and not _OPEN_SCRIPT.search(trace.prefix) and not defences.excluding(LETTERS):
        return fails(
            held,
            say("it still chooses the name of a tag or an attribute"),
            say("the text after that name must do harm as a script, a handler or an address"),
        )
    return judgement


def _with_safe_as_escaped(rule: Rule, defences: Defences) -> Defences:
    """No value is safe in every part of a page. One that is said to be is taken to be escaped for HTML."""
    return Defences(
        replace(mark, kind=MarkKind.ENTITIES, detail=HTML_SYNTAX)
        if mark.kind is MarkKind.SAFE and rule.id in mark.detail
        else mark
        for mark in defences.marks
    )


def _in_its_place(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    tag = found[0] if (found := _OPEN_TAG.search(trace.prefix)) else ""
    attempt = defences.of(MarkKind.ENTITIES, MarkKind.PURIFIED)
    if _URL_START.search(tag) or _HANDLER.search(tag) or _FRAMED_PAGE.search(tag):
        if held := _in_active_attribute(rule, tag, defences):
            return Judgement(held)
        return fails(attempt, say("the browser runs this attribute's value after it undoes the escaping"))
    if word := defences.excluding(*_ONE_WORD):
        return Judgement(word)
    if _OPEN_SCRIPT.search(trace.prefix):
        return _in_script(rule, _OPEN_SCRIPT.split(trace.prefix)[-1], defences, attempt)
    if tag:
        return _in_attribute(tag, defences, attempt)
    held = defences.excluding("<") or defences.of(MarkKind.PURIFIED)
    is_data = not (held or trace.prefix or trace.suffix) and defences.of(MarkKind.QUOTED, holding=rule.id)
    return Judgement(held, precondition=_SENT_AS_HTML if is_data else None)


def _in_attribute(tag: str, defences: Defences, attempt: Mark | None) -> Judgement:
    # Where part of the tag is not known, its quotes cannot be counted, but its end is plain.
    just_opened = HOLE in tag and _VALUE_START.search(tag)
    quote = just_opened[1] if just_opened else open_quote(tag)
    if held := defences.excluding(*(quote or f"{WHITE_SPACE}>\"'")):
        return Judgement(held)
    if quote:
        return fails(attempt, say("it can still hold the quote that ends this attribute"))
    return fails(attempt, say("in an attribute without quotes a space is enough"))


def _in_script(rule: Rule, script: str, defences: Defences, attempt: Mark | None) -> Judgement:
    if _RUNS_ITS_TEXT.search(script):
        # The string is read once more, which undoes `\x28` as well.
        harmless = None if defences.of(MarkKind.CODES) else defences.excluding(*"<'\"(=`")
        return Judgement(harmless) if harmless else fails(attempt, say("the script runs that string as code"))
    # With no bare `/`, a literal cannot end the element either.
    in_element = any(map(defences.excluding, ("<", "/", "</"))) or defences.backslashing("/")
    if in_element and (held := _in_a_literal(rule, script, defences)):
        return Judgement(held)
    if open_quote(script):
        return fails(attempt, say("it can still end the script's string"))
    return fails(attempt, say("in a script it needs no markup"))


def _in_a_literal(rule: Rule, script: str, defences: Defences) -> Mark | None:
    if quote := open_quote(script):
        return defences.excluding(quote) or defences.backslashing(quote)
    is_in_a_template = script.count("`") % 2  # Quotes mean nothing there, and `${` starts code.
    return None if is_in_a_template else defences.of(MarkKind.QUOTED, holding=rule.id)


def _in_active_attribute(rule: Rule, tag: str, defences: Defences) -> Mark | None:
    """Input must stay in the attribute, and then also in its place in the URL, the script or the page."""
    decoded = defences.in_an_attribute()
    link = _URL_START.search(tag)
    if link and tag.lower().startswith("<script"):
        return _on_the_same_host(defences, decoded) if defences.excluding(link[1] or " ") else None
    if decoded and (word := decoded.excluding(*_ONE_WORD)):
        return word
    if link:
        return _at_start_of_link(rule, defences, decoded) if link[1] and defences.excluding(link[1]) else None
    handler = _HANDLER.search(tag)
    value = handler or _FRAMED_PAGE.search(tag)
    if not (decoded and value and defences.excluding(value[1][0])):
        return None
    if handler:
        return _in_a_literal(rule, handler[1][1:], decoded)
    return decoded.excluding("<") or decoded.of(MarkKind.PURIFIED)


def _at_start_of_link(rule: Rule, defences: Defences, decoded: Defences | None) -> Mark | None:
    starts = defences.of(MarkKind.STARTS)
    if starts and all(start.startswith(("/", "http")) for start in starts.detail):
        return replace(starts, note=say("it must start with a fixed host or path"))
    no_scheme = decoded and decoded.excluding(":")
    harmless = defences.of(MarkKind.KNOWN_HOST, MarkKind.HARMLESS_SCHEME)
    return harmless or no_scheme or defences.of(MarkKind.QUOTED, holding=rule.id)


def _on_the_same_host(defences: Defences, decoded: Defences | None) -> Mark | None:
    """A script from any other host runs in the page, whatever its scheme."""
    starts = defences.of(MarkKind.STARTS)
    if starts and all(map(fixes_the_host, starts.detail)):
        return replace(starts, note=say("it must start with a fixed host or path"))
    return defences.of(MarkKind.KNOWN_HOST) or (decoded.excluding(*"/\\:") if decoded else None)
