"""Refuses a target that is larger than the limits allow."""

from pathlib import Path

from probata.core.errors import UsageError
from probata.core.messages import Message, say, sentences
from probata.targets import limits
from probata.targets.decoding import path_text

_REMEDY = say("Audit its folders one at a time, or pass over some with --exclude.")


class TooManyFilesError(UsageError):
    def __init__(self, folder: Path, remedy: Message = _REMEDY) -> None:
        cause = say(
            "{path} has more than {n} files and folders.", path=path_text(folder), n=f"{limits.FILES:,}"
        )
        super().__init__(sentences(cause, remedy))


def too_much_text(folder: Path) -> UsageError:
    size = f"{limits.TEXT_CHARACTERS / 1_000_000:,g} MB"
    cause = say("{path} has more than {size} of text.", path=path_text(folder), size=size)
    return UsageError(sentences(cause, _REMEDY))
