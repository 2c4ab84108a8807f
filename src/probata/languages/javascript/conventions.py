"""The handlers that a framework finds by a file's place and an export's name."""

import re
from collections.abc import Iterator

from probata.core import ir, lazy
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import intrinsic
from probata.languages.javascript.specifiers import DEFAULT, WHOLE

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_ROUTED = lazy.pattern(r"(?:^|/)(?:app|pages)((?:/[^/]+)*?)(?:/(?:route|page|layout|index))?\.\w+$")
_CONVENTIONS: tuple[tuple[re.Pattern[str], tuple[str, ...], str], ...] = (
    (lazy.pattern(r"(^|/)route\.\w+$"), _METHODS, "next route"),
    (lazy.pattern(r"(^|/)pages/api/"), (DEFAULT, WHOLE), "next api"),
    (lazy.pattern(r"(^|/)pages/"), ("getServerSideProps",), "next props"),
    (lazy.pattern(r"(^|/)app/(.*/)?(page|layout)\.\w+$"), (DEFAULT, "generateMetadata"), "next page"),
)


def registrations(lowering: Lowering) -> Iterator[ir.Statement]:
    entries = [(names, entry) for pattern, names, entry in _CONVENTIONS if pattern.search(lowering.path)]
    if "use server" in lowering.directives:
        entries.append((tuple(lowering.exports), "next action"))
    for names, entry in entries:
        for name in filter(lowering.exports.__contains__, names):
            line = getattr(lowering.exports[name][0], "line", 1)
            yield intrinsic(lowering, entry, [ir.Name(name, line), *_address(lowering.path)], line)


def _address(path: str) -> Iterator[ir.Expr]:
    """`/posts/{id}`, for `app/(blog)/posts/[id]/route.ts`."""
    if found := _ROUTED.search(path):
        parts = (part for part in found[1].split("/") if not part.startswith(("(", "@")))
        yield ir.Const("/".join(parts).translate(str.maketrans("[]", "{}")) or "/")
