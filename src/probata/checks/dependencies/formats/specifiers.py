"""The ways in which manifests say which versions they want. Each reader gives None for any other text."""

import re

from probata.advisories.versions import Bound
from probata.checks.dependencies.listing import Wanted
from probata.core import lazy

ANY = Wanted("*", ((),))

_MOST_BOUNDS = 64
_AS_WRITTEN = ("!=", "<=", ">=", ">")
_COMPARISON = lazy.pattern(r"(===?|!=|~=|~>|[<>]=?|[=^~])?\s*v?([\d*xX][\w.!*+-]{0,80})[\s,]*", re.ASCII)
_NUMBERS = lazy.pattern(r"\d+(?:\.\d+)*", re.ASCII)
_WILDCARD = lazy.pattern(r"(?:^|\.)[*xX](?:\.[*xX])*$")
_HYPHEN = lazy.pattern(r"^(\S+)\s+-\s+(\S+)$")
_INTERVAL = lazy.pattern(r"([\[(\]])\s*([\w.+-]*)\s*(?:(,)\s*([\w.+-]*)\s*)?([\])\[])[\s,]*")
_PREFIX = lazy.pattern(r"((?:\d{1,20}\.)*)[+*]|latest\.\w+|LATEST|RELEASE")
_PLAIN = lazy.pattern(r"\w[^,\s\[\]()$*]*")


def python_versions(text: str) -> Wanted | None:
    """PEP 440's, with the `^`, `~`, `||` and bare versions of Poetry and conda."""
    alternatives = [_comparisons(part) for part in re.split(r"\|\|?", text)]
    if None in alternatives or len(alternatives) > _MOST_BOUNDS:
        return None
    admits = tuple(
        tuple(bound for each in one or () for bound in _python_bounds(*each)) for one in alternatives
    )
    exact = [version for sign, version in admits[0] if sign == "=="]
    return Wanted(min(exact)) if exact and len(admits) == 1 else Wanted(text.strip() or "*", admits)


def _python_bounds(sign: str, version: str) -> list[Bound]:
    numbers, is_prefix = _numbers(version), _WILDCARD.search(version)
    if not numbers or (is_prefix and sign == "!="):
        return []
    version = _WILDCARD.sub("", version)
    if sign == "<":
        return [(sign, f"{version}.dev0" if _NUMBERS.fullmatch(version) else version)]
    if sign in ("^", "~", "~=") or (is_prefix and sign in ("", "=", "==")):
        fixed = numbers[:-1] or numbers if sign == "~=" else _fixed_by(sign, numbers)
        return [(">=", version), ("<", f"{_next(fixed)}.dev0")]
    return [(sign if sign in _AS_WRITTEN else "==", version)]


def npm_range(text: str) -> Wanted | None:
    if text.strip() == "latest":
        return Wanted("latest", ANY.admits)
    alternatives = [_comparisons(_HYPHEN.sub(r">=\1 <=\2", part.strip())) for part in text.split("||")]
    if None in alternatives or len(alternatives) > _MOST_BOUNDS:
        return None
    admits = tuple(tuple(bound for each in one or () for bound in _npm_bounds(*each)) for one in alternatives)
    return Wanted(text.strip() or "*", admits)


def _npm_bounds(sign: str, version: str) -> list[Bound]:
    """A version that is cut short stands for all that begin so. `-0` is the first pre-release."""
    numbers, version = _numbers(version), _WILDCARD.sub("", version)
    if not numbers:
        return [("==", version)] if version else []
    if sign == "<":
        return [(sign, version if "-" in version else f"{version}-0")]
    if len(numbers) >= 3 and sign not in ("^", "~", "~>"):
        return [(sign if sign in _AS_WRITTEN else "==", version)]
    after = _next(_fixed_by(sign, numbers))
    start, end = (">=", version), ("<", f"{after}-0")
    return {">=": [start], ">": [(">=", after)], "<=": [end]}.get(sign, [start, end])


def bracketed_versions(text: str) -> Wanted | None:
    """Those of Maven, Gradle and NuGet: `1.2`, `[1.2]`, `[1.2,2)`, and `1.+` or `1.*`."""
    if prefix := _PREFIX.fullmatch(text):
        numbers = _numbers(prefix[1] or "")
        bounds = ((">=", prefix[1].rstrip(".")), ("<", f"{_next(numbers)}-alpha")) if numbers else ()
        return Wanted(text, (bounds,))
    if _PLAIN.fullmatch(text) and not text.endswith("+"):
        return Wanted(text)
    intervals = _INTERVAL.findall(text)
    if not intervals or len(intervals) > _MOST_BOUNDS or _INTERVAL.sub("", text):
        return None
    admits = []
    for opening, low, comma, high, closing in intervals:
        ends = [(">=" if opening == "[" else ">", low), ("<=" if closing == "]" else "<", high)]
        admits.append(tuple(end for end in ends if end[1]) if comma else (("==", low),))
    is_exact = len(intervals) == 1 and not intervals[0][2]
    return Wanted(intervals[0][1]) if is_exact else Wanted(text, tuple(admits))


def _comparisons(text: str) -> list[tuple[str, str]] | None:
    found = _COMPARISON.findall(text)
    return None if _COMPARISON.sub("", text).strip() or len(found) > _MOST_BOUNDS else found


def _numbers(version: str) -> list[int]:
    leading = _NUMBERS.match(version)
    return [int(number) for number in leading[0].split(".")] if leading else []


def _fixed_by(sign: str, numbers: list[int]) -> list[int]:
    """The leading numbers that may not change."""
    if sign == "^":
        return numbers[: next((index + 1 for index, number in enumerate(numbers) if number), len(numbers))]
    return numbers[:2] if sign.startswith("~") else numbers


def _next(numbers: list[int]) -> str:
    return ".".join(map(str, [*numbers[:-1], numbers[-1] + 1]))
