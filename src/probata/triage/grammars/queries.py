"""The grammars of queries: SQL, XPath, LDAP, and the documents of MongoDB and its like."""

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import HOLE, INPUT_HOLE, Trace
from probata.core.marks import Mark, MarkKind
from probata.core.messages import say
from probata.triage.defences import Defences
from probata.triage.grammars.judgement import WHITE_SPACE, Judgement, fails, open_quote
from probata.triage.grammars.literals import behind_a_backslash, despite_backslashes, in_quotes_or_bare

_ENDS_A_TERM = f"{WHITE_SPACE}'\"(;"
_ESCAPE_STRING = lazy.pattern(r"[\s(,=][eE]'[^']*$")
"""PostgreSQL's `E'…'`, in which a backslash escapes as it does in MySQL."""
_NOT_QUOTED = say("it does not stand between quotes")


def sql(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    quote = open_quote(trace.prefix)
    dialect = "mysql" if _ESCAPE_STRING.search(trace.prefix) and quote else trace.dialect
    is_a_name = trace.prefix.count("`") % 2 and not quote
    if is_a_name and (held := defences.excluding("`") or defences.of(MarkKind.ESCAPES, holding="`")):
        return Judgement(held)
    # A comment does for a space: `1/**/OR/**/1`.
    no_comment = "*" if defences.excluding("*") else "/"
    judgement = in_quotes_or_bare(rule, trace, defences, bare=_ENDS_A_TERM + no_comment)
    if judgement.defence and dialect == "standard-sql":
        return judgement
    if judgement.defence:
        return despite_backslashes(judgement.defence, trace, defences)
    escaped = defences.of(MarkKind.ESCAPES, MarkKind.BACKSLASHED, holding=quote or "'")
    if escaped is None:
        return judgement
    if quote is None:
        return fails(escaped, _NOT_QUOTED)
    if escaped.kind is MarkKind.BACKSLASHED:
        if dialect == "standard-sql":
            return fails(escaped, say("this database takes no backslash for an escape"))
        return behind_a_backslash(quote, defences)
    if dialect == "mysql" and not defences.taming_backslashes():
        return fails(escaped, say("a backslash of the input's own undoes that"))
    return Judgement(escaped)


def xpath(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    quote = open_quote(trace.prefix)
    judgement = in_quotes_or_bare(rule, trace, defences, bare=f"{_ENDS_A_TERM}|")
    escaped = defences.of(MarkKind.ESCAPES, MarkKind.BACKSLASHED, holding=quote or "'")
    if judgement.defence or escaped is None:
        return judgement
    if escaped.kind is MarkKind.BACKSLASHED:
        return fails(escaped, say("XPath has no escapes"))
    return Judgement(escaped) if quote else fails(escaped, _NOT_QUOTED)


def ldap(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    """A filter, `(uid=…)`, and a distinguished name, `uid=…,dc=example`, each have their own escapes."""
    around = (trace.prefix + trace.suffix).replace(HOLE, "").replace(INPUT_HOLE, "")
    in_a_filter, in_a_name = defences.excluding(*"*()"), _in_a_name(defences)
    if "(" in around or ")" in around:
        return Judgement(in_a_filter)
    return Judgement(in_a_name if "," in around else in_a_filter or in_a_name)


def _in_a_name(defences: Defences) -> Mark | None:
    return defences.excluding(",") or defences.backslashing(",")


def document(rule: Rule, trace: Trace, defences: Defences) -> Judgement:
    if trace.prefix:
        return in_quotes_or_bare(rule, trace, defences, bare="$({")
    form = defences.of(MarkKind.STRUCTURED, MarkKind.STRINGIFIED)
    return Judgement(form if form and form.kind is MarkKind.STRINGIFIED else defences.excluding("$"))
