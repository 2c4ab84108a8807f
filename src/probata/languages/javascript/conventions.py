"""The handlers that a framework finds by a file's place and an export's name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from probata.core import ir, lazy
from probata.languages.javascript.lowering import Lowering
from probata.languages.javascript.names import intrinsic
from probata.languages.javascript.specifiers import DEFAULT, WHOLE


class _Convention(NamedTuple):
    entry: str
    """The catalog models it as a call of `builtins.<entry>`."""
    files: re.Pattern[str]
    exports: tuple[str, ...]
    address: re.Pattern[str]
    """Its groups are the `address` in a file's path, and any `method`."""
    clues: tuple[str, ...] = ()
    """Where other programs have such files too, the names of which the file must use one."""


_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_NEXT = lazy.pattern(r"(?:^|/)(?:app|pages)(?P<address>(?:/[^/]+)*?)(?:/(?:route|page|layout|index))?\.\w+$")
_SVELTE = lazy.pattern(r"(?:^|/)routes(?P<address>(?:/[^/]+)*)/\+[^/]+$")
_REMIX = lazy.pattern(r"(?:^|/)routes(?P<address>/.*?)(?:/route|/index)?\.\w+$")
_NITRO = lazy.pattern(
    r"(?:^|/)(?:routes|(?=api/))(?P<address>.*?)(?:/index)?(?:\.(?P<method>get|post|put|patch|delete))?\.\w+$"
)
_SERVES_A_PAGE = lazy.pattern(r"/\+(page|layout)\.server\.\w+$")
_CONVENTIONS = (
    _Convention("next route", lazy.pattern(r"(^|/)route\.\w+$"), _METHODS, _NEXT),
    _Convention("next api", lazy.pattern(r"(^|/)pages/api/"), (DEFAULT, WHOLE), _NEXT),
    _Convention("next props", lazy.pattern(r"(^|/)pages/"), ("getServerSideProps",), _NEXT),
    _Convention(
        "next page",
        lazy.pattern(r"(^|/)app/(.*/)?(page|layout)\.[jt]sx?$"),
        (DEFAULT, "generateMetadata"),
        _NEXT,
    ),
    _Convention("sveltekit route", lazy.pattern(r"/\+server\.\w+$"), (*_METHODS, "fallback"), _SVELTE),
    _Convention("sveltekit route", _SERVES_A_PAGE, ("load",), _SVELTE),
    _Convention("sveltekit actions", _SERVES_A_PAGE, ("actions",), _SVELTE),
    _Convention("remix route", lazy.pattern(r"(^|/)app/(routes/|root\.)"), ("loader", "action"), _REMIX),
    _Convention(
        "h3 route",
        lazy.pattern(r"(^|/)(api|routes|middleware)/"),
        (DEFAULT,),
        _NITRO,
        ("defineEventHandler", "defineCachedEventHandler", "defineHandler", "eventHandler"),
    ),
)
_METHOD_OF = {"load": "GET", "loader": "GET", "action": "POST", "actions": "POST"}


def registrations(lowering: Lowering) -> Iterator[ir.Statement]:
    path = lowering.path
    for one in _CONVENTIONS:
        if one.files.search(path) and not (one.clues and lowering.free.isdisjoint(one.clues)):
            for name in filter(lowering.exports.__contains__, one.exports):
                yield _registration(lowering, one.entry, name, *_placed(one.address, path, name))
    for name in tuple(lowering.exports) if "use server" in lowering.directives else ():
        yield _registration(lowering, "next action", name)


def _registration(lowering: Lowering, entry: str, name: str, *texts: str) -> ir.Statement:
    line = getattr(lowering.exports[name][0], "line", 1)
    return intrinsic(lowering, entry, [ir.Name(name, line), *map(ir.Const, texts)], line)


def _placed(pattern: re.Pattern[str], path: str, export: str) -> Iterator[str]:
    """The address, such as `/posts/{id}` for `app/(blog)/posts/[id]/route.ts`, and then any method."""
    if found := pattern.search(path):
        address = found["address"]
        if pattern is _REMIX:  # `_shop.posts.$id`
            address = re.sub(r"\$(\w*)", r"[\1]", re.sub(r"/_[^/]*", "", address.replace(".", "/")))
        parts = (part for part in address.split("/") if part and not part.startswith(("(", "@")))
        yield "/" + "/".join(parts).translate(str.maketrans("[]", "{}"))
        if method := found.groupdict().get("method") or _METHOD_OF.get(export):
            yield method.upper()
