"""A comparison with one character, as the set of special characters for which it holds."""

import operator
from collections.abc import Callable

from probata.core.marks import SPECIAL

SIGNS: dict[str, Callable[[str, str], bool]] = {
    "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def held_by(sign: str, bound: str, *, is_left: bool) -> str:
    """`is_left` says that the variable stands before the sign."""
    test = SIGNS[sign]
    return "".join(sorted(one for one in SPECIAL if (test(one, bound) if is_left else test(bound, one))))
