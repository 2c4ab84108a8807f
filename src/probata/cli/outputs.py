"""The formats that a report can take, and the files that it is saved to."""

import os
from collections.abc import Sequence
from pathlib import Path

from probata.core.errors import UsageError
from probata.core.report import Report

_FORMATS_BY_SUFFIX = {".txt": "text", ".json": "json", ".sarif": "sarif"}

FORMATS = tuple(_FORMATS_BY_SUFFIX.values())


def render(report: Report, form: str, *, colour: bool = False) -> str:
    from probata.reports import render_json, render_sarif, render_text

    if form == "text":
        return render_text(report, colour=colour)
    return {"json": render_json, "sarif": render_sarif}[form](report)


def check_outputs(files: Sequence[Path]) -> None:
    """Find out now, and not after a long audit, that a file cannot be saved."""
    for file in files:
        _format_of(file)
        if os.path.isdir(file):
            raise UsageError(f"--output: {file} is a folder. Name a file.")
        if not os.path.isdir(file.parent):
            raise UsageError(f"--output: the folder {file.parent} does not exist. Create it first.")
        if os.path.islink(file):
            # An audited tree could otherwise plant a link under a likely name, and have any file overwritten.
            raise UsageError(f"--output: {file} is a link. Remove it, or name another file.")
        if not os.access(file if os.path.exists(file) else file.parent, os.W_OK):
            raise UsageError(f"--output: {file} cannot be written. Check its permissions.")


def save_outputs(report: Report, files: Sequence[Path]) -> None:
    """Save every file that can be saved, and only then complain of the others."""
    failures = []
    for file in files:
        try:
            file.write_bytes(render(report, _format_of(file)).encode())
        except OSError as error:
            failures.append(f"{file} cannot be written: {error.strerror}")
    if failures:
        raise UsageError(f"--output: {'; '.join(failures)}. Name another file.")


def _format_of(file: Path) -> str:
    name = file.name.lower()
    if name.endswith(".sarif.json"):
        return "sarif"
    if form := _FORMATS_BY_SUFFIX.get(file.suffix.lower()):
        return form
    raise UsageError(f"--output: {file} has no known extension. Use one of: {', '.join(_FORMATS_BY_SUFFIX)}.")
