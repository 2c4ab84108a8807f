"""Spells an import as the dotted name that the IR wants.

`socket.io` is `socket:io`, since a dot would start a member. A leading dot asks for a module's default
export; outside the project it says nothing, so that both ways to import a package name the same thing.
"""

from typing import NamedTuple

WHOLE = "<exports>"
"""The variable that holds what a module assigns to `module.exports`."""
DEFAULT = "default"


class Wanted(NamedTuple):
    specifier: str
    members: tuple[str, ...]
    is_default: bool


def dotted(specifier: str, member: str | None = None) -> str:
    module = specifier.removeprefix("node:").replace(".", ":")
    return module if member is None else f".{module}" if member == DEFAULT else f"{module}.{member}"


def wanted(name: str) -> Wanted:
    module, *members = name.removeprefix(".").split(".")
    return Wanted(module.replace(":", "."), tuple(members), name.startswith("."))


def package_of(specifier: str) -> str:
    """`mysql2`, of `mysql2/promise`."""
    return "/".join(specifier.split("/")[: 1 + specifier.startswith("@")])
