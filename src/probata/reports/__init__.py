"""Writes a report in each output format. Each takes the English report, and the language to write in."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from probata.reports.gitlab import render_gitlab
    from probata.reports.html import render_html
    from probata.reports.json import render_json
    from probata.reports.markdown import render_markdown
    from probata.reports.sarif import render_sarif
    from probata.reports.text import render_text

__all__ = ["render_gitlab", "render_html", "render_json", "render_markdown", "render_sarif", "render_text"]


def __getattr__(name: str) -> object:
    """Imports only the format that is asked for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{name.removeprefix('render_')}"), name)
