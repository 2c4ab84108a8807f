"""Finds, for each finding of a change, the changed line that its reader should look at first."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import cache

from msgspec.structs import replace

from probata.core.messages import verbatim
from probata.core.report import Finding, ShownStep
from probata.core.target import Target
from probata.triage.quoting import Quoter


def with_changed_lines(findings: Iterable[Finding], base: Target, head: Target) -> Iterator[Finding]:
    quoter, earlier, later = Quoter(head), dict(base.asked()), dict(head.asked())

    @cache
    def changed_in(path: str) -> list[int]:
        """Those that it adds, and the one after each that it deletes."""
        old, new = (side.get(path, "").split("\n") for side in (earlier, later))
        edits = SequenceMatcher(a=old, b=new).get_opcodes() if path in later else ()
        spans = (range(start, max(end, start + 1)) for kind, _, _, start, end in edits if kind != "equal")
        return [min(at + 1, len(new)) for span in spans for at in span]

    for finding in findings:
        steps = [(finding.path, finding.line), *((one.path, one.line) for one in finding.trace)]
        near = [
            (abs(changed - line), order, path, changed)
            for order, (path, line) in enumerate((head.own(path), line) for path, line in steps)
            for changed in (changed_in(path) if finding.in_scope and not finding.commit else ())
        ]
        if near:
            _, _, path, line = min(near)
            finding = replace(
                finding, changed=ShownStep(head.shown(path), line, verbatim(quoter.code(path, line)))
            )
        yield finding
