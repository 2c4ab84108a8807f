"""What a finding is, apart from where it stands and how it is laid out."""

import hashlib
import re

from msgspec import Struct

from probata.catalog.rule import Rule
from probata.core.claims import Ruling, Trace
from probata.core.report import Severity, Status
from probata.core.target import Target
from probata.decide.severity import severity_of

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|#.*")
_STRING_OR_NAME = re.compile(rf"({_STRING})|[^\W\d]\w*")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_LAYOUT = re.compile(r"""[\s\\'"(),]""")


class Route(Struct, frozen=True, order=True, array_like=True):
    """One way in which a finding comes about: a flow, an aspect of a matched claim, or that claim itself."""

    entry: str
    """The path and function at which a flow enters. Empty for a matched claim."""
    source: str
    severity: Severity
    confirmed: bool

    def outweighs(self, other: "Route") -> bool:
        return (self.severity.rank, self.confirmed) > (other.severity.rank, other.confirmed)


class Identity(Struct, frozen=True, order=True):
    path: str
    """From the repository's root."""
    function: str
    rule: str
    fingerprint: str
    code: str
    """A digest of its code, without what a formatter may change."""
    shape: str
    """The same, and without its names."""
    routes: tuple[Route, ...]


def skeleton(code: str) -> str:
    return _LAYOUT.sub("", _STRING_OR_COMMENT.sub(r"\1", code))


def shape(code: str) -> str:
    bare = _STRING_OR_COMMENT.sub(r"\1", code)
    return skeleton(
        _STRING_OR_NAME.sub(lambda word: _PLACEHOLDER.sub("{}", word[1]) if word[1] else "_", bare)
    )


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def routes_of(ruling: Ruling, rule: Rule, target: Target) -> list[Route]:
    """For a traced claim, one for each flow that stands, in their order."""
    claim = ruling.claim
    if claim.traces:
        return [
            Route(*_names(trace, target), severity_of(rule, claim, status, trace), status is Status.CONFIRMED)
            for trace, status in zip(ruling.traces, ruling.statuses, strict=False)
        ]
    severity = severity_of(rule, claim, ruling.status, None)
    return [
        Route("", aspect, severity, ruling.status is Status.CONFIRMED) for aspect in claim.aspects or ("",)
    ]


def heaviest(routes: list[Route]) -> tuple[Route, ...]:
    """One for each entry and source."""
    kept: dict[tuple[str, str], Route] = {}
    for route in routes:
        if route.outweighs(kept.setdefault((route.entry, route.source), route)):
            kept[route.entry, route.source] = route
    return tuple(sorted(kept.values()))


def entry_name(path: str, function: str, target: Target) -> str:
    return f"{target.in_repository(path)}:{function}"


def _names(trace: Trace, target: Target) -> tuple[str, str]:
    path, _, function = trace.entry.rpartition(":")
    # A parameter's name starts with that of its function, which would make every rename a new source.
    _, bracket, parameter = trace.source.rpartition("(")
    return entry_name(path, function, target), bracket + parameter
