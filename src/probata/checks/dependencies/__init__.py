"""Finds installed packages that have advisories."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.listing import Pin
from probata.checks.dependencies.manifests import Manifest, manifests_in
from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.report import Skip, SkipKind
from probata.core.target import Target


def find(subject: Subject) -> Found:
    target = subject.target
    manifests = manifests_in(target.documents)
    asked = [manifest for manifest in manifests if target.asks_for(manifest.path)]
    problems = tuple(
        Skip(manifest.path, manifest.listing.problem, SkipKind.SYNTAX_ERROR)
        for manifest in asked
        if manifest.listing.problem
    )
    pinned = list(_asked_pins(manifests, asked, target))
    if not pinned and subject.settings.osv is None:
        return Found(skipped=problems)

    from probata.checks.dependencies.audit import audit

    return Found(skipped=problems) + audit(pinned, manifests, subject)


def _asked_pins(
    manifests: Sequence[Manifest], asked: Sequence[Manifest], target: Target
) -> Iterator[tuple[Manifest, Pin]]:
    """A version that a Maven parent sets stands there, once for all its modules, if it was asked for."""
    has_pom = any(manifest.ecosystem is Ecosystem.MAVEN for manifest in asked)
    for manifest in manifests:
        is_asked = target.asks_for(manifest.path)
        if is_asked or (has_pom and manifest.ecosystem is Ecosystem.MAVEN):
            for pin in manifest.listing.pins:
                if pin.inherited_from and target.asks_for(pin.inherited_from[0]):
                    path, line = pin.inherited_from
                    yield manifest, replace(pin, path=path, line=line, end_line=line)
                elif is_asked:
                    yield manifest, pin
