"""Which compilers a `pragma solidity` admits."""

import re
from collections.abc import Iterable

Version = tuple[int, ...]

_BOUND = re.compile(r"(\^|~|>=|<=|>|<|=)?\s*v?(\d{1,4}(?:\s*\.\s*\d{1,4}){0,2})")
_HYPHEN = re.compile(r"([\d.]+)\s+-\s+([\d.]+)")
_SERIES = (8, 7, 6, 5, 4)
_PATCHES = range(60)


def version_of(text: str) -> Version:
    return tuple(int(part) for part in text.split("."))


def admits(pragmas: Iterable[str], version: Version) -> bool:
    return all(
        any(
            all(_holds(sign, version_of(bound), version) for sign, bound in _BOUND.findall(choice))
            for choice in _HYPHEN.sub(r">=\1 <=\2", pragma).split("||")
        )
        for pragma in pragmas
    )


def oldest_of_newest_series(pragmas: Iterable[str]) -> Version | None:
    """A compiler that they admit and that has been released, if the code has ever been built."""
    wanted = tuple(pragmas)
    candidates = ((0, series, patch) for series in _SERIES for patch in _PATCHES)
    return next((version for version in candidates if admits(wanted, version)), None)


def _holds(sign: str, bound: Version, version: Version) -> bool:
    cut = version[: len(bound)]
    if sign in ("^", "~"):
        fixed = min(2, len(bound))
        return cut >= bound and version[:fixed] == bound[:fixed]
    return {">=": cut >= bound, "<=": cut <= bound, ">": cut > bound, "<": cut < bound}.get(
        sign, cut == bound
    )
