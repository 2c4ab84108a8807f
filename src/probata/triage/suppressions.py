"""Comments that ask for a rule to be silent on one statement: `# probata: ignore[rule] reason`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import lazy
from probata.core.claims import Claim, Trace
from probata.core.messages import Message, say
from probata.core.report import Suppression
from probata.core.review import POLICY
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.registry import statements_of
from probata.triage.cases import Case
from probata.triage.identity import digest, skeleton

_DIRECTIVE = lazy.pattern(r"[#/*;-][ \t]*probata:[ \t]*ignore\b[ \t]*(?:\[([^]]*)\])?(.*)")
_CLOSER = lazy.pattern(r"\*/|-->|#\}|\s#")

_NO_RULE = say("It names no rule. Write `probata: ignore[rule] reason`.")
_NO_REASON = say("It gives no reason. Write `probata: ignore[rule] reason`.")
_UNTRUSTED = say("The target is untrusted.")
_ADDED = say("The change adds it, and the base's settings do not allow that.")
_ONLY_THE_OLD = say("It covers only the flows that the base had, and the change adds this one.")

Narrowing = Callable[[Case, list[Trace]], Case]
"""Rules on a case again, as if it had only these of its flows."""


class Comment(NamedTuple):
    path: str
    lines: range
    """Those of the statement that it speaks of."""
    statement: str
    suppression: Suppression
    is_inherited: bool = False
    """In a diff: it was written for the base, by someone who had not seen what the change adds."""


def comments_in(
    target: Target, paths: Iterable[str], rules: Collection[str], settings: Settings
) -> list[Comment]:
    return [
        comment._replace(suppression=replace(comment.suppression, problem=_problem(comment, rules, settings)))
        for path in sorted(paths)
        if "probata:" in target.text(path)
        for comment in _read(target, path)
    ]


def inherited(comments: Iterable[Comment]) -> list[Comment]:
    return [comment._replace(is_inherited=True) for comment in comments]


def beside_the_base(comments: list[Comment], in_base: list[Comment], settings: Settings) -> list[Comment]:
    """Each is inherited if the base has it on the same statement, wherever that stood. The rest are added."""
    known = Counter((*_key(comment), comment.path) for comment in in_base)
    old, unmatched = [], []
    for comment in comments:
        if known[*_key(comment), comment.path]:
            known[*_key(comment), comment.path] -= 1
            old.append(comment)
        else:
            unmatched.append(comment)
    moved, added = Counter(key[:-1] for key in known.elements()), []
    for comment in unmatched:
        moved[_key(comment)] -= 1
        if moved[_key(comment)] >= 0:
            old.append(comment)
        elif settings.at(comment.path).allow_new_suppressions:
            added.append(comment)
        else:
            added.append(comment._replace(suppression=_disarmed(comment.suppression, _ADDED)))
    return inherited(old) + added


def suppress(
    cases: list[Case], comments: list[Comment], target: Target, on_flows: Narrowing
) -> tuple[list[Case], list[Suppression]]:
    """The cases, each with the comment that silences it, and the comments that have no effect.

    A comment at a source or a caller covers only the flows through it, which splits their case.
    """
    by_path: dict[str, list[Comment]] = {}
    for comment in comments:
        by_path.setdefault(comment.path, []).append(comment)
    # In a document, a malformed one far from any finding is likelier to be prose about suppressions.
    ignored = {
        comment.suppression
        for comment in comments
        if comment.suppression.problem and target.asks_for(comment.path) and _is_meant(comment, target)
    }

    def in_force(case: Case, near: Iterable[Comment]) -> Suppression | None:
        found = [_as_it_bears_on(case, comment) for comment in near if case.stands]
        ignored.update(one for one in found if one.problem)
        return next((one for one in found if one.rule == case.ruling.claim.rule and not one.problem), None)

    decided = []
    for case in cases:
        claim = case.ruling.claim
        at_sink = in_force(case, (one for one in by_path.get(claim.path, ()) if _covers(one, claim, target)))
        flows: dict[Suppression | None, list[Trace]] = {}
        for trace in case.ruling.traces:
            flows.setdefault(at_sink or in_force(case, _along(trace, by_path)), []).append(trace)
        if len(flows) > 1:
            decided += [_part(case, chosen, traces, on_flows) for chosen, traces in flows.items()]
        else:
            decided.append(replace(case, suppression=next(iter(flows), at_sink)))
    return decided, sorted(ignored)


def _along(trace: Trace, by_path: dict[str, list[Comment]]) -> Iterator[Comment]:
    return (one for step in trace.steps for one in by_path.get(step.path, ()) if step.line in one.lines)


def _as_it_bears_on(case: Case, comment: Comment) -> Suppression:
    suppression = comment.suppression
    is_unforeseen = comment.is_inherited and case.in_scope and suppression.rule == case.ruling.claim.rule
    return _disarmed(suppression, _ONLY_THE_OLD) if is_unforeseen else suppression


def _disarmed(suppression: Suppression, problem: Message) -> Suppression:
    return replace(suppression, problem=suppression.problem or problem)


def _part(case: Case, suppression: Suppression | None, traces: list[Trace], on_flows: Narrowing) -> Case:
    """The part that still counts keeps the fingerprint. A proof and an opinion are of the worst flow."""
    part = replace(on_flows(case, traces), suppression=suppression)
    if traces[0] is not case.ruling.traces[0]:
        part = replace(part, proof=None, opinion=None)
    if suppression:
        fingerprint = digest(case.identity.fingerprint, suppression.path, suppression.reason)
        part = replace(part, identity=replace(part.identity, fingerprint=fingerprint))
    return part


def _is_meant(comment: Comment, target: Target) -> bool:
    return comment.path in target.files or comment.suppression.problem in (_ADDED, _UNTRUSTED)


def _covers(comment: Comment, claim: Claim, target: Target) -> bool:
    # A finding in a document may be a whole block, in which the comment can stand anywhere.
    last = claim.line if claim.path in target.files else claim.end_line
    return claim.line <= comment.lines[-1] and comment.lines[0] <= last


def _key(comment: Comment) -> tuple[str, ...]:
    return comment.suppression.rule, comment.statement


def _read(target: Target, path: str) -> Iterator[Comment]:
    above: list[tuple[int, str]] = []
    for statement in statements_of(target, path):
        if not statement.code and statement.comments:
            above += statement.comments
            continue
        lines = range(statement.line, statement.end_line + 1)
        for line, text in (*above, *statement.comments):
            for directive in filter(None, [_DIRECTIVE.search(text)]):
                reason = _CLOSER.split(directive[2])[0].strip(" \t:-\u2013\u2014")
                for rule in (directive[1] or "").replace(",", " ").split() or [""]:
                    suppression = Suppression(target.shown(path), line, rule.lower(), reason)
                    yield Comment(path, lines, skeleton(statement.code), suppression)
        above = []


def _problem(comment: Comment, rules: Collection[str], settings: Settings) -> Message | None:
    suppression = comment.suppression
    if not suppression.rule:
        return _NO_RULE
    # The policies are only loaded with a model, and their comments stay in the code between such audits.
    if suppression.rule not in rules and not (suppression.rule.startswith(POLICY) and not settings.model):
        return say("There is no rule {name}.", name=suppression.rule)
    if not any(map(str.isalnum, suppression.reason)):
        return _NO_REASON
    return _UNTRUSTED if settings.untrusted else None
