"""Saves a run's reports for the steps that follow it."""

import os
import tempfile
from pathlib import Path

from probata.core.errors import UsageError
from probata.core.report import Report
from probata.reports import render_html, render_json, render_markdown, render_sarif

_FORMATS = {"json": render_json, "md": render_markdown, "sarif": render_sarif}


def save_reports(report: Report, lang: str) -> Path:
    """The folder that holds them."""
    texts = {f"report.{suffix}": render(report, lang) for suffix, render in _FORMATS.items()}
    page = render_html(report, lang, target=os.environ.get("GITHUB_REPOSITORY"))
    return _saved(texts | {"report.html": page})


def save_upload(report: Report, lang: str) -> Path:
    return _saved({"probata.sarif": render_sarif(report, lang)}) / "probata.sarif"


def _saved(texts: dict[str, str]) -> Path:
    """In a new folder outside the checkout, where a change can have planted neither a file nor a link."""
    try:
        folder = Path(tempfile.mkdtemp(prefix="probata-", dir=os.environ.get("RUNNER_TEMP") or None))
        for name, text in texts.items():
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        raise UsageError(f"The reports cannot be saved: {error.strerror}. Check RUNNER_TEMP.") from None
    return folder
