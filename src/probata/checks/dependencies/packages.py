"""Gathers the pins of one package in one project, so that a manifest and its lock give one finding."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.development import development_only
from probata.checks.dependencies.listing import Pin, Use
from probata.checks.dependencies.manifests import Manifest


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
    named = [(file, pin, file.ecosystem.canonical(pin.name)) for file, pin in pinned]
    named = [(file, pin, name) for file, pin, name in named if is_wanted(file.ecosystem, name)]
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
            *key, tuple(sorted(pins, key=lambda pin: (pin.use, pin.path not in locks, pin.path, pin.line)))
        )
        for key, pins in sorted(groups.items())
    ]


def _project(ecosystem: Ecosystem, name: str, pin: Pin, locked: Container[tuple[str, ...]]) -> str:
    """The pin's own folder, unless a lock above it, as a workspace has, holds the same version."""
    own = folder = posixpath.dirname(pin.path)
    while (ecosystem, name, pin.version, folder) not in locked:
        if not folder:
            return own
        folder = posixpath.dirname(folder)
    return folder
