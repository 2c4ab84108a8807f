"""Finds the loops that replace every item of an array, after which none of the old items is left."""

import re

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.php.literals import text_of
from probata.languages.php.operators import called
from probata.languages.trees import text

_COUNTING = lazy.pattern(
    r"\$(?P<index>\w+)=0;\$(?P=index)<(?:count|sizeof)\(\$(?P<array>\w+)\);"
    r"(?:\+\+\$(?P=index)|\$(?P=index)(?:\+\+|\+=(?P<step>[12])))"
)
_GROUP = lazy.pattern(r"\\.|\[(?:\\.|[^\]])*\]|(\((?!\?[:=!a-z]|\?<[=!]))")


def kept_delimiter(value: ir.Expr) -> ir.Expr | None:
    """The pattern of a `preg_split` whose result holds pieces and delimiters in turn."""
    if not isinstance(value, ir.Call) or called(value) != "preg_split" or len(value.arguments) != 4:
        return None
    pattern, flags = value.arguments[0].value, value.arguments[3].value
    keeps = isinstance(flags, ir.Name) and flags.name.lstrip("\\") == "PREG_SPLIT_DELIM_CAPTURE"
    groups = [found for found in _GROUP.findall(text_of(pattern) or "") if found]
    return pattern if keeps and len(groups) == 1 else None


def counted(heads: list[Node | None]) -> tuple[str, str, bool] | None:
    """The array that a `for` goes through, its index, and whether it takes only every other item."""
    found = _COUNTING.fullmatch(re.sub(r"\s", "", ";".join(map(text, heads))))
    return (found["array"], found["index"], found["step"] == "2") if found else None


def replacement(body: ir.Block, array: str, index: str) -> ir.Expr | None:
    """The new item, if all that the body does is to put it in the old one's place."""
    only = body[0] if len(body) == 1 else None
    if isinstance(only, ir.If):
        chosen = replacement(only.otherwise, array, index)
        for arm in reversed(only.arms):
            new = replacement(arm.body, array, index)
            chosen = new and chosen and ir.Choice(arm.test, new, chosen, arm.line)
        return chosen
    if not isinstance(only, ir.Assign):
        return None
    if not isinstance(place := only.targets[0], ir.Index):
        return None
    written = [part.name for part in (place.base, place.key) if isinstance(part, ir.Name)]
    return only.value if written == [array, index] else None
