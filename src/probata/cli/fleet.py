"""`probata scan --targets`: the options of a fleet, and the delivery of its summary."""

import sys
from collections.abc import Callable, Mapping, Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

import click

from probata.cli.outputs import Delivery, format_of, render
from probata.cli.proofs import save_proofs
from probata.cli.streams import complain, show, wants_colour
from probata.core.errors import UsageError
from probata.core.report import Report
from probata.fleet.presentation import as_json, as_markdown, as_text, result_of
from probata.fleet.roster import Member
from probata.fleet.run import Hooks, Plan, run_fleet
from probata.fleet.summary import Row, Summary
from probata.translation import Wording


def audit_fleet(plan: Plan, delivery: Delivery, settings: Mapping[str, object]) -> NoReturn:
    forms = [delivery.form, *map(format_of, delivery.outputs)]
    if form := next((form for form in forms if form in ("sarif", "html")), None):
        raise UsageError(
            f"A fleet's summary is text, Markdown or JSON. For each target, use --report-format {form}."
        )
    if plan.scheduler is not None and not plan.scheduler.strip():
        raise UsageError("--scheduler is empty. Write an address such as tcp://HOST:8786, or drop it.")
    summary = run_fleet(plan, {**settings, "lang": delivery.lang}, _hooks(delivery))
    if delivery.form != "text" and isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        show(_written(summary, delivery.form, delivery.lang, colour=wants_colour()))
    finally:
        _save(delivery.outputs, lambda form: _written(summary, form, delivery.lang))
    raise click.exceptions.Exit(summary.exit_code)


def _hooks(delivery: Delivery) -> Hooks:
    def audited(member: Member, report: Report) -> None:
        if delivery.proofs_dir:
            save_proofs(report, delivery.proofs_dir / member.name)

    def resumed(done: int, total: int) -> None:
        complain(f"An interrupted run has audited {done} of {total}. Going on; --restart starts anew.")

    def done(row: Row, done: int, total: int) -> None:
        complain(f"{done}/{total} {result_of(row, Wording('en'))} {row.target}")

    return Hooks(
        render=lambda member, report, form: render(report, form, delivery, member.target),
        audited=audited,
        resumed=resumed,
        done=done,
    )


def _written(summary: Summary, form: str, lang: str, *, colour: bool = False) -> str:
    if form == "json":
        return as_json(summary)
    return as_markdown(summary, lang) if form == "markdown" else as_text(summary, lang, colour=colour)


def _save(files: Sequence[Path], written: Callable[[str], str]) -> None:
    for file in files:
        try:
            file.write_bytes(written(format_of(file)).encode())
        except OSError as error:
            raise UsageError(f"--output: {file} cannot be written: {error.strerror}. Name another.") from None
