"""The options that say how a report is presented, and its delivery to standard output and to files."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

import click
from msgspec import Struct

from probata import reports
from probata.cli.language import lang_option
from probata.cli.proofs import check_folder, save_proofs
from probata.cli.streams import show, wants_colour
from probata.core.errors import UsageError
from probata.core.report import Category, Report

_FORMATS_BY_SUFFIX = {".txt": "text", ".json": "json", ".sarif": "sarif", ".md": "markdown", ".html": "html"}

_OPTIONS = (
    click.option(
        "--format",
        "form",
        type=click.Choice((*_FORMATS_BY_SUFFIX.values(), "gitlab"), case_sensitive=False),
        default="text",
        help="What goes to standard output. Default: text.",
    ),
    click.option(
        "--output",
        "outputs",
        multiple=True,
        type=Path,
        metavar="FILE",
        help=f"Also write a file, by its extension: {', '.join(_FORMATS_BY_SUFFIX)}. Repeatable.",
    ),
    click.option(
        "--proofs-dir", type=Path, metavar="DIR", help="Save each proof as a test. Implies --prove."
    ),
    lang_option,
    click.option("--verbose", is_flag=True, help="Unfold all that the text report folds."),
)


class Delivery(Struct, frozen=True):
    form: str
    outputs: tuple[Path, ...]
    lang: str
    verbose: bool
    guardrails: bool
    """They were asked for by name, so they are not folded."""
    proofs_dir: Path | None


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the report's options, checked before it runs, as one keyword: `delivery`."""

    @wraps(command)
    def with_delivery(*, form: str, outputs: tuple[Path, ...], lang: str, verbose: bool, **rest: Any) -> None:
        check_outputs(outputs)
        guardrails = Category.GUARDRAIL in " ".join(rest.get("only", ())).lower()
        if proofs_dir := rest.pop("proofs_dir"):
            check_folder(proofs_dir)
            rest["prove"] = True
        command(delivery=Delivery(form, outputs, lang, verbose, guardrails, proofs_dir), **rest)

    decorated: Callable[..., None] = with_delivery
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def deliver(report: Report, delivery: Delivery, targets: Sequence[str] = ()) -> NoReturn:
    """Show the report, save its files, and end the command with its exit code."""
    target = ", ".join(map(_name_of, targets or ["."]))
    if delivery.form != "text" and isinstance(sys.stdout, TextIOWrapper):
        # These formats are UTF-8 by definition, whatever the console's encoding is.
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        show(render(report, delivery.form, delivery, target, colour=wants_colour()))
    finally:
        _save_outputs(report, delivery, target)
        if delivery.proofs_dir:
            save_proofs(report, delivery.proofs_dir)
    raise click.exceptions.Exit(report.exit_code)


def _name_of(target: str) -> str:
    """A link as it was typed. Of a folder only its name, since a report is shared and its path is private."""
    from probata.core.secrets import redact
    from probata.targets.decoding import path_text

    return path_text(os.path.basename(os.path.abspath(target))) if os.path.exists(target) else redact(target)


def render(report: Report, form: str, delivery: Delivery, target: str, *, colour: bool = False) -> str:
    if form == "html":
        return reports.render_html(report, delivery.lang, target=target)
    if form == "text":
        return reports.render_text(
            report, delivery.lang, colour=colour, verbose=delivery.verbose, guardrails=delivery.guardrails
        )
    in_form: Callable[[Report, str], str] = getattr(reports, f"render_{form}")
    return in_form(report, delivery.lang)


def check_outputs(files: Sequence[Path]) -> None:
    """Find out now, and not after a long audit, that a file cannot be saved."""
    for file in files:
        format_of(file)
        if os.path.isdir(file):
            raise UsageError(f"--output: {file} is a folder. Name a file.")
        if not os.path.isdir(file.parent):
            raise UsageError(f"--output: the folder {file.parent} does not exist. Create it first.")
        if os.path.islink(file):
            # An audited tree could otherwise plant a link under a likely name, and have any file overwritten.
            raise UsageError(f"--output: {file} is a link. Remove it, or name another file.")
        if not os.access(file if os.path.exists(file) else file.parent, os.W_OK):
            raise UsageError(f"--output: {file} cannot be written. Check its permissions.")


def _save_outputs(report: Report, delivery: Delivery, target: str) -> None:
    """Save every file that can be saved, and only then complain of the others."""
    failures = []
    for file in delivery.outputs:
        try:
            file.write_bytes(render(report, format_of(file), delivery, target).encode())
        except OSError as error:
            failures.append(f"{file} cannot be written: {error.strerror}")
    if failures:
        raise UsageError(f"--output: {'; '.join(failures)}. Name another file.")


def format_of(file: Path) -> str:
    name = file.name.lower()
    if name.endswith(".sarif.json"):
        return "sarif"
    if name == "gl-sast-report.json":
        return "gitlab"
    if form := _FORMATS_BY_SUFFIX.get(file.suffix.lower()):
        return form
    raise UsageError(f"--output: {file} has no known extension. Use one of: {', '.join(_FORMATS_BY_SUFFIX)}.")
