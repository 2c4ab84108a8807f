"""`Cargo.lock`, which does not say what is only for development."""

from msgspec import Struct

from probata.checks.dependencies.formats.structured import package_spans, read_toml
from probata.checks.dependencies.listing import Document, Listing, Pin


class _Crate(Struct):
    name: str
    version: str
    source: str = ""
    """A member of the workspace has none."""


class _Lock(Struct):
    package: list[_Crate] = []


def read(document: Document) -> Listing:
    crates = zip(read_toml(document.text, _Lock).package, package_spans(document.text), strict=False)
    return Listing(
        [
            Pin(crate.name, crate.version, document.path, *lines)
            for crate, lines in crates
            if crate.source.startswith(("registry+", "sparse+"))
        ]
    )
