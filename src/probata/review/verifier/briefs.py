"""The whitelist: all that the verifier learns of a claim."""

from typing import NamedTuple

from probata.catalog.rule import Rule
from probata.core import cwe
from probata.core.claims import Ruling, Trace
from probata.core.report import Evidence


class Place(NamedTuple):
    path: str
    line: int


class Brief(NamedTuple):
    """It has no room for a severity, and none of its text is a model's."""

    path: str
    line: int
    end_line: int
    weakness: str
    hypothesis: str
    flows: tuple[tuple[Place, ...], ...]
    """Each way to the place, from its input on. A claim with no flow has one that is only the place."""


def brief_on(ruling: Ruling, rule: Rule, policy: str | None) -> Brief:
    """`policy` is the one that a reasoned claim says is broken."""
    claim = ruling.claim
    place = Place(claim.path, claim.line)
    if claim.evidence is Evidence.REASONED:
        hypothesis = f"The code there breaks this rule: {policy}"
        flows = [tuple(Place(step.path, step.line) for step in claim.via) or (place,)]
    else:
        hypothesis = " ".join(str(part) for part in (claim.detail, rule.why) if part)
        flows = [_places(trace) for trace in ruling.traces] or [(place,)]
    weakness = f"{rule.title} (CWE-{rule.cwe}, {cwe.name(rule.cwe)})".replace(f", CWE-{rule.cwe}", "")
    return Brief(claim.path, claim.line, claim.end_line, weakness, hypothesis, tuple(dict.fromkeys(flows)))


def _places(trace: Trace) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(Place(step.path, step.line) for step in trace.steps))
