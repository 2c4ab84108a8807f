"""Gathers the pins of one package in one project, so that a manifest and its lock give one finding."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.development import development_only
from probata.checks.dependencies.listing import Pin, Use
from probata.checks.dependencies.manifests import Manifest, lies_in


class Package(Struct, frozen=True):
    ecosystem: Ecosystem
    name: str
    """Canonical."""
    folder: str
    pins: tuple[Pin, ...]
    """The most exposed first, and then those of lock files."""


def packages_of(
    pinned: Sequence[tuple[Manifest, Pin]],
    manifests: Sequence[Manifest],
    is_wanted: Callable[[Ecosystem, str], bool],
) -> list[Package]:
    is_settled = _Settled(manifests)
    named = [(file, pin, file.ecosystem.canonical(pin.name)) for file, pin in pinned]
    named = [(file, pin, name) for file, pin, name in named if is_wanted(file.ecosystem, name)]
    named = [(file, pin, name) for file, pin, name in named if not (pin.admits and is_settled(file, name))]
    locks = {file.path: file for file, _, _ in named if file.format.is_lock}
    development = {path: development_only(lock, manifests) for path, lock in locks.items()}
    locked = {
        (file.ecosystem, name, pin.version, file.folder) for file, pin, name in named if file.path in locks
    }

    groups: dict[tuple[Ecosystem, str, str], list[Pin]] = defaultdict(list)
    for file, pin, name in named:
        if name in development.get(file.path, ()):
            pin = replace(pin, use=Use.DEVELOPMENT)
        groups[file.ecosystem, name, _project(file.ecosystem, name, pin, locked)].append(pin)
    return [
        Package(
            *key,
            tuple(
                sorted(
                    pins,
                    key=lambda pin: (pin.use, bool(pin.admits), pin.path not in locks, pin.path, pin.line),
                )
            ),
        )
        for key, pins in sorted(groups.items())
    ]


class _Settled:
    """Whether the tree says what a range installs: a pin of the package, or a project of its own."""

    def __init__(self, manifests: Sequence[Manifest]) -> None:
        self._manifests = manifests
        self._pinned: dict[str, set[str]] = {}

    def __call__(self, asker: Manifest, name: str) -> bool:
        canonical = asker.ecosystem.canonical
        for file in (each for each in self._manifests if each.ecosystem is asker.ecosystem):
            if not file.format.is_lock and (own := file.listing.project) and canonical(own[0]) == name:
                return True
            is_compiled = file.format.module == "requirements" and file.folder == asker.folder
            if is_compiled or (file.format.is_lock and lies_in(asker.path, file.folder)):
                if file.path not in self._pinned:
                    self._pinned[file.path] = {canonical(pin.name) for pin in file.listing.pins}
                if name in self._pinned[file.path]:
                    return True
        return False


def _project(ecosystem: Ecosystem, name: str, pin: Pin, locked: Container[tuple[str, ...]]) -> str:
    """The pin's own folder, unless a lock above it, as a workspace has, holds the same version."""
    own = folder = posixpath.dirname(pin.path)
    while (ecosystem, name, pin.version, folder) not in locked:
        if not folder:
            return own
        folder = posixpath.dirname(folder)
    return folder
