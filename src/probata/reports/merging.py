"""Puts the findings that a model's reporter merged under the one that leads them."""

from collections.abc import Sequence

from probata.core.report import Finding


def merged_by_cause(findings: Sequence[Finding[str]]) -> list[tuple[Finding[str], list[Finding[str]]]]:
    """In their own order. One whose leader is not among them stands alone."""
    merged: dict[str | None, list[Finding[str]]] = {
        one.fingerprint: [] for one in findings if not one.same_cause_as
    }
    for finding in findings:
        merged.get(finding.same_cause_as, []).append(finding)
    return [(one, merged.get(one.fingerprint, [])) for one in findings if one.same_cause_as not in merged]
