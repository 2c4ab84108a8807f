"""The files that settings name: baselines, decisions, and the user's own rules."""

from probata.core import limits
from probata.core.settings import Settings
from probata.targets.named_files import read_named

TRIAGE = "probata-triage.jsonl"
"""At the root of a project."""


def baseline_names(settings: Settings) -> list[str]:
    return sorted({own.baseline for own in (settings, *settings.folders.values()) if own.baseline})


def rule_file_names(settings: Settings) -> list[str]:
    return sorted({name for own in (settings, *settings.folders.values()) for name in own.rules})


def attachment_names(settings: Settings) -> list[str]:
    return [*baseline_names(settings), *rule_file_names(settings), *filter(None, [settings.triage])]


def read_attachment(name: str) -> str:
    return read_named(name, limits.BULKY_BYTES)
