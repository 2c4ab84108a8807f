"""`probata github`: the steps of the GitHub Action."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from probata.cli.language import lang_option
from probata.cli.options import audit_options
from probata.cli.streams import show

_name = click.option("--name", default="probata", metavar="NAME", help="Tells two audits' comments apart.")
_comment = click.option(
    "--comment",
    "comments",
    default=True,
    type=bool,
    metavar="true|false",
    help="Keep a comment. Default: true.",
)


@click.group(short_help="Run as a step of GitHub Actions.")
def github() -> None:
    """The steps of the GitHub Action. They read the runner's variables, and GITHUB_TOKEN."""


@github.command(short_help="Take back the last verdict, and name the snapshot's cache.")
@click.option("--ecosystems", default="all", metavar="NAMES", help="all, none, or a list. Default: all.")
@_name
@_comment
def prepare(ecosystems: str, name: str, comments: bool) -> None:
    """Mark the pull request's comment as pending, and set the outputs that name the caches."""
    from probata.github import caching, comment, runner
    from probata.github.event import read_event

    event = read_event()
    if comments:
        with _only_warning():
            comment.withdraw(event, name)
    runner.set_outputs(caching.snapshot_outputs(ecosystems) | caching.analysis_outputs(event, name))


@github.command(short_help="Audit what the event brings, and publish the report.")
@click.option("--repo", "checkout", default=".", type=Path, metavar="DIR", help="The checkout's root.")
@click.option(
    "--sarif", default=True, type=bool, metavar="true|false", help="Write a file to upload. Default: true."
)
@_name
@_comment
@lang_option
@audit_options
def audit(checkout: Path, sarif: bool, name: str, comments: bool, lang: str, **settings: Any) -> None:
    """Audit the pull request, merge group or push; for any other event, scan the checkout.

    Prints annotations, writes the job's summary, the step's outputs and the comment, and exits as
    `probata diff` does.
    """
    from probata.github import comment, files, gate, runner
    from probata.github.event import read_event
    from probata.reports import render_markdown, render_text
    from probata.reports.annotations import render_annotations

    event = read_event()
    outcome = gate.audit_event(event, checkout, settings)
    report, markdown = outcome.report, render_markdown(outcome.report, lang)
    # First, so that its warning is not among the annotations that GitHub drops.
    if comments:
        with _only_warning():
            comment.post(event, name, markdown)
    show(runner.as_log(render_text(report, lang)) + render_annotations(report, lang))
    runner.add_summary(markdown)
    folder = files.save_reports(report, lang)
    runner.set_outputs({"verdict": report.verdict, "exit-code": outcome.exit_code, "reports": folder})

    if sarif and (upload := gate.for_code_scanning(event, report, checkout, settings)):
        if upload.complete:
            runner.set_outputs({"upload": files.save_upload(upload, lang), "root": os.path.abspath(checkout)})
        else:
            _warn("No SARIF is uploaded: its audit did not finish, and would close alerts that still stand.")
    raise click.exceptions.Exit(outcome.exit_code)


@contextmanager
def _only_warning() -> Iterator[None]:
    from probata.github.client import ApiError

    try:
        yield
    except ApiError as error:
        _warn(f"The pull request's comment was not written. {error}")


def _warn(message: str) -> None:
    from probata.reports.annotations import annotation

    show(annotation("warning", message))
