"""The one step through which every report passes before anyone sees it."""

from probata.core.report import Report
from probata.core.target import Target


def redacted(report: Report, target: Target) -> Report:
    return report
