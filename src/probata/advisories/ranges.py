"""Whether every version that a range admits has a vulnerability, with no list of a package's versions."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.versions import UNREADABLE, Range, position
from probata.advisories.vulnerabilities import Vulnerability

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Exposure(NamedTuple):
    version: str
    """Where a fix has to start from."""
    vulnerabilities: list[Vulnerability]


def exposure_of(ecosystem: Ecosystem, admits: Range, known: Sequence[Vulnerability]) -> Exposure | None:
    """That of the latest versions in the range, which an installer takes. None if any version is clear.

    The answer changes only at a version that the range or an advisory names. So it is enough to try each
    of those, and a point just after each.
    """
    own = {version for bounds in admits for _, version in bounds}
    if any(position(ecosystem, version) == UNREADABLE for version in own):
        return None
    named = {version for each in known for advisory in each.advisories for version in advisory.bounds()}
    places = sorted((position(ecosystem, version), version) for version in {"0", *own, *named})
    latest = None
    for at, version in places:
        for just_after in (False, True) if at >= position(ecosystem, "0") or version in own else ():
            if any(
                all(_COMPARE[sign]((at, just_after), (position(ecosystem, to), False)) for sign, to in bounds)
                for bounds in admits
            ):
                present = [each for each in known if each.affects(version, just_after=just_after)]
                if not present:
                    return None
                latest = Exposure(version, present)
    return latest
