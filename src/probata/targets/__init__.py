"""Turns what the user named into decoded source files and settings."""

from probata.targets.folders import read_target
from probata.targets.settings import resolve_settings

__all__ = ["read_target", "resolve_settings"]
