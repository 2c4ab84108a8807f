"""Gathers the claims and the skips of every infrastructure check."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from probata.core import lazy
from probata.core.claims import Claim, Found
from probata.core.errors import UnparsableError
from probata.core.marks import Mark, MarkKind
from probata.core.messages import Message, say
from probata.core.report import Evidence, Severity, Skip, SkipKind

_TEST_PATH = lazy.pattern(
    r"(?:^|/)(?:tests?|e2e|test[-_]?data|fixtures?|__tests__|__fixtures__|[^/]*[-_](?:tests?|e2e))/"
    r"|[._-](?:tests?|e2e)(?:\.ya?ml)?$"
)
_EXPLICIT = say("The setting is explicit, and nothing in the file overrides it.")


class Span(Protocol):
    @property
    def key_line(self) -> int: ...
    @property
    def end_line(self) -> int: ...


class Caveat(Struct, frozen=True):
    """What speaks against a claim: a line that defeats it, or something unseen that it rests on."""

    defence: Mark | None = None
    precondition: Message | None = None

    def __or__(self, other: "Caveat") -> "Caveat":
        return Caveat(self.defence or other.defence, self.precondition or other.precondition)


NO_CAVEAT = Caveat()


def defended(path: str, line: int, note: Message) -> Caveat:
    return Caveat(defence=Mark(MarkKind.SAFE, path, line, note))


def provided(precondition: Message) -> Caveat:
    return Caveat(precondition=precondition)


def place_of(claim: Claim) -> tuple[object, ...]:
    return claim.rule, claim.path, claim.line, claim.function, claim.identity


def weakness_of(claim: Claim) -> tuple[bool, ...]:
    """Sorts the claims of one place, the strongest first."""
    return bool(claim.defence), claim.in_test, bool(claim.precondition)


class Ledger:
    def __init__(self) -> None:
        self._claims: dict[tuple[object, ...], Claim] = {}
        self._skipped: dict[str, Skip] = {}

    def add(self, claim: Claim) -> None:
        """A loop or an alias may repeat a claim on one line. The strongest stands for them all."""
        key = place_of(claim)
        known = self._claims.setdefault(key, claim)
        aspects = tuple(sorted({*known.aspects, *claim.aspects}))
        strongest = min(known, claim, key=weakness_of)
        self._claims[key] = replace(strongest, aspects=aspects)

    def take(self, found: Found) -> None:
        for claim in found.claims:
            self.add(claim)
        for skip in found.skipped:
            self._skipped.setdefault(skip.path, skip)

    def unparsable(self, path: str, error: UnparsableError) -> None:
        self._skipped.setdefault(path, Skip(path, error.message, SkipKind.SYNTAX_ERROR))

    def unrendered(self, path: str) -> None:
        self.unread(path, say("a template that cannot be read in full until it is rendered"))

    def unread(self, path: str, reason: Message) -> None:
        """Not a syntax error, which would block a change to a sound file."""
        self._skipped.setdefault(path, Skip(path, reason, SkipKind.EXCLUDED))

    def found(self) -> Found:
        return Found(tuple(self._claims.values()), tuple(self._skipped.values()))


class Part(Struct, frozen=True):
    """A named part of a file, such as a container, a job or a resource. Fingerprints rest on the name."""

    ledger: Ledger
    path: str
    name: str | None = None
    caveat: Caveat = NO_CAVEAT
    """It holds for every claim made here."""

    def inside(self, name: str, caveat: Caveat = NO_CAVEAT) -> "Part":
        return replace(self, name=f"{self.name}/{name}" if self.name else name, caveat=self.caveat | caveat)

    def under(self, caveat: Caveat) -> "Part":
        return replace(self, caveat=self.caveat | caveat)

    def claim(
        self,
        rule: str,
        at: Span,
        about: str = "",
        *,
        tried: Message = _EXPLICIT,
        detail: Message | None = None,
        caveat: Caveat = NO_CAVEAT,
        severity: Severity | None = None,
        aspects: Iterable[str] = (),
    ) -> None:
        """`about` tells apart the claims of one rule in this scope."""
        caveat |= self.caveat
        self.ledger.add(
            Claim(
                rule=rule,
                evidence=Evidence.MATCHED,
                path=self.path,
                line=at.key_line,
                end_line=max(at.key_line, at.end_line),
                function=self.name,
                defence=caveat.defence,
                precondition=caveat.precondition,
                in_test=_is_test(self.path, rule),
                tried=tried,
                severity=severity,
                detail=detail,
                identity=about or rule,
                aspects=tuple(aspects),
            )
        )


class Lines(Struct, frozen=True):
    key_line: int
    end_line: int = 0


def _is_test(path: str, rule: str) -> bool:
    """A workflow or an action that runs tests holds the repository's real token, whatever it is named."""
    if rule.startswith("workflow-"):
        path = path.partition(".github/")[0].rpartition("/")[0] + "/"
    return is_test_path(path)


def is_test_path(path: str) -> bool:
    return _TEST_PATH.search(path) is not None
