"""The report as JSON: its records, field for field."""

import json

import msgspec

from probata.core.report import Report
from probata.translation import translated


def render_json(report: Report, lang: str = "en") -> str:
    # Pure ASCII survives every console and pipe, and leaves no control character to act on one.
    return json.dumps(msgspec.to_builtins(translated(report, lang)), indent=2, ensure_ascii=True) + "\n"
