"""What `probata diff --staged` audits when pre-commit runs it, and no commit is being made."""

import os
from typing import Any

from probata.core.report import Report, SkipReason


def staged_or_asked(**settings: Any) -> Report:
    """With `--all-files` or a range nothing is staged, so an audit of the index would always pass."""
    from probata.api import compared, scanned

    # Git names the index to the hooks of a commit.
    if not os.environ.get("PRE_COMMIT") or "GIT_INDEX_FILE" in os.environ:
        return compared(staged=True, **settings)
    base, head = (os.environ.get(f"PRE_COMMIT_{end}_REF") for end in ("FROM", "TO"))
    if base and head:
        return compared(f"{base}..{head}", **settings)
    report = compared(staged=True, **settings)
    if report.skip_reason is not SkipReason.DIFF_EMPTY:
        return report
    return scanned(settings.pop("repository"), **settings)
