"""For each kind of sink, what keeps input from breaking out of the place where it stands."""

from collections.abc import Callable

from probata.catalog.rule import Rule
from probata.core.claims import Grammar, Trace
from probata.core.marks import LETTERS, REMOVALS, Cause, MarkKind
from probata.core.messages import say
from probata.triage.defences import Defences
from probata.triage.grammars import locations, markup, programs, queries
from probata.triage.grammars.judgement import Judgement, fails

__all__ = ["Judgement", "judge"]

_NOT_IN_FORCE = say("a defence that holds in some runs only must not apply")
_FOR_ANOTHER_SINK = (
    *REMOVALS,
    MarkKind.BACKSLASHED,
    MarkKind.ESCAPES,
    MarkKind.SAFE,
    MarkKind.QUOTED,
    MarkKind.PURIFIED,
    MarkKind.HARMLESS_SCHEME,
)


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
    return judgement._replace(attempt=_nearest_defence(defences).attempt)


def _nearest_defence(defences: Defences) -> Judgement:
    if defences.undone:
        return Judgement(attempt=defences.undone[-1])
    if weak := defences.of(MarkKind.WEAK, MarkKind.INSIDE, MarkKind.INSERTS, MarkKind.STARTS):
        return Judgement(attempt=weak)
    other = defences.of(*_FOR_ANOTHER_SINK)
    if other and other.cause is Cause.INBORN and other.kind is MarkKind.SAFE:
        return Judgement()
    return fails(other, say("that does not protect this sink"))


def _word(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    return Judgement(defences.excluding(*rule.breaks))


def _key(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    return Judgement(defences.excluding("__proto__") or defences.excluding(LETTERS))


def _extension(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    listed = defences.of(MarkKind.PART_LISTED, MarkKind.ENDS)
    return Judgement(listed or (None if trace.prefix.endswith(".") else defences.excluding(".")))


_GRAMMARS: dict[Grammar, Callable[[Rule, Trace, Defences], Judgement]] = {
    "sql": queries.sql,
    "xpath": queries.xpath,
    "ldap": queries.ldap,
    "document": queries.document,
    "shell": programs.shell,
    "argument": programs.argument,
    "code": programs.code,
    "path": locations.path,
    "url": locations.url,
    "redirect": locations.url,
    "html": markup.html,
    "word": _word,
    "key": _key,
    "extension": _extension,
}
