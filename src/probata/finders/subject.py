"""What the finders that need no flow analysis are given."""

from msgspec import Struct

from probata.core.ir import Module
from probata.core.settings import Settings
from probata.core.target import Target


class Subject(Struct, frozen=True):
    target: Target
    modules: tuple[Module, ...]
    """One for each of the target's code files that could be read."""
    settings: Settings
