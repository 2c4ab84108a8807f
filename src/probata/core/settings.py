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
    baseline: str | None = None
    """The path of a file of known findings."""
    rules: tuple[str, ...] = ()
    """The paths of the user's own rules and library models."""
    extensions: tuple[tuple[str, str], ...] = ()
    """The name and text of each of those, once it has been read."""
    allow_new_suppressions: bool = False
    prove: bool = False
    python: str | None = None
    """The interpreter that has the target's dependencies."""
    cache: bool = True
    jobs: int | None = None
    timeout: float | None = None
    folders: dict[str, "Settings"] = {}
    """What holds instead in each folder that has settings of its own, by its path from the target's root."""

    def at(self, path: str) -> "Settings":
        while self.folders and path:
            path = path.rpartition("/")[0]
            if path in self.folders:
                return self.folders[path]
        return self

    def wants(self, category: Category) -> bool:
        """Here, or in any of its folders."""
        own = category not in self.skip and (not self.only or category in self.only)
        return own or any(inner.wants(category) for inner in self.folders.values())

    def reports(self, rule: str, category: Category, path: str) -> bool:
        here = self.at(path)
        return (
            rule not in here.disable and category not in here.skip and category in (here.only or (category,))
        )
