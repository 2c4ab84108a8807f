"""The grammars of what runs: a shell's command, a program's argument, and code."""

from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import Trace
from probata.core.marks import LETTERS, Mark, MarkKind
from probata.core.messages import say
from probata.triage.defences import Defences
from probata.triage.grammars.judgement import Judgement, fails, open_quote
from probata.triage.grammars.literals import behind_a_backslash, despite_backslashes, in_quotes_or_bare

_STARTS_A_COMMAND = lazy.pattern(r"(^|[;|&\n]|\$\()\s*$")
_STARTS_AN_INNER_COMMAND = lazy.pattern(
    r"(^|[;|&\n]|\bsudo )\s*+(eval|ssh +[^\s-]\S*+|su( \S++){0,3} -c) +$|(^|[\s/])(ba|da|k|z)?sh +-[a-z]*c +$"
)
"""Another shell reads the next word, once this one has taken its quotes off."""
_SHELL_SYNTAX = ";|&$`\n<>"
_IN_DOUBLE_QUOTES = '"$`'
_SHELL_QUOTE = "'\\''"
"""How a shell word holds a quote: the quotes end, an escaped one follows, and they start again."""


def shell(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    quote = open_quote(trace.prefix)
    judgement = in_quotes_or_bare(rule, trace, defences, bare=_SHELL_SYNTAX, double=_IN_DOUBLE_QUOTES)
    if quote == "'":
        held = judgement.defence or defences.of(MarkKind.ESCAPES, holding=_SHELL_QUOTE)
    else:
        held = judgement.defence or _gone_or_escaped(_IN_DOUBLE_QUOTES if quote else _SHELL_SYNTAX, defences)
    is_first = _STARTS_A_COMMAND.search(trace.prefix) or _STARTS_AN_INNER_COMMAND.search(trace.prefix)
    if held and is_first and not defences.excluding(LETTERS):
        return fails(held, say("that word is the program to run"))
    return Judgement(held) if held else judgement


def _gone_or_escaped(characters: str, defences: Defences) -> Mark | None:
    marks = [defences.excluding(one) or defences.backslashing(one) for one in characters]
    return marks[0] if all(marks) else None


def argument(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if open_quote(trace.prefix) is None and not trace.prefix.endswith(" ") and trace.prefix:
        return Judgement(defences.excluding(" ") or defences.of(MarkKind.QUOTED))
    no_option = defences.of(MarkKind.NOT_STARTS, holding="-") or defences.excluding("-")
    starts = defences.of(MarkKind.STARTS, MarkKind.KNOWN_HOST, MarkKind.CONTAINED, MarkKind.NORMALISED)
    if starts and any(start.startswith("-") for start in starts.detail):
        starts = None
    return Judgement(no_option or (starts if not trace.prefix else None))


def code(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if literal := _one_string_literal(defences):
        return Judgement(replace(literal, note=say("it must be one plain string literal")))
    quote = open_quote(trace.prefix)
    # After a dot it names a member already, and a dotted name runs nothing.
    bare = "(`[=; " if trace.prefix[-1:] == "." else "(.`[=; "
    judgement = in_quotes_or_bare(rule, trace, defences, bare=bare)
    if quote and not judgement.defence and (escaped := _escaped(quote, defences)) != Judgement():
        judgement = escaped
    if not (held := judgement.defence):
        return judgement._replace(defence=defences.excluding(LETTERS))
    if trace.dialect == "php" and quote == '"' and not _gone_or_escaped("$", defences):
        return fails(held, say("PHP runs what `{$…}` holds between double quotes"))
    return despite_backslashes(held, trace, defences)


def _escaped(quote: str, defences: Defences) -> Judgement:
    escaped = defences.of(MarkKind.ESCAPES, holding=quote)
    return Judgement(escaped) if escaped and "\\" in escaped.detail else behind_a_backslash(quote, defences)


def _one_string_literal(defences: Defences) -> Mark | None:
    for quote in "'\"":
        is_delimited = all(defences.of(end, holding=quote) for end in (MarkKind.STARTS, MarkKind.ENDS))
        if is_delimited and (interior := defences.of(MarkKind.INTERIOR_EXCLUDES, holding=quote)):
            return interior
    return None
