"""Comments that ask for a rule to be silent on one statement: `# probata: ignore[rule] reason`."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from probata.core import lazy
from probata.core.report import Suppression
from probata.core.review import POLICY
from probata.core.settings import Settings
from probata.core.target import Target
from probata.decide.cases import Case
from probata.decide.identity import skeleton
from probata.languages.registry import statements_of

_DIRECTIVE = lazy.pattern(r"[#/*;-][ \t]*probata:[ \t]*ignore\b[ \t]*(?:\[([^]]*)\])?(.*)")
_CLOSER = lazy.pattern(r"\*/|-->|#\}|\s#")

_NO_RULE = "It names no rule. Write `probata: ignore[rule] reason`."
_NO_REASON = "It gives no reason. Write `probata: ignore[rule] reason`."
_UNTRUSTED = "The target is untrusted."
_ADDED = "The change adds it, and the base's settings do not allow that."


class Comment(NamedTuple):
    path: str
    lines: range
    """Those of the statement that it speaks of."""
    statement: str
    suppression: Suppression


def comments_in(
    target: Target, paths: Iterable[str], rules: Collection[str], settings: Settings
) -> list[Comment]:
    return [
        comment._replace(suppression=replace(comment.suppression, problem=_problem(comment, rules, settings)))
        for path in sorted(paths)
        if "probata:" in target.text(path)
        for comment in _read(target, path)
    ]


def without_added(comments: list[Comment], in_base: list[Comment], settings: Settings) -> list[Comment]:
    """Disarms each that the base does not have on the same statement, wherever that stood."""
    known = Counter((*_key(comment), comment.path) for comment in in_base)
    unmatched = []
    for comment in comments:
        if known[*_key(comment), comment.path]:
            known[*_key(comment), comment.path] -= 1
        else:
            unmatched.append(comment)
    moved = Counter(key[:-1] for key in known.elements())
    added = set()
    for comment in unmatched:
        moved[_key(comment)] -= 1
        if moved[_key(comment)] < 0 and not settings.at(comment.path).allow_new_suppressions:
            added.add(comment)
    return [
        comment._replace(
            suppression=replace(comment.suppression, problem=comment.suppression.problem or _ADDED)
        )
        if comment in added
        else comment
        for comment in comments
    ]


def suppress(
    cases: list[Case], comments: list[Comment], target: Target
) -> tuple[list[Case], list[Suppression]]:
    """The cases, each with the comment that silences it, and the comments that have no effect."""
    by_path: dict[str, list[Comment]] = {}
    for comment in comments:
        by_path.setdefault(comment.path, []).append(comment)
    # In a document, a malformed one far from any finding is likelier to be prose about suppressions.
    ignored = {
        comment.suppression
        for comment in comments
        if comment.suppression.problem and target.asks_for(comment.path) and _is_meant(comment, target)
    }
    decided = []
    for case in cases:
        claim = case.ruling.claim
        near = [
            comment.suppression for comment in by_path.get(claim.path, ()) if _covers(comment, case, target)
        ]
        ignored.update(one for one in near if one.problem)
        chosen = next((one for one in near if one.rule == claim.rule and not one.problem), None)
        decided.append(replace(case, suppression=chosen))
    return decided, sorted(ignored)


def _is_meant(comment: Comment, target: Target) -> bool:
    return comment.path in target.files or comment.suppression.problem in (_ADDED, _UNTRUSTED)


def _covers(comment: Comment, case: Case, target: Target) -> bool:
    claim = case.ruling.claim
    # A finding in a document may be a whole block, in which the comment can stand anywhere.
    last = claim.line if claim.path in target.files else claim.end_line
    return case.stands and claim.line <= comment.lines[-1] and comment.lines[0] <= last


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


def _problem(comment: Comment, rules: Collection[str], settings: Settings) -> str | None:
    suppression = comment.suppression
    if not suppression.rule:
        return _NO_RULE
    # The policies are only loaded with a model, and their comments stay in the code between such audits.
    if suppression.rule not in rules and not (suppression.rule.startswith(POLICY) and not settings.model):
        return f"There is no rule {suppression.rule}."
    if not any(map(str.isalnum, suppression.reason)):
        return _NO_REASON
    return _UNTRUSTED if settings.untrusted else None
