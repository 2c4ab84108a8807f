"""Finds the text of the baselines that settings name."""

from pathlib import Path

from probata.core.errors import UsageError
from probata.core.settings import Settings
from probata.targets.decoding import decode


def baseline_names(settings: Settings) -> list[str]:
    return sorted({own.baseline for own in (settings, *settings.folders.values()) if own.baseline})


def read_baseline_file(name: str) -> str:
    remedy = "Write it with `probata baseline`."
    try:
        text = decode(Path(name).read_bytes())
    except OSError as error:
        raise UsageError(f"The baseline {name} cannot be read: {error.strerror}. {remedy}") from None
    if text is None:
        raise UsageError(f"{name} is not a baseline. {remedy}")
    return text
