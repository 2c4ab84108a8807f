"""Which versions a change brings in."""

from collections.abc import Collection, Iterator

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.listing import Pin
from probata.checks.dependencies.manifests import Manifest, manifests_in
from probata.core.target import Comparison, Target

_Release = tuple[Ecosystem, str, str]


def with_new_pins(comparison: Comparison) -> set[str]:
    """The files that pin a release, or set its version, which the base did not pin.

    A project's own modules name one another's version, and a bump of that installs nothing.
    """
    changed = frozenset(comparison.change.paths)
    known = {release for release, _ in _pins(comparison.base, changed)}
    fresh = [(release, pin) for release, pin in _pins(comparison.head, changed) if release not in known]
    own = {
        _release(manifest, *project)
        for manifest in (manifests_in(comparison.head.documents) if fresh else ())
        if not manifest.format.is_lock and (project := manifest.listing.project)
    }
    pins = [pin for release, pin in fresh if release not in own]
    return {pin.path for pin in pins} | {pin.inherited_from[0] for pin in pins if pin.inherited_from}


def _pins(side: Target, changed: Collection[str]) -> Iterator[tuple[_Release, Pin]]:
    for manifest in manifests_in(side.documents):
        # A parent may set a version that only its modules use.
        if manifest.path in changed or manifest.inherits:
            yield from ((_release(manifest, pin.name, pin.version), pin) for pin in manifest.listing.pins)


def _release(manifest: Manifest, name: str, version: str) -> _Release:
    return manifest.ecosystem, manifest.ecosystem.canonical(name), version
