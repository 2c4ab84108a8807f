"""The report for a terminal: findings that read like a compiler's diagnostics, and then the rest, folded."""

from collections.abc import Iterable, Iterator, Sequence

import click

from probata.core.messages import Prose
from probata.core.protection import ListedGuard
from probata.core.report import (
    Category,
    Cluster,
    Finding,
    Gap,
    Report,
    RouteChange,
    RouteChangeKind,
    Suppression,
    Verdict,
    Widening,
)
from probata.reports import cells, routes
from probata.reports.merging import merged_by_cause
from probata.reports.outline import (
    Outline,
    SkipGroup,
    a_few,
    compared,
    gap_title,
    not_checked,
    nothing_to_audit,
    tally,
)
from probata.reports.printable import printable
from probata.reports.terminal import (
    citation,
    clipped,
    diagnostic,
    dim,
    place,
    severity,
    whereabouts,
    wrapped,
)
from probata.translation import Wording, worded

_VERDICT_COLOURS = {Verdict.BLOCK: "red", Verdict.WARN: "yellow", Verdict.PASS: "green"}
_NAMES = 3
"""Names on one folded line."""
_ENTRIES = 5
"""Entries in a folded section that is only background."""
_OVERRULED = 10
"""Each takes three lines, and many would push the findings out of sight."""
_NOTICES = 20
"""The same, in one that says what the verdict does not cover."""
_SIDE_WIDTH = len("before")


def render_text(
    audit: Report[Prose],
    lang: str = "en",
    *,
    colour: bool = False,
    verbose: bool = False,
    guardrails: bool = False,
) -> str:
    """`verbose` unfolds everything, and `guardrails` the findings of that category."""
    page = _Page(worded(audit, lang), Wording(lang), verbose=verbose)
    unfolded = verbose or guardrails or audit.coverage.categories == (Category.GUARDRAIL,)
    parts = [*page.findings(guardrails=unfolded), *page.sections(), page.summary(), page.verdict()]
    text = "\n\n".join(filter(None, parts))
    # Audited text has no escapes left in it, so this removes only our own.
    return (text if colour else click.unstyle(text)) + "\n"


