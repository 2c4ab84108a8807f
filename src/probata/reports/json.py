"""The report as JSON: its records, field for field."""

import json

import msgspec

from probata.core.messages import Prose
from probata.core.report import Report
from probata.translation import worded


def render_json(audit: Report[Prose], lang: str = "en") -> str:
    # Pure ASCII survives every console and pipe, and leaves no control character to act on one.
    return json.dumps(msgspec.to_builtins(worded(audit, lang)), indent=2, ensure_ascii=True) + "\n"
