"""Writes a report in each output format. Each takes the English report, and the language to write in."""

from probata.reports.html import render_html
from probata.reports.json import render_json
from probata.reports.markdown import render_markdown
from probata.reports.sarif import render_sarif
from probata.reports.text import render_text

__all__ = ["render_html", "render_json", "render_markdown", "render_sarif", "render_text"]