class _Page:
    def __init__(self, report: Report[str], say: Wording, *, verbose: bool) -> None:
        self._report, self._outline = report, Outline(report)
        self._say, self._verbose = say, verbose

    def findings(self, *, guardrails: bool) -> Iterator[str]:
        say, outline = self._say, self._outline
        folded: list[Finding[str]] = []
        groups = merged_by_cause(outline.counted)
        if self._verbose:
            groups = [(finding, []) for finding in outline.counted + outline.known + outline.outside]
        for finding, merged in groups:
            if finding.category is Category.GUARDRAIL and not guardrails:
                folded += (finding, *merged)
            else:
                yield "\n".join(diagnostic(finding, say, merged))
        if folded:
            summary = say("{tally}. Add --verbose to list them.", tally=tally(folded, say))
            yield f"{click.style(say('Guardrails'), bold=True)}  {summary}"

    def sections(self) -> Iterator[str]:
        say, report, outline = self._say, self._report, self._outline
        yield self._section(say("Changed routes"), map(self._route, report.route_changes), _NOTICES)
        if not self._verbose:
            yield self._section(say("Known from the baseline"), map(self._brief, outline.known), _ENTRIES)
            outside = map(self._brief, outline.outside)
            yield self._section(say("Not from this change (outside-pr-scope)"), outside, _ENTRIES)
        overruled = sorted(report.refuted, key=lambda finding: not finding.in_scope)
        in_scope = sum(finding.in_scope for finding in overruled)
        yield self._section(say("Overruled"), map(self._overruled, overruled), min(in_scope, _OVERRULED))
        yield self._section(say("Suppressed"), map(self._suppressed, report.suppressed), _NOTICES)
        ignored = map(self._ignored, report.ignored_suppressions)
        yield self._section(say("Suppressions with no effect"), ignored, _NOTICES)
        yield self._section(say("Duplicates"), map(self._cluster, report.duplicates), _ENTRIES)
        yield self._section(say("Skipped"), map(self._skipped, outline.skips), _NOTICES)
        yield self._section(
            say("Not analysed"), (self._gap(gap) for gap in report.coverage.gaps if gap.paths)
        )
        if self._verbose:
            yield self._section(say("Followed less exactly"), map(_widening, report.coverage.widenings))
        yield self._section(say("Data"), map(_hanging, report.coverage.sources))
        yield self._section(say("Settings from the target"), ([printable(s)] for s in report.target_settings))

    def summary(self) -> str:
        lines = [wrapped(self._report.summary, 2)] if self._report.summary else []
        return self._section(self._say("Summary, written by a model"), lines)

    def verdict(self) -> str:
        say, report, outline = self._say, self._report, self._outline
        found = [
            tally(outline.counted, say) if outline.counted else say("No findings"),
            say("{n} known", n=len(outline.known)) if outline.known else "",
            say("{n} outside the change", n=len(outline.outside)) if outline.outside else "",
            say("{n} suppressed", n=len(report.suppressed)) if report.suppressed else "",
            say("{n} overruled", n=len(report.refuted)) if report.refuted else "",
        ]
        coverage = report.coverage
        files, lines = say.count("{n} files", coverage.files), say.count("{n} lines", coverage.lines)
        covered = [
            say("{files}, {lines}", files=files, lines=lines),
            say("{n} skipped", n=len(report.skipped)) if report.skipped else "",
            say("{n} redacted", n=coverage.redacted_count) if coverage.redacted_count else "",
        ]
        sentences = [say("; ").join(filter(None, clauses)) + say(".") for clauses in (found, covered)]
        sentences.insert(1, printable(not_checked(coverage.gaps, say)))
        if not report.complete:
            sentences.insert(0, say("The audit did not finish."))
        if reason := report.skip_reason:
            sentences += [say("Nothing to audit: {reason}.", reason=reason), nothing_to_audit(reason, say)]
        verdict = click.style(report.verdict, fg=_VERDICT_COLOURS[report.verdict], bold=True)
        line = f"{verdict}  {say.sentences(*sentences)}"
        return f"{dim(printable(compared(report.change, say)))}\n{line}" if report.change else line

    def _section(self, title: str, entries: Iterable[Sequence[str]], most: int | None = None) -> str:
        every = list(entries)
        shown = every if self._verbose else every[:most]
        lines = [line for entry in shown for line in entry]
        if folded := len(every) - len(shown):
            lines.append(dim(self._say("... {n} more. Add --verbose to list them.", n=folded)))
        return "\n  ".join([click.style(title, bold=True), *lines]) if lines else ""

    def _brief(self, finding: Finding[str]) -> list[str]:
        return [f"{severity(finding)}  {finding.rule}  {whereabouts(finding, self._say)}"]

    def _overruled(self, finding: Finding[str]) -> list[str]:
        lines = [*map(dim, wrapped(finding.refutation.reason, 4)), *citation(finding.refutation)]
        return [f"{finding.rule}  {whereabouts(finding, self._say)}", *(f"  {line}" for line in lines)]

    def _suppressed(self, finding: Finding[str]) -> list[str]:
        comment = finding.suppression
        lines = wrapped(f"{comment.path}:{comment.line}  {comment.reason}", 4) if comment else []
        return [*self._brief(finding), *(f"  {dim(line)}" for line in lines)]

    def _ignored(self, comment: Suppression[str]) -> list[str]:
        rule = printable(comment.rule)
        is_a_decision = comment.path.endswith(".jsonl")
        heading = f"{place(comment.path, comment.line)}  {rule if is_a_decision else f'ignore[{rule}]'}"
        return [heading, *(f"  {dim(line)}" for line in wrapped(comment.problem or "", 4))]

    def _route(self, change: RouteChange) -> list[str]:
        say, route = self._say, change.route
        title = clipped(routes.title(route)) + ("" if route.addresses else f" {say('(address not known)')}")
        at = say(
            "{place} in {function}", place=place(route.path, route.line), function=clipped(route.handler)
        )
        lines = [f"{routes.kind(change, say)}  {click.style(title, bold=True)}  {at}"]
        if change.kind is RouteChangeKind.ADDED:
            return lines + self._guards(say("guard"), route.guards)
        return (
            lines
            + self._guards(say("before"), change.guards_before)
            + self._guards(say("after"), route.guards)
        )

    def _guards(self, side: str, guards: Sequence[ListedGuard]) -> list[str]:
        demands = routes.by_demand(guards, self._say).items()
        rows = [f"{demand}  {self._names(list(map(_guard, alike)))}" for demand, alike in demands]
        return [
            f"  {dim(cells.padded('' if index else side, _SIDE_WIDTH))}  {row}"
            for index, row in enumerate(rows or [self._say("no guard found")])
        ]

    def _cluster(self, cluster: Cluster) -> list[str]:
        copies = [f"{copy.path}:{copy.line} {copy.function}" for copy in cluster.functions]
        kind = f"{cluster.kind}, {self._say('confirmed by a model')}" if cluster.reason else cluster.kind
        return _hanging(f"{kind}: {self._names(copies)}")

    def _skipped(self, group: SkipGroup) -> list[str]:
        return _hanging(self._say("{paths}: {reason}", paths=self._names(group.paths), reason=group.reason))

    def _gap(self, gap: Gap[str]) -> list[str]:
        return _hanging(f"{gap_title(gap, self._say)}: {self._names(gap.paths)}")

    def _names(self, names: Sequence[str]) -> str:
        return a_few(names if self._verbose else names[:_NAMES], len(names), self._say)


def _hanging(text: str) -> list[str]:
    return [f"  {line}" if index else line for index, line in enumerate(wrapped(text, 4))]


def _guard(guard: ListedGuard) -> str:
    at = place(guard.path, guard.line)
    return f"{clipped(guard.name)} {at}" if guard.name else at


def _widening(one: Widening) -> list[str]:
    return [printable(f"{one.path}:{one.line}  {one.function}  ({', '.join(one.bounds)})")]
