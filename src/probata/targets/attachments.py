"""The files that settings name: baselines, and the user's own rules."""

from pathlib import Path

from probata.core.errors import UsageError
from probata.core.settings import Settings
from probata.targets.decoding import decode


def baseline_names(settings: Settings) -> list[str]:
    return sorted({own.baseline for own in (settings, *settings.folders.values()) if own.baseline})


def rule_file_names(settings: Settings) -> list[str]:
    return sorted({name for own in (settings, *settings.folders.values()) for name in own.rules})


def attachment_names(settings: Settings) -> list[str]:
    return baseline_names(settings) + rule_file_names(settings)


def read_attachment(name: str) -> str:
    try:
        text = decode(Path(name).read_bytes())
    except OSError as error:
        raise UsageError(f"{name} cannot be read: {error.strerror}. Check the path.") from None
    if text is None:
        raise UsageError(f"{name} is not text. Check the path.")
    return text
