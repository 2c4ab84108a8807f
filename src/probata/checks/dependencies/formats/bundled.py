"""Reads a copy of a library as a pin of its release."""

from probata.checks.dependencies.listing import Document, Listing, Pin
from probata.languages.javascript.releases import release_in


def read(document: Document) -> Listing:
    found = filter(None, [release_in(document.text)])
    return Listing.of([Pin(one.package, one.version, document.path, one.line, one.line) for one in found])
