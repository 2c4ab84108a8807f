"""Turns what the user named into decoded files and settings."""

from probata.targets.folders import open_target, read_target
from probata.targets.settings import Choices

__all__ = ["Choices", "open_target", "read_target"]
