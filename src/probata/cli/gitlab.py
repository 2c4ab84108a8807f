"""`probata gitlab`: audits a merge request from its pipeline."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from probata.cli.options import audit_options
from probata.cli.outputs import Delivery, deliver, report_options
from probata.cli.streams import complain


@click.command(short_help="Audit a merge request, as a job of GitLab CI.")
@click.option("--name", default="probata", metavar="NAME", help="Tells two audits' comments apart.")
@click.option(
    "--comment",
    "comments",
    default=True,
    type=bool,
    metavar="true|false",
    help="Keep a comment. Default: true.",
)
@report_options
@audit_options
def gitlab(name: str, comments: bool, delivery: Delivery, **settings: Any) -> None:
    """Audit the merge request that the runner's variables name, and exit as `probata diff` does.

    With GITLAB_TOKEN, the report is also kept as one comment.
    """
    from probata.api import compared
    from probata.gitlab import comment
    from probata.gitlab.job import read_job
    from probata.reports import render_markdown

    job = read_job()
    if comments:
        with _only_warning():
            comment.withdraw(job, name)
    report = compared(job.revisions, **settings)
    if comments:
        with _only_warning():
            comment.post(job, name, render_markdown(report, delivery.lang))
    deliver(report, delivery)


@contextmanager
def _only_warning() -> Iterator[None]:
    from probata.gitlab.comment import ApiError

    try:
        yield
    except ApiError as error:
        complain(f"The merge request's comment was not written. {error}")
