"""What a finding is, apart from where it stands and how it is laid out."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from probata.catalog.rule import Rule
from probata.core import lazy
from probata.core.claims import Audience, Ruling, Trace
from probata.core.report import Severity, Status
from probata.core.target import Target
from probata.languages.registry import comment_signs
from probata.triage.confidence import severity_of

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_STRING_OR_HASH = lazy.pattern(rf"({_STRING})|#.*")
_STRING_OR_SLASHES = lazy.pattern(rf"({_STRING}|`[^`]*`|\\.)|//.*|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/")
_STRING_OR_NAME = lazy.pattern(rf"({_STRING})|[^\W\d]\w*")
_PLACEHOLDER = lazy.pattern(r"\{[^{}]*\}")
_LAYOUT = lazy.pattern(r"""[\s\\'"(),]""")


class Way(Struct, frozen=True, order=True, array_like=True):
    """One way in which a finding comes about: a flow, an aspect of a matched claim, or that claim itself."""

    entry: str
    """The path and function at which a flow enters. Empty for a matched claim."""
    source: str
    severity: Severity
    confirmed: bool
    audience: Audience = Audience.UNKNOWN
    texts: int = 0
    """How many different texts its input is put into, as by two queries for one helper. 0 if not known."""
    kept_by: str = ""
    """The handler that took the input, where `entry` only reads it from shared state."""

    def outweighs(self, other: "Way") -> bool:
        return (self.severity.rank, self.confirmed) > (other.severity.rank, other.confirmed)

    def is_worse_than(self, earlier: "Way") -> bool:
        has_opened = (earlier.audience, self.audience) == (Audience.SIGNED_IN, Audience.ANYONE)
        return has_opened or 0 < earlier.texts < self.texts or self.outweighs(earlier)


class Identity(Struct, frozen=True, order=True, omit_defaults=True):
    path: str
    """From the repository's root."""
    function: str
    rule: str
    fingerprint: str
    code: str
    """A digest of its code, without what a formatter may change."""
    shape: str
    """The same, and without its names."""
    routes: tuple[Way, ...]
    built: str = ""
    """A digest of the constant text that its flows bring to the sink, however that is put together."""
    hidden: int = 0
    """How many values were redacted from its code and that text before the digests were made."""


def uncommented(code: str, path: str) -> str:
    signs = comment_signs(path) or (("//", "#") if path.lower().endswith(".sol") else ("#",))
    code = _STRING_OR_SLASHES.sub(r"\1", code) if "//" in signs else code
    return _STRING_OR_HASH.sub(r"\1", code) if "#" in signs else code


def skeleton(code: str) -> str:
    return _LAYOUT.sub("", code)


def shape(code: str) -> str:
    return skeleton(
        _STRING_OR_NAME.sub(lambda word: _PLACEHOLDER.sub("{}", word[1]) if word[1] else "_", code)
    )


def built(ruling: Ruling) -> str:
    """Empty where no constant text stands beside the input."""
    texts = sorted({(trace.prefix, trace.suffix) for trace in ruling.traces if trace.prefix or trace.suffix})
    return repr(texts) if texts else ""


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def ways_of(ruling: Ruling, rule: Rule, target: Target) -> list[Way]:
    """For a traced claim, one for each flow that stands, in their order."""
    claim = ruling.claim
    if claim.traces:
        flows = list(zip(ruling.traces, ruling.statuses, _told_apart(ruling.traces, target), strict=False))
        texts = Counter(names for names, *_ in {(names, one.prefix, one.suffix) for one, _, names in flows})
        return [
            Way(
                *names,
                severity_of(rule, claim, status, trace),
                status is Status.CONFIRMED,
                trace.audience,
                texts[names],
                _names(replace(trace, entry=trace.kept_by), target)[0] if trace.kept_by else "",
            )
            for trace, status, names in flows
        ]
    severity = severity_of(rule, claim, ruling.status, None)
    return [Way("", aspect, severity, ruling.status is Status.CONFIRMED) for aspect in claim.aspects or ("",)]


def heaviest(routes: list[Way]) -> tuple[Way, ...]:
    """One for each entry and source."""
    kept: dict[tuple[str, str], Way] = {}
    for route in routes:
        if route.outweighs(kept.setdefault((route.entry, route.source), route)):
            kept[route.entry, route.source] = route
    return tuple(sorted(kept.values()))


def entry_name(path: str, function: str, target: Target) -> str:
    return f"{target.in_repository(path)}:{function}"


def _told_apart(traces: Sequence[Trace], target: Target) -> list[tuple[str, str]]:
    """Entries of one name that read one input are numbered, so that one more of them is new."""
    names = [_names(trace, target) for trace in traces]
    lines: dict[tuple[str, str], set[int]] = {}
    for name, trace in zip(names, traces, strict=True):
        lines.setdefault(name, set()).add(trace.entry_line)
    ranks = {(name, line): rank for name in lines for rank, line in enumerate(sorted(lines[name]))}
    return [
        (entry, f"{source}@{rank + 1}" if (rank := ranks[(entry, source), trace.entry_line]) else source)
        for (entry, source), trace in zip(names, traces, strict=True)
    ]


def _names(trace: Trace, target: Target) -> tuple[str, str]:
    path, _, function = trace.entry.rpartition(":")
    # A parameter's name starts with that of its function, which would make every rename a new source.
    _, bracket, parameter = trace.source.rpartition("(")
    return entry_name(path, function, target), bracket + parameter
