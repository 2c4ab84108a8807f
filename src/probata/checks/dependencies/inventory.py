"""Lists every package that a project pins, as a bill of materials in CycloneDX."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple
from urllib.parse import quote

from probata.advisories.ecosystems import Ecosystem
from probata.checks.dependencies.listing import Pin, Use
from probata.checks.dependencies.manifests import copied_libraries, format_of, manifests_in, unlocked
from probata.checks.dependencies.packages import packages_of
from probata.core.report import SkipKind
from probata.core.target import Target

_TYPES = {
    Ecosystem.PYPI: "pypi",
    Ecosystem.NPM: "npm",
    Ecosystem.GO: "golang",
    Ecosystem.MAVEN: "maven",
    Ecosystem.PACKAGIST: "composer",
    Ecosystem.CRATES: "cargo",
    Ecosystem.RUBYGEMS: "gem",
    Ecosystem.NUGET: "nuget",
}
_SCOPES = {
    Use.RUNTIME: "required",
    Use.PROFILE: "optional",
    Use.NAMESAKE: "required",
    Use.CHECKSUM: "optional",
    Use.DEVELOPMENT: "excluded",
}


class Inventory(NamedTuple):
    document: dict[str, object]
    omissions: list[str]
    """A sentence on each file whose packages are not all in it."""


def inventory_of(target: Target) -> Inventory:
    manifests = manifests_in(target.documents) + copied_libraries(target.files)
    asked = [one for one in manifests if target.asks_for(one.path)]
    pins: dict[str, list[Pin]] = {}
    for package in packages_of(
        [(one, pin) for one in asked for pin in one.listing.pins], manifests, lambda *_: True
    ):
        for pin in (one for one in package.pins if one.use is not Use.CONSTRAINT):
            pins.setdefault(_address(package.ecosystem, pin), []).append(pin)
    omissions = [f"{target.shown(one.path)}: {one.listing.problem}" for one in asked if one.listing.problem]
    omissions += (
        f"{target.shown(path)}: it leaves versions open, and no lock file pins them"
        for path in unlocked(manifests, target.asks_for)
    )
    omissions += (
        f"{target.shown(skip.path)}: {skip.reason}"
        for skip in target.skipped
        if skip.kind in (SkipKind.BINARY, SkipKind.OVERSIZED) and format_of(skip.path, "")
    )
    tool = {"type": "application", "name": "Probata", "version": version("probata")}
    document: dict[str, object] = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {
            "tools": {"components": [tool]},
            "component": {"type": "application", "name": target.name},
        },
        "components": [_component(address, own, target) for address, own in sorted(pins.items())],
        "compositions": [{"aggregate": "incomplete" if omissions else "unknown"}],
    }
    return Inventory(document, omissions)


def _address(ecosystem: Ecosystem, pin: Pin) -> str:
    """Its package URL."""
    if pin.conda_name:
        return f"pkg:conda/{quote(pin.conda_name)}@{quote(pin.version, safe='')}"
    name = pin.name if ecosystem in (Ecosystem.CRATES, Ecosystem.NUGET) else ecosystem.canonical(pin.name)
    number = f"v{pin.version.removeprefix('v')}" if ecosystem is Ecosystem.GO else pin.version
    return f"pkg:{_TYPES[ecosystem]}/{quote(name.replace(':', '/'))}@{quote(number, safe='')}"


def _component(address: str, pins: Sequence[Pin], target: Target) -> dict[str, object]:
    group, _, name = (pins[0].conda_name or pins[0].name).rpartition(":")
    places = sorted({(target.shown(one.path), one.line) for one in pins})
    return {
        "type": "library",
        "bom-ref": address,
        **({"group": group} if group else {}),
        "name": name,
        "version": pins[0].version,
        "purl": address,
        "scope": _SCOPES[min(one.use for one in pins)],
        "evidence": {"occurrences": [{"location": path, "line": line} for path, line in places]},
    }
