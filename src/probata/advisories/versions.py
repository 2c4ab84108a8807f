"""Each ecosystem's order of versions."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from probata.advisories.ecosystems import Ecosystem

Position = tuple[Any, ...]
"""Compares with the positions of the same ecosystem."""

Bound = tuple[str, str]
"""A comparison, such as `>=`, and its version."""
Range = tuple[tuple[Bound, ...], ...]
"""Alternatives. A version is admitted if it meets every bound of one."""

START: Position = (-1,)
UNREADABLE: Position = (0,)
"""Before every proper version, which is where pip used to put one that follows no scheme."""

_LONGEST = 256

_SEMANTIC = re.compile(r"[v=]?(\d+(?:\.\d+)*)(?:-?([a-zA-Z][\w.-]*)|-([\w.-]+))?(?:\+[\w.+-]*)?", re.ASCII)
_COMPOSER = re.compile(
    r"v?(\d+(?:\.\d+)*)(?:[._-]?(stable|beta|b|rc|alpha|a|patch|pl|p)((?:[._-]?\d)*))?([._-]?dev)?(?:\+\S*)?",
    re.ASCII,
)
_STABILITIES = {"alpha": 1, "a": 1, "beta": 2, "b": 2, "rc": 3, "stable": 4, "patch": 5, "pl": 5, "p": 5}


@lru_cache(maxsize=65_536)
def position(ecosystem: Ecosystem, version: str) -> Position:
    order = _ORDERS.get(ecosystem, _semantic)(version.strip()) if len(version) <= _LONGEST else None
    return UNREADABLE if order is None else (1, order)


def _python(version: str) -> object:
    from packaging.version import InvalidVersion, Version

    try:
        # A local label, such as `+cpu`, marks a build of the same source.
        return Version(version.partition("+")[0])
    except InvalidVersion:
        return None


def _semantic(version: str) -> object:
    """Advisories also write `1.2` and `1.2.3.4`, which strict parsers refuse. Build metadata has no order."""
    if not (parts := _SEMANTIC.fullmatch(version)):
        return None
    early = parts[2] or parts[3]
    labels = [(0, int(label)) if label.isdigit() else (1, label) for label in (early or "").split(".")]
    return _numbers(parts[1]), not early, labels


def _maven(version: str) -> object:
    from univers.maven import Version

    if not version[:1].isalnum():
        return None
    # Two rules of today's Maven that the library lacks: `.RC1` is `-RC1`, and `RELEASE` is no qualifier.
    dashed = re.sub(r"\.(?=[a-z]+(\d|$))", "-", version.lower())
    return Version(re.sub(r"(?<![a-z])release(?![a-z])", "ga", dashed))  # type: ignore[no-untyped-call]


def _composer(version: str) -> object:
    """Not semantic: there may be four numbers, `beta10` follows `beta9`, and `-p1` follows the release."""
    if not (parts := _COMPOSER.fullmatch(version.lower())):
        return None
    numbers, stability, count, development = parts.groups()
    rank = _STABILITIES[stability] if stability else 0 if development else _STABILITIES["stable"]
    return _numbers(numbers), rank, [int(n) for n in re.findall(r"\d+", count or "")], not development


def _nuget(version: str) -> object:
    return _semantic(version.lower())


def _ruby(version: str) -> object:
    from univers.gem import GemVersion

    return GemVersion(version) if version and GemVersion.is_correct(version) else None  # type: ignore[no-untyped-call]


def _numbers(dotted: str) -> list[int]:
    numbers = [int(number) for number in dotted.split(".")]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers


_ORDERS: dict[Ecosystem, Callable[[str], object]] = {
    Ecosystem.PYPI: _python,
    Ecosystem.MAVEN: _maven,
    Ecosystem.PACKAGIST: _composer,
    Ecosystem.RUBYGEMS: _ruby,
    Ecosystem.NUGET: _nuget,
}
