"""What every finder is given."""

from msgspec import Struct
from msgspec.structs import astuple

from probata.catalog import Catalog, load_catalog
from probata.core.ir import Module
from probata.core.report import Category
from probata.core.settings import Settings
from probata.core.target import Target
from probata.languages.index import Index


class Subject(Struct, frozen=True):
    target: Target
    modules: tuple[Module, ...]
    """One for each of the target's code files that could be read."""
    settings: Settings
    is_base: bool = False
    """It is only there to be compared with, so nothing is wanted of it but claims."""
    encoded: tuple[bytes, ...] = ()
    """The modules as the index has them ready to be sent to another process, if it does."""
    digests: dict[str, bytes] = {}
    """Of each code file by its path, if it was indexed as it stands."""
    recalled: frozenset[str] = frozenset()
    """The files that an earlier audit had read."""
    lists_guards: bool = False
    """The guards in the files that were asked for are wanted too, as on both sides of a change."""

    @classmethod
    def of(cls, target: Target, index: Index, settings: Settings, **roles: bool) -> "Subject":
        modules, _, encoded, digests, recalled = astuple(index)
        return cls(target, modules, settings, encoded=encoded, digests=digests, recalled=recalled, **roles)

    def wants_guards_of(self, language: str) -> list[str]:
        wanted = self.lists_guards and self.settings.wants(Category.AUTH_BYPASS)
        own = (module.path for module in self.modules if wanted and module.language == language)
        return list(filter(self.target.asks_for, own))

    @property
    def is_cached(self) -> bool:
        return self.settings.cache and len(self.digests) == len(self.target.files)

    @property
    def catalog(self) -> Catalog:
        return load_catalog(self.settings.extensions)
