"""Finds installed packages that have advisories."""

from collections.abc import Iterator, Sequence

from probata.checks.dependencies.listing import Pin
from probata.checks.dependencies.manifests import Manifest, copied_libraries, manifests_in
from probata.checks.subject import Subject
from probata.core.claims import Found
from probata.core.report import Skip, SkipKind
from probata.core.target import Target


def find(subject: Subject) -> Found:
    target = subject.target
    manifests = manifests_in(target.documents) + copied_libraries(target.files)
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
    """A version that another file sets stands there, once for all that use it, if it was asked for."""
    ecosystems = {manifest.ecosystem for manifest in asked}
    for manifest in manifests:
        is_asked = target.asks_for(manifest.path)
        if is_asked or (manifest.inherits and manifest.ecosystem in ecosystems):
            for pin in manifest.listing.entries:
                placed = pin.where_set(target.asks_for)
                if is_asked or placed is not pin:
                    yield manifest, placed
