"""Writes a report in each output format."""

from probata.reports.json import render_json
from probata.reports.sarif import render_sarif
from probata.reports.text import render_text

__all__ = ["render_json", "render_sarif", "render_text"]
