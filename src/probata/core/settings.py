"""What an audit was asked to do."""

from typing import Literal

from msgspec import Struct

from probata.core.report import Category

FailOn = Literal["high", "medium", "low", "never"]


class Settings(Struct, frozen=True, kw_only=True):
    fail_on: FailOn = "high"
    only: tuple[Category, ...] = ()
    skip: tuple[Category, ...] = ()
    exclude: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    """Rules that are turned off, by id."""
    library: bool = False
    untrusted: bool = False
    osv: str | None = None
    """A folder or zip of OSV records, in place of the installed snapshot."""
    jobs: int | None = None
    timeout: float | None = None

    def wants(self, category: Category) -> bool:
        return category not in self.skip and (not self.only or category in self.only)
