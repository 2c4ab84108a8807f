"""The report for a pull request comment. Scripts parse its labels, which are English in every language."""

from collections.abc import Iterable, Iterator, Sequence

from probata.core import cwe
from probata.core.messages import Prose
from probata.core.protection import ListedGuard
from probata.core.report import (
    Category,
    Change,
    Evidence,
    Finding,
    GapKind,
    Report,
    RouteChange,
    RouteChangeKind,
    Severity,
    Status,
)
from probata.reports import inert, routes
from probata.reports.merging import merged_by_cause
from probata.reports.outline import (
    Outline,
    a_few,
    by_severity,
    gap_title,
    not_checked,
    nothing_to_audit,
    tally,
)
from probata.reports.terminal import SHORT
from probata.translation import Wording, worded

# Bytes. With every part at its largest, the worst finding still fits beside the two closing sections.
_REPORT = 6000
_PLACE = 150
_NAME = 30
_CODE = 240
_STEP = 120
_PROSE = 520
_REMARK = 220
_REFERENCES = 300
_SKIPS = 700
_FAILURES = 1400
_NOTES = 900
_SUMMARY = 1200
_ROUTES = 3000
_GUARD = 50

_NAMES = 3


def render_markdown(audit: Report[Prose], lang: str = "en") -> str:
    report, say = worded(audit, lang), Wording(lang)
    outline = Outline(report)
    groups = merged_by_cause(outline.counted)
    counts = by_severity(outline.counted)
    opening = [
        "## Security Audit Report",
        # Scripts read the verdict to the end of its line, so the rest of its paragraph is on the next.
        f"**Audit Verdict**: {report.verdict}\n{not_checked(report.coverage.gaps, say, _name)}".rstrip(),
        "\n".join(f"**{severity.title()}-Severity Count**: {n}" for severity, n in counts.items()),
        "### Findings",
    ]
    closing = [
        "### Skipped Checks",
        _bullets(_skipped(report, outline, say), _SKIPS if report.complete else _FAILURES, say)
        or say("None."),
        "### Coverage Summary",
        "\n".join(filter(None, [*_coverage(report), _bullets(_notes(report, outline, say), _NOTES, say)])),
    ]
    summary = (
        [f"{say('Summary, written by a model')}: {inert.prose(report.summary, _SUMMARY)}"]
        if report.summary
        else []
    )

    def page(items: Sequence[str], after: Sequence[str]) -> str:
        rest = [one for finding, merged in groups[len(items) :] for one in (finding, *merged)]
        last = say("Findings left out for size: {n} ({tally}).", n=len(rest), tally=tally(rest, say))
        listed = items if groups else [say("None.")]
        return "\n\n".join([*opening, *listed, *closing, *after, *([last] if rest else [])]) + "\n"

    items: list[str] = []
    for number, (finding, merged) in enumerate(groups, 1):
        item = _finding(number, finding, merged, report.change, say)
        # A model's words make way for the worst finding, and for no other.
        if not items and len(page([item], summary).encode()) > _REPORT:
            summary = []
        if len(page([*items, item], summary).encode()) > _REPORT:
            break
        items.append(item)
    # The routes get only the room that is left, and their counts stand among the notes.
    changes = _within((f"- {_route(change, say)}" for change in report.route_changes), _ROUTES)
    for shown in range(len(changes), 0, -1):
        text = page(items, [_routes(changes[:shown], len(report.route_changes), say), *summary])
        if len(text.encode()) <= _REPORT:
            return text
    return page(items, summary)


def _finding(
    number: int, finding: Finding[str], merged: Sequence[Finding[str]], change: Change | None, say: Wording
) -> str:
    fields = {
        "CWE": f"CWE-{finding.cwe}",
        "OWASP": f"{finding.owasp} - {cwe.owasp_title(finding.owasp)}" if finding.owasp else "N/A",
        "Evidence": _evidence(finding, say),
        "Why": inert.prose(finding.why, _PROSE),
        "Verdict": finding.status,
        "Refutation": _refutation(finding, say, in_diff=change is not None),
        "Fix Direction": say.sentences(inert.prose(finding.fix, _PROSE), _dismissal(finding, change, say)),
        "References": _references(finding, say),
    }
    if merged:
        places = _within((inert.place(one.path, one.line, _PLACE) for one in merged), _PLACE + 2)
        fields["Evidence"] += f" {say('Same root cause:')} {a_few(places, len(merged), say)}"
    marker = f"{number}. "
    lines = [f"{'':{len(marker)}}- **{label}**: {text}" for label, text in fields.items()]
    return "\n".join([f"{marker}**[severity={finding.severity}]** {finding.category}", *lines])


