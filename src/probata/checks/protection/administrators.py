"""Tells a test that only administrators pass from one that merely speaks of them."""

from probata.catalog.access_words import access_words
from probata.checks.protection.identity import Identities
from probata.checks.protection.syntax import constants_in, implied, told
from probata.checks.reading.words import name_of
from probata.core import ir
from probata.core.protection import Strength
from probata.core.traversal import walk
from probata.program.entities import FunctionInfo

_HOPS = 2
_NO = (ir.Const(False), ir.Const(None))


def admits_them_alone(
    identities: Identities, function: FunctionInfo, test: ir.Expr, *, holds: bool, hops: int = _HOPS
) -> bool:
    """Whether only an administrator can make the test's result `holds`."""
    body = identities.reader.body(function)
    for part, truth in implied(test, holds=holds):
        if (value := body.resolved(part)) is not part:
            if hops and admits_them_alone(identities, function, value, holds=truth, hops=hops - 1):
                return True
        elif truth and _says_so(identities, function, part, hops):
            return True
    return False


def says_yes_to_them_alone(identities: Identities, helper: FunctionInfo, hops: int = _HOPS) -> bool:
    results = [one.value for one in identities.reader.body(helper).returns if one.value not in _NO]
    return bool(results) and all(
        admits_them_alone(identities, helper, one, holds=True, hops=hops) for one in results
    )


def _says_so(identities: Identities, function: FunctionInfo, part: ir.Expr, hops: int) -> bool:
    is_theirs = access_words().administrator.end
    if identities.declared_guard(function, part) is Strength.ADMINISTRATOR:
        return True
    if not isinstance(part, ir.Name) and is_theirs(name_of(part)):
        return True
    if any(map(is_theirs, constants_in(part))):
        lists = [constants_in(one) for one in walk(part) if isinstance(one, ir.Container)]
        return all(map(is_theirs, (role for roles in (*lists, told(part)) for role in roles)))
    helper = identities.reader.meaning(function, part)
    return (
        isinstance(helper, FunctionInfo) and hops > 0 and says_yes_to_them_alone(identities, helper, hops - 1)
    )
