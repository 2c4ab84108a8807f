"""Tells from a file's path what it is for, which decides how much a secret in it weighs."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from probata.core import lazy
from probata.core.ir import Module
from probata.core.secrets.syntax import Syntax, syntax_of


class Place(Enum):
    PRODUCTION = auto()
    DEVELOPMENT = auto()
    ILLUSTRATION = auto()
    TRANSLATION = auto()
    TEST = auto()


_TEST = lazy.pattern(
    r"(?:^|/)(?:(?i:tests?|specs?|__tests__|__mocks__|mocks|__snapshots__|test[-_]?data|e2e|cypress|test[-_]?env\w*)|\w+[-_.][Tt]ests?|\w+Test)/"
    r"|(?:^|/)(?:test[-_][^/]*|tests?\.\w+|conftest\.py|phpunit\.[^/]*)$"
    r"|(?:[-_.](?:tests?|spec|cy)|[a-z0-9](?:Tests?|IT|Spec))\.\w+$|\.env\.test\w*$"
)
_TRANSLATION = lazy.pattern(
    r"(?i)(?:^|/)(?:locales?|i18n|l10n|lang|langs|languages|translations?)/|\.(?:pot?|xlf|xliff|arb|ftl|strings)$"
    r"|(?:^|/)(?:messages[\w-]*\.properties|strings\.xml)$"
)
_ILLUSTRATION = lazy.pattern(
    r"(?i)(?:^|/)(?:\w+[-_])?(?:docs?|examples?|samples?)/|[-_.](?:examples?|samples?|template|dist)(?:\.\w+)?$"
    r"|(?:^|/)(?:openapi|swagger)[^/]*\.(?:json|ya?ml)$|postman_collection\.json$|\.(?:http|bru)$"
    r"|(?:^|/)man\d?/[^/]+\.[1-9]$|(?:^|/)(?:README|INSTALL|PKG-INFO|METADATA)$"
)
_DEVELOPMENT = lazy.pattern(
    r"(?i)(?:^|[/_.-])(?:dev|development|devcontainer|local|ci)(?:$|[/_.-])|(?:^|/)\.(?:github|circleci|travis)"
)


@lru_cache(maxsize=8192)
def place_of(path: str) -> Place:
    if _TEST.search(path):
        return Place.TEST
    if _TRANSLATION.search(path):
        return Place.TRANSLATION
    # People keep real passwords in `notes.txt` and leave them in logs.
    is_manual = syntax_of(path, "") is Syntax.PROSE and not path.lower().endswith((".txt", ".log"))
    if is_manual or _ILLUSTRATION.search(path):
        return Place.ILLUSTRATION
    return Place.DEVELOPMENT if _DEVELOPMENT.search(path) else Place.PRODUCTION


def imported_by_production(modules: Sequence[Module]) -> set[str]:
    """The files that look like tests or examples, and are production code all the same."""
    places = {module.path: place_of(module.path) for module in modules}
    names = {
        name
        for module in modules
        if places[module.path] is Place.PRODUCTION
        for imported in module.imports
        for name in (imported.lstrip("."), imported.lstrip(".").rpartition(".")[0])
    }
    return {
        path
        for path, place in places.items()
        if place in (Place.TEST, Place.ILLUSTRATION) and not names.isdisjoint(_import_names(path))
    }


def _import_names(path: str) -> list[str]:
    """Those that still show it to be a test: `import settings` is not taken for `tests/settings.py`."""
    parts = path.rpartition(".")[0].removesuffix("/__init__").split("/")
    tails = (parts[start:] for start in range(len(parts)))
    return [".".join(tail) for tail in tails if place_of(f"{'/'.join(tail)}.py") is not Place.PRODUCTION]
