"""The options and the output that the commands of `probata eval` share."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec import Struct

from probata.cli.outputs import check_outputs
from probata.cli.streams import show
from probata.core.errors import UsageError
from probata.evaluation import stored

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="What goes to standard output. Default: text.",
)
output_option = click.option("--output", type=Path, metavar="FILE", help="Also write a .json or .txt file.")
smoke_option = click.option("--smoke", is_flag=True, help="Only a fixed, stratified sample of the cases.")
cases_option = click.option(
    "--case", "cases", multiple=True, metavar="NAME", help="Only this case, or glob. Repeatable."
)
from_option = click.option(
    "--from",
    "local_copy",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A local copy of the corpus's code, or a folder of git repositories as OWNER/NAME.",
)
restart_option = click.option("--restart", is_flag=True, help="Audit again what an earlier run has finished.")


def check_output(output: Path | None) -> None:
    if output and output.suffix.lower() not in (".json", ".txt"):
        raise UsageError(f"--output: {output} has no known extension. Use .json or .txt.")
    check_outputs([output] if output else [])


def emit(record: Struct, as_text: Callable[[], str], form: str, output: Path | None) -> None:
    try:
        show(stored.as_json(record) if form == "json" else as_text())
    finally:
        if output:
            content = stored.as_json(record) if output.suffix.lower() == ".json" else as_text()
            # Written beside its place and then moved, so that a full disk cannot destroy a baseline.
            draft = output.with_name(f".{output.name}.{os.getpid()}")
            with plain_disk_errors():
                try:
                    draft.write_bytes(content.encode())
                    draft.replace(output)
                finally:
                    draft.unlink(missing_ok=True)


@contextmanager
def plain_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename or "The disk"
        raise UsageError(
            f"{place}: {error.strerror}. Check the path, its permissions and free space."
        ) from error
