"""The handlers that a framework finds by a file's place and an export's name."""

import re
from collections.abc import Iterator

from probata.core import ir, lazy
from probata.languages.javascript.specifiers import DEFAULT, WHOLE
from probata.languages.javascript.walk import Walk

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_CONVENTIONS: tuple[tuple[re.Pattern[str], tuple[str, ...], str], ...] = (
    (lazy.pattern(r"(^|/)route\.\w+$"), _METHODS, "next route"),
    (lazy.pattern(r"(^|/)pages/api/"), (DEFAULT, WHOLE), "next api"),
    (lazy.pattern(r"(^|/)pages/"), ("getServerSideProps",), "next props"),
    (lazy.pattern(r"(^|/)app/(.*/)?(page|layout)\.\w+$"), (DEFAULT, "generateMetadata"), "next page"),
)


def registrations(walk: Walk) -> Iterator[ir.Statement]:
    entries = [(names, entry) for pattern, names, entry in _CONVENTIONS if pattern.search(walk.path)]
    if "use server" in walk.directives:
        entries.append((tuple(walk.exports), "next action"))
    for names, entry in entries:
        for name in filter(walk.exports.__contains__, names):
            line = getattr(walk.exports[name][0], "line", 1)
            yield walk.intrinsic(entry, [ir.Name(name, line)], line)
