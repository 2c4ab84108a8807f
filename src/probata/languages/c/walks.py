"""Recognises a loop that goes through every character of a text, as a validator's or an escaper's does."""

import re
from typing import NamedTuple

from tree_sitter import Node

from probata.core import ir, lazy
from probata.languages.c.lowering import Lowering
from probata.languages.c.names import read_name
from probata.languages.trees import compact

_NOT_THE_END = r"\)*(?:!=(?:0|L?'\\0'))?\)*"
_TO_THE_END = lazy.pattern(
    rf"\(*(?:\w+=)?(?:\*(\w+)(?:\+\+)?|(\w+)\[[a-z]\w*(?:\+\+)?\]){_NOT_THE_END}(?:&&(.*))?"
)
_COUNTED = lazy.pattern(r"\(?(\w+)(?:<|!=)(?:\(\w+\))?(?:(?:str|wcs)len\((\w+)\)|[a-z]\w*)\)?")


class Walk(NamedTuple):
    written: str
    subject: ir.Expr


def text_walked_by(lowering: Lowering, loop: Node) -> Walk | None:
    test, name = compact(loop.child_by_field_name("condition")), None
    if (found := _TO_THE_END.fullmatch(test)) and not (found[3] and re.search(r"[*\[]", found[3])):
        name = found[1] or found[2]
    elif (found := _COUNTED.fullmatch(test)) and compact(loop.child_by_field_name("initializer")).rstrip(
        ";"
    ).endswith("=0"):
        indexed = re.findall(
            rf"(?<![\w.>])(\w+)\[{found[1]}\](?!=[^=])", compact(loop.child_by_field_name("body"))
        )
        name = found[2] or (indexed[0] if len(set(indexed)) == 1 else None)
    variable = lowering.blocks.find(name) if name else None
    if not (
        name
        and variable
        and (shape := lowering.shapes.get((variable.owner.index, variable.name)))
        and shape.is_text
    ):
        return None
    return Walk(name, read_name(lowering, name, lowering.line(loop)))
