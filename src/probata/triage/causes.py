"""Folds the rulings that one change would mend into one, which names the others' lines."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from probata.catalog.rule import Extent, Rule
from probata.core import lazy
from probata.core.claims import Claim, Ruling, Trace
from probata.core.messages import Message, say, sentences
from probata.core.report import Severity, Status

_SURENESS = (Status.CONFIRMED, Status.PARTIAL, Status.UNVERIFIABLE)
_FEW = 3
_LOCATORS = ("path", "url", "redirect")
_PROSE = lazy.pattern(r"(?i)(text|body|comment|description|content|message|bio)$")
"""Among many fields that one page prints, these are the likeliest to hold what a stranger wrote."""
_Cause = Callable[[Ruling], Hashable]
"""Rulings with the same one are folded. None stands alone."""


def folded(rulings: Iterable[Ruling], rules: dict[str, Rule]) -> list[Ruling]:
    """Only within a file, so that a finding never moves out of the files that were asked for."""
    rulings = list(rulings)
    standing = [ruling for ruling in rulings if ruling.status is not Status.REFUTED]
    groups = [[ruling] for ruling in standing]
    groups = _gathered(groups, partial(_making, rules), rules, _FEW)
    for extent in Extent:
        groups = _gathered(
            groups,
            partial(_cause, rules, extent),
            rules,
            _FEW if extent in (Extent.TABLE, Extent.HABIT) else 1,
        )
    return [*map(_as_one, groups), *(ruling for ruling in rulings if ruling.status is Status.REFUTED)]


def _gathered(
    groups: list[list[Ruling]], cause_of: _Cause, rules: dict[str, Rule], few: int = 1
) -> list[list[Ruling]]:
    """Joins the groups of one cause, if they are more than `few`. Each is judged by its first."""
    causes: dict[Hashable, list[list[Ruling]]] = {}
    for position, group in enumerate(groups):
        cause = cause_of(group[0])
        causes.setdefault(position if cause is None else (group[0].claim.path, cause), []).append(group)
    order = partial(_gravest_first, rules)
    return [
        group
        for alike in causes.values()
        for group in ([sorted(chain(*alike), key=order)] if len(alike) > few else alike)
    ]


def _cause(rules: dict[str, Rule], extent: Extent, ruling: Ruling) -> Hashable:
    claim = ruling.claim
    rule = rules[claim.rule]
    is_slight = claim.incidental or (claim.in_test and not claim.matters_in_tests)
    if extent is Extent.FILE and is_slight and not claim.traces:
        return claim.rule, "slight"
    if extent not in rule.once_per:
        return None
    shared: dict[Extent, Hashable] = {
        Extent.LINE: claim.line,
        Extent.VALUE: claim.aspects or None,
        Extent.TABLE: (claim.function, claim.identity),
        Extent.LIST: (claim.function, claim.identity) if ruling.status is Status.PARTIAL else None,
        Extent.SUBJECT: claim.identity,
        Extent.FUNCTION: (claim.function,),
        Extent.HABIT: None if _can_block(rule, ruling) else (),
        Extent.FILE: (),
    }
    whole = rule
    while whole.part_of and extent is Extent.LINE:
        whole = rules[whole.part_of]
    return None if shared[extent] is None else (whole.id, bool(claim.traces), shared[extent])


def _making(rules: dict[str, Rule], ruling: Ruling) -> Hashable:
    """A path or an address is mended where it is made, however often it is used afterwards."""
    if not ruling.traces or rules[ruling.claim.rule].grammar not in _LOCATORS:
        return None
    worst = ruling.traces[0]
    made = worst.spliced_at or worst.steps[0]
    return ruling.claim.rule, made.path, made.line


def _can_block(rule: Rule, ruling: Ruling) -> bool:
    return ruling.status is Status.CONFIRMED and (ruling.claim.severity or rule.severity) is Severity.HIGH


def _gravest_first(rules: dict[str, Rule], ruling: Ruling) -> tuple[int, ...]:
    claim = ruling.claim
    rule = rules[claim.rule]
    severity = Severity.LOW if claim.incidental else claim.severity or rule.severity
    is_prose = claim.identity and any(_PROSE.search(trace.source) for trace in ruling.traces)
    return -severity.rank, _SURENESS.index(ruling.status), not is_prose, claim.line, rule.part_of is not None


def _as_one(group: list[Ruling]) -> Ruling:
    first, *others = group
    if not others:
        return first
    claim = first.claim
    lines = sorted({other.claim.line for other in others} - {claim.line})
    also = sorted({other.claim.rule for other in others} - {claim.rule})
    details = [
        claim.detail,
        *(say("The rule `{rule}` applies too.", rule=rule) for rule in also),
        _naming(lines),
    ]
    claim = replace(claim, detail=sentences(*details) if any(details) else None)
    if not claim.traces:
        return replace(first, claim=replace(claim, aspects=tuple(_aspects([one.claim for one in group]))))
    traces = tuple(_traces(group))
    statuses = tuple(status for one in group for status in one.statuses)
    return replace(first, claim=replace(claim, traces=traces), traces=traces, statuses=statuses)


def _naming(lines: list[int]) -> Message | None:
    if len(lines) > 1:
        return say("The same cause shows at lines {lines}.", lines=", ".join(map(str, lines)))
    return say("The same cause shows at line {line}.", line=lines[0]) if lines else None


def _aspects(claims: list[Claim]) -> Iterator[str]:
    """Repeats are numbered, so that one more of them is new to a diff or a baseline."""
    seen: Counter[str] = Counter()
    for claim in claims:
        for aspect in claim.aspects or ("",):
            seen[aspect] += 1
            yield _numbered(aspect, seen[aspect])


def _traces(group: list[Ruling]) -> Iterator[Trace]:
    """Likewise."""
    seen: Counter[tuple[str, str]] = Counter()
    for ruling in group:
        seen.update({(trace.entry, trace.source) for trace in ruling.traces})
        for trace in ruling.traces:
            yield replace(trace, source=_numbered(trace.source, seen[trace.entry, trace.source]))


def _numbered(name: str, count: int) -> str:
    return f"{name}#{count}" if count > 1 else name
