"""Looks up what the manifests pin, and accounts for what could not be looked up."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.index import Edition
from probata.advisories.lookup import Answer, look_up
from probata.advisories.versions import UNREADABLE, position
from probata.checks.dependencies.claims import claim_on
from probata.checks.dependencies.imports import Imports
from probata.checks.dependencies.listing import Pin
from probata.checks.dependencies.manifests import Manifest
from probata.checks.dependencies.packages import packages_of
from probata.checks.dependencies.reach import Reachability
from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.messages import Message, say
from probata.core.report import Skip, SkipKind


def audit(pinned: Sequence[tuple[Manifest, Pin]], manifests: Sequence[Manifest], subject: Subject) -> Found:
    names: dict[Ecosystem, set[str]] = defaultdict(set)
    for manifest, pin in pinned:
        names[manifest.ecosystem].add(manifest.ecosystem.canonical(pin.name))
    answers = look_up(names, subject.settings.osv)

    imports, reachability = Imports(subject), Reachability(subject)
    packages = packages_of(
        pinned, manifests, lambda ecosystem, name: name in answers[ecosystem].vulnerabilities
    )
    claims = (
        claim_on(
            each, answers[each.ecosystem].vulnerabilities[each.name], imports, reachability, subject.target
        )
        for each in packages
    )
    return Found(
        claims=tuple(filter(None, claims)),
        skipped=tuple(sorted(set(_gaps(pinned, answers)))),
        sources=tuple(
            _source(ecosystem, answer.edition)
            for ecosystem, answer in sorted(answers.items())
            if answer.edition
        ),
    )


def _source(ecosystem: Ecosystem, edition: Edition) -> Message:
    day, days = edition.day, edition.age()
    if days == 1:
        return say("OSV advisories for {ecosystem}, dated {day}, 1 day old", ecosystem=ecosystem, day=day)
    return say(
        "OSV advisories for {ecosystem}, dated {day}, {days} days old",
        ecosystem=ecosystem,
        day=day,
        days=days,
    )


def _gaps(pinned: Sequence[tuple[Manifest, Pin]], answers: Mapping[Ecosystem, Answer]) -> Iterator[Skip]:
    """Ranges are left to the report's coverage, which names each file that leaves versions open."""
    for manifest, pin in (each for each in pinned if not each[1].admits):
        ecosystem, answer = manifest.ecosystem, answers[manifest.ecosystem]
        if answer.gap:
            yield Skip(pin.path, answer.gap, SkipKind.NOT_LOOKED_UP)
        elif (
            ecosystem.canonical(pin.name) in answer.vulnerabilities
            and position(ecosystem, pin.version) == UNREADABLE
        ):
            reason = say(
                "{name} has advisories, but {version} cannot be compared with their versions",
                name=pin.name,
                version=pin.version,
            )
            yield Skip(pin.path, reason, SkipKind.NOT_LOOKED_UP)
