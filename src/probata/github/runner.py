"""Speaks to the Actions runner: text for its log, a step's outputs, and the job's summary."""

import os
import secrets
from collections.abc import Mapping

from probata.core.errors import UsageError
from probata.reports.annotations import without_log_markup


def as_log(text: str) -> str:
    """The runner obeys nothing until it sees a word that the text cannot know."""
    word = secrets.token_hex(16)
    return f"::stop-commands::{word}\n{without_log_markup(text).rstrip()}\n::{word}::\n"


def set_outputs(outputs: Mapping[str, object]) -> None:
    end = secrets.token_hex(16)
    _append("GITHUB_OUTPUT", "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items()))


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", f"{markdown}\n")


def _append(variable: str, text: str) -> None:
    if not (name := os.environ.get(variable)):
        return
    try:
        with open(name, "ab") as file:
            file.write(text.encode(errors="backslashreplace"))
    except OSError as error:
        raise UsageError(
            f"{variable}: {name} cannot be written: {error.strerror}. Check the runner."
        ) from None