def _evidence(finding: Finding[str], say: Wording) -> str:
    """The changed line, and then the source and the sink, where those are other lines."""

    def quoted(path: str, line: int, code: str, size: int = _CODE) -> str:
        one_line = " ".join(part.strip() for part in code.split("\n"))
        return f"{inert.place(path, line, _PLACE)} {inert.code(one_line, size)}"

    changed, own = finding.changed, quoted(finding.path, finding.line, finding.code)
    is_apart = changed and not (
        changed.path == finding.path and finding.line <= changed.line <= finding.end_line
    )
    parts = [quoted(changed.path, changed.line, changed.note, _STEP) if changed and is_apart else own]
    ends = [inert.place(one.path, one.line, _PLACE) for one in (*finding.trace[:1], *finding.trace[-1:])]
    at = inert.place(finding.path, finding.line, _PLACE)
    if ends and (is_apart or set(ends) != {at}):
        sink = own if is_apart and ends[1] == at else ends[1]
        parts.append(say("Source: {source}. Sink: {sink}", source=ends[0], sink=sink))
    elif is_apart:
        parts.append(say("At: {place}", place=own))
    return " ".join(parts)


def _dismissal(finding: Finding[str], change: Change | None, say: Wording) -> str:
    rule = inert.code(finding.rule, _GUARD)
    command = f"probata triage {finding.fingerprint[:SHORT]} --as false-positive --reason WHY"
    if change is None or change.base == "patch":
        return say("Rule {rule}. To dismiss it: {command}.", rule=rule, command=inert.code(command, _PLACE))
    if finding.category is Category.SECRET_LEAK:
        return say("Rule {rule}. A new secret cannot be dismissed.", rule=rule)
    return say(
        "Rule {rule}. To dismiss it: {command}, and merge that decision first.",
        rule=rule,
        command=inert.code(f"{command} --diff {change.base}", _PLACE),
    )


def _refutation(finding: Finding[str], say: Wording, *, in_diff: bool) -> str:
    tried = finding.refutation
    path, line = (tried.path, tried.line) if tried.path and tried.line else (finding.path, finding.line)
    return say.sentences(
        inert.prose(tried.reason, _PROSE),
        _exploitable(finding, say),
        say("Introduced by this change: yes.") if in_diff else "",
        inert.place(path, line, _PLACE),
    )


def _exploitable(finding: Finding[str], say: Wording) -> str:
    if (proof := finding.proof) and proof.input and proof.observed:
        run = f"{inert.code(proof.input, _PLACE)} → {inert.code(proof.observed, _PLACE)}"
        return say.sentences(say("Exploitable: yes."), say("A run proved it:"), run)
    if finding.status is Status.UNVERIFIABLE:
        return say("Exploitable: only a run could tell.")
    if finding.status is Status.PARTIAL:
        return say("Exploitable: under that precondition.")
    if finding.severity is Severity.LOW and finding.test_code:
        return say("Exploitable: only in test code.")
    if finding.severity is Severity.LOW and finding.evidence is Evidence.MATCHED:
        return say("Exploitable: not by itself.")
    return say("Exploitable: no defence was found, and it was not proved.")


def _references(finding: Finding[str], say: Wording) -> str:
    references = finding.references or (f"https://cwe.mitre.org/data/definitions/{finding.cwe}.html",)
    shown = _within((inert.reference(text, _REFERENCES - 2) for text in references), _REFERENCES)
    return a_few(shown, len(references), say)


def _routes(bullets: Sequence[str], total: int, say: Wording) -> str:
    """Under a plain line, since a script may know every heading and label."""
    more = [f"- {say('{n} more, in the JSON report', n=total - len(bullets))}"] * (total > len(bullets))
    return "\n".join([f"{say('Changed routes')}:", "", *bullets, *more])


