"""The ecosystems whose packages are looked up, and when two names mean one package."""

import re
from enum import StrEnum


class Ecosystem(StrEnum):
    """Spelled as OSV spells them."""

    PYPI = "PyPI"
    NPM = "npm"
    GO = "Go"
    MAVEN = "Maven"
    PACKAGIST = "Packagist"
    CRATES = "crates.io"
    RUBYGEMS = "RubyGems"
    NUGET = "NuGet"

    def canonical(self, name: str) -> str:
        match self:
            case Ecosystem.PYPI:
                return re.sub(r"[-_.]+", "-", name).lower()
            case Ecosystem.CRATES:
                return name.replace("_", "-").lower()
            case Ecosystem.PACKAGIST | Ecosystem.NUGET:
                return name.lower()
        return name
