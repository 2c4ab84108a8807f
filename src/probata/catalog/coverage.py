"""What Probata recognises and may be unable to analyse: formats of files, and web frameworks."""

from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from probata.catalog.compiled import read_folder
from probata.core.report import Category


class Format(Struct, frozen=True, forbid_unknown_fields=True):
    """A file is in it if both patterns are found."""

    name: str
    path: str = ""
    text: str = ""
    category: Category | None = None
    """The only one that would have findings in it."""
    despite_a_check: bool = False
    """It counts even in a file that a check reads, since the check does not see this."""
    read_with: str | None = None
    """The language in whose programs it is analysed."""


class Framework(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    imports: tuple[str, ...]
    """Spelled as the library models spell them. What lies below one counts too."""
    text: str | None = None
    """A pattern for its handlers, if they need no import."""


class Serving(Struct, frozen=True, forbid_unknown_fields=True):
    """How one language answers requests."""

    route: str
    """A pattern for a route's registration, in any framework."""
    frameworks: tuple[Framework, ...]
    common_imports: tuple[str, ...] = ()
    """Programs import these whatever their framework is, so they do not show that it is known."""
    server_modules: tuple[str, ...] = ()
    """Those that a browser does not have."""


class Recognised(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    formats: tuple[Format, ...]
    templates: dict[str, tuple[str, ...]]
    """By language, the suffixes of the templates that are followed from its views."""
    languages: dict[str, Serving]


@cache
def recognised() -> Recognised:
    (found,) = read_folder(Path(__file__).with_name("recognised"), Recognised).values()
    return found