def _route(change: RouteChange, say: Wording) -> str:
    route = change.route
    named = [inert.code(routes.title(route), _PLACE)]
    named += [] if route.addresses else [say("(address not known)"), inert.code(route.handler, _PLACE)]
    guards = _guards(route.guards, say)
    if change.kind is RouteChangeKind.CHANGED:
        guards = f"{_guards(change.guards_before, say)} → {guards}"
    at = inert.place(route.path, route.line, _PLACE)
    return f"{routes.kind(change, say)} {' '.join(named)} {at}: {guards}"


def _guards(guards: Sequence[ListedGuard], say: Wording) -> str:
    """Every demand is given, since the one that differs may be the last, and the first name for each."""
    listed = []
    for demand, alike in routes.by_demand(guards, say).items():
        name = next((guard.name for guard in alike if guard.name), None)
        listed.append(f"{demand} {inert.code(name, _GUARD)}" if name else demand)
    return ", ".join(listed) or say("no guard found")


def _skipped(report: Report[str], outline: Outline, say: Wording) -> list[str]:
    lines = []
    if not report.complete:
        lines.append(say("The audit did not finish, so it blocks."))
    if reason := report.skip_reason:
        lines.append(say.sentences(f"skip_reason: {reason}.", nothing_to_audit(reason, say)))
    gaps = [
        f"{say('Not analysed')}: {gap_title(gap, say, _name)}: {_places(gap.paths, say)}"
        for gap in report.coverage.gaps
        if gap.kind in (GapKind.FORMAT, GapKind.FRAMEWORK)
    ]
    skips = [
        say("{paths}: {reason}", paths=_places(group.paths, say), reason=inert.prose(group.reason, _REMARK))
        for group in outline.skips
    ]
    failures = sum(group.leaves_audit_unfinished for group in outline.skips)
    return [*lines, *skips[:failures], *gaps, *skips[failures:]]


def _places(paths: Sequence[str], say: Wording) -> str:
    names = _within((inert.place(path, None, _PLACE) for path in paths[:_NAMES]), _PLACE + 2)
    return a_few(names, len(paths), say)


def _name(text: str) -> str:
    return inert.prose(text, _NAME)


def _coverage(report: Report[str]) -> Iterator[str]:
    yield f"- Files scanned: {report.coverage.files}"
    yield f"- LOC scanned: {report.coverage.lines}"
    yield f"- Detection categories: {', '.join(report.coverage.categories)}"


def _notes(report: Report[str], outline: Outline, say: Wording) -> list[str]:
    """What else the audit saw: first the counts, then the particulars, for as long as there is room."""
    added = sum(change.kind is RouteChangeKind.ADDED for change in report.route_changes)
    counts = {
        say("Suppressed"): len(report.suppressed),
        say("Suppressions with no effect"): len(report.ignored_suppressions),
        say("Known from the baseline"): len(outline.known),
        say("Not from this change (outside-pr-scope)"): len(outline.outside),
        say("Secrets redacted"): report.coverage.redacted_count,
        say("Routes added"): added,
        say("Routes with changed protection"): len(report.route_changes) - added,
    }
    lines = [f"{label}: {n}" for label, n in counts.items() if n]
    for comment in report.ignored_suppressions:
        where = inert.place(comment.path, comment.line, _PLACE)
        lines.append(f"{say('No effect')}: {where} {inert.prose(comment.problem or '', _REMARK)}")
    lines += [f"{say('Data')}: {inert.prose(source, _REMARK)}" for source in report.coverage.sources]
    lines += [f"{say('Setting')}: {inert.code(setting, _REMARK)}" for setting in report.target_settings]
    for label, findings in ((say("Silenced"), report.suppressed), (say("Known"), outline.known)):
        lines += [f"{label}: {inert.place(each.path, each.line, _PLACE)} {each.rule}" for each in findings]
    return lines


def _bullets(lines: Sequence[str], size: int, say: Wording) -> str:
    shown = _within((f"- {line}" for line in lines), size)
    if left_out := len(lines) - len(shown):
        shown.append(f"- {say('{n} more, in the JSON report', n=left_out)}")
    return "\n".join(shown)


def _within(texts: Iterable[str], size: int) -> list[str]:
    """As many of the first as fit, each with a separator."""
    kept = []
    for text in texts:
        size -= len(text.encode()) + 2
        if size < 0:
            break
        kept.append(text)
    return kept
