"""What holds input inside a string literal, in a query or in code."""

from probata.catalog.rule import Rule
from probata.core.claims import HOLE, INPUT_HOLE, Trace
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.triage.defences import Defences
from probata.triage.grammars.judgement import Judgement, fails, open_quote


def in_quotes_or_bare(
    rule: Rule, trace: Trace, defences: Defences, *, bare: str, double: str = '"'
) -> Judgement:
    """Between quotes, input must not end them. Elsewhere it must hold none of `bare`."""
    quote = open_quote(trace.prefix)
    quoted = defences.of(MarkKind.QUOTED, holding=rule.id)
    if quote is None:
        return Judgement(quoted or defences.excluding(*bare))
    if held := defences.excluding(*(double if quote == '"' else quote)):
        return Judgement(held)
    return fails(quoted, say("it then stands between other quotes, which undo that"))


def despite_backslashes(held: Mark, trace: Trace, defences: Defences) -> Judgement:
    """With its quotes gone, `a\\` still undoes the closing one, and leaves the next literal's text bare."""
    is_followed = HOLE in trace.suffix or INPUT_HOLE in trace.suffix
    is_for_html = held.kind is MarkKind.ENTITIES
    if not open_quote(trace.prefix) or defences.taming_backslashes() or not (is_followed or is_for_html):
        return Judgement(held)
    return fails(
        held,
        say("a backslash at its end still undoes the closing quote"),
        say("a backslash must be an escape there, and more input must follow"),
    )


def behind_a_backslash(quote: str, defences: Defences) -> Judgement:
    if held := defences.backslashing(quote):
        return Judgement(held)
    escape = defences.of(MarkKind.BACKSLASHED, holding=quote)
    return fails(escape, say("a backslash of the input's own undoes that"))
