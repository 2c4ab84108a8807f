"""Refuses a target that is larger than the limits allow."""

from pathlib import Path

from probata.core.errors import UsageError
from probata.targets import limits
from probata.targets.decoding import path_text

_REMEDY = "Audit its folders one at a time, or pass over some with --exclude."


class TooManyFilesError(UsageError):
    def __init__(self, folder: Path, remedy: str = _REMEDY) -> None:
        super().__init__(f"{path_text(folder)} has more than {limits.FILES:,} files and folders. {remedy}")


def too_much_text(folder: Path) -> UsageError:
    size = f"{limits.TEXT_CHARACTERS / 1_000_000:,g} MB"
    return UsageError(f"{path_text(folder)} has more than {size} of text. {_REMEDY}")
