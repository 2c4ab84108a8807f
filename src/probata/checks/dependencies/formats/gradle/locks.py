"""`gradle.lockfile`, and the older lock file for each configuration."""

import posixpath
import re

from probata.checks.dependencies.listing import Document, Listing, Pin, Use
from probata.core import lazy
from probata.core.messages import say

_ENTRY = lazy.pattern(r"([\w.-]+:[\w.-]+):([^\s:=]+)\s*(?:=(.*))?")
# A build may invent any other configuration, and ship what is in it.
_FOR_THE_BUILD = lazy.pattern(
    r"^test|Test(?![a-z])|^classpath$|[aA]nnotationProcessor|^(kapt|ksp|lint|jacoco|checkstyle|pmd|spotbugs|detekt"
    r"|errorprone|developmentOnly|kotlinCompiler|kotlinBuildTools)"
)


def use_in(configuration: str) -> Use:
    return Use.of(development=bool(_FOR_THE_BUILD.search(configuration)))


def read(document: Document) -> Listing:
    pins, problem = [], None
    stem = posixpath.basename(document.path).removesuffix(".lockfile")
    for number, line in enumerate(map(str.strip, document.text.split("\n")), 1):
        if entry := _ENTRY.fullmatch(line):
            configurations = (entry[3] or stem.removeprefix("buildscript-")).split(",")
            use = min(use_in(each.strip()) for each in configurations)
            pins.append(Pin(entry[1], entry[2], document.path, number, number, use))
        elif not re.match(r"$|#|empty\s*=", line):
            problem = problem or say("line {line} is not in the format of this file", line=number)
    return Listing(pins, problem=problem)
