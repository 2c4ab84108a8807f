"""Checks that the base install needs no compiler. Arguments are further requirements to try with it."""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

PYTHONS = ("3.11", "3.15")


class Platform(NamedTuple):
    name: str
    system: str
    machine: str
    tags: tuple[str, ...]
    known_gaps: tuple[str, ...] = ()
    """Packages that publish no wheel for it in any release that we can use."""


def glibc(machine: str) -> tuple[str, ...]:
    return (f"manylinux2014_{machine}", *(f"manylinux_2_{minor}_{machine}" for minor in range(17, 29)))


PARSERS = (
    "tree-sitter",
    *(f"tree-sitter-{name}" for name in ("hcl", "java", "ruby", "solidity", "typescript")),
)
PLATFORMS = (
    Platform("glibc", "linux", "x86_64", glibc("x86_64")),
    Platform("glibc", "linux", "aarch64", glibc("aarch64")),
    Platform("musl", "linux", "x86_64", ("musllinux_1_2_x86_64", "musllinux_1_1_x86_64")),
    Platform("musl", "linux", "aarch64", ("musllinux_1_2_aarch64", "musllinux_1_1_aarch64"), PARSERS),
    Platform("macOS 14", "darwin", "x86_64", ("macosx_14_0_x86_64",)),
    Platform("macOS 14", "darwin", "arm64", ("macosx_14_0_arm64",)),
    Platform("Windows", "win32", "AMD64", ("win_amd64",)),
)


def pip(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pip", *arguments, "--quiet"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def required_on(platform: Platform) -> Iterator[str]:
    """pip judges markers by the machine that it runs on, whatever `--platform` says."""
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    facts = {"sys_platform": platform.system, "platform_machine": platform.machine}
    for one in map(Requirement, (*project["project"]["dependencies"], *sys.argv[1:])):
        if one.marker is None or one.marker.evaluate(facts):
            yield f"{one.name}{one.specifier}"


@cache
def resolved(*requirements: str) -> dict[str, str]:
    """The versions that a user gets. `--only-binary` alone would hide a gap, by taking an older release."""
    done = pip("install", "--dry-run", "--ignore-installed", "--report=-", *requirements)
    if done.returncode:
        sys.exit(done.stderr)
    packages = (one["metadata"] for one in json.loads(done.stdout)["install"])
    return {one["name"]: f"{one['name']}=={one['version']}" for one in packages}


def without_wheels(platform: Platform, python: str, folder: str) -> Iterator[str]:
    pins = dict(resolved(*required_on(platform)))
    options = ["--only-binary=:all:", "--no-deps", f"--python-version={python}", f"--dest={folder}"]
    options += [f"--platform={tag}" for tag in platform.tags]
    while (done := pip("download", *options, *pins.values())).returncode:
        if not (missing := re.search(r"No matching distribution found for (\S+)==", done.stderr)):
            sys.exit(done.stderr)
        del pins[missing[1]]
        yield missing[1]


def main() -> bool:
    has_new_gap = False
    with tempfile.TemporaryDirectory() as folder:
        for platform in PLATFORMS:
            for python in PYTHONS:
                gaps = list(without_wheels(platform, python, folder))
                has_new_gap |= not set(gaps) <= set(platform.known_gaps)
                said = f"no wheel of {', '.join(gaps)}" if gaps else "all wheels"
                print(f"{platform.name}, {platform.machine}, Python {python}: {said}", flush=True)
    return has_new_gap


if __name__ == "__main__":
    sys.exit(main())
