"""Lowers the parts of a file that a patch shows, each inside the blocks and the class that it implies."""

import re
from itertools import groupby

from msgspec.structs import replace

from probata.core import lazy
from probata.core.ir import Module
from probata.core.target import Fragment
from probata.languages.framing import Hunk, block_head, framed
from probata.languages.php import blade
from probata.languages.php.files import add_tree, build_module, new_lowering
from probata.languages.php.parsing import parse
from probata.languages.php.tags import OPENING, TOKENS, plain_code

_MEMBER = lazy.pattern(r"^[ \t]*(?:public|protected|private)\b", re.MULTILINE)
_CLASS, _METHOD = "class __ {", "function __() {"


def lower_fragment(path: str, fragment: Fragment) -> Module:
    lines: dict[int, str] = {}
    for _, run in groupby(enumerate(sorted(fragment.lines)), lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        page = "\n".join(fragment.lines[number] for number in numbers)
        if path.lower().endswith(blade.SUFFIX):
            code = plain_code(blade.page_of(page))
        else:
            code = plain_code(page, starts_in_code=numbers[0] > 1 and _starts_in_code(page))
        lines |= zip(numbers, code.split("\n") + [""] * len(numbers), strict=False)
    pieces, file_lines = framed(replace(fragment, lines=lines), TOKENS, _frame)
    lowering = new_lowering(file_lines, "\n".join(lines.values()))
    for piece in pieces:
        add_tree(lowering, parse(piece))
    return build_module(lowering, path)


def _starts_in_code(page: str) -> bool:
    opening = OPENING.search(page)
    return opening is None or "?>" in page[: opening.start()]


def _frame(hunk: Hunk) -> tuple[str, str]:
    heads = [block_head(bracket) for bracket in hunk.unopened]
    # The code at each level, the outermost first. A level that declares a member is a class's.
    levels = [hunk.unopened[0].after if hunk.unopened else hunk.code, *(one.inside for one in hunk.unopened)]
    at = next((level for level, code in enumerate(levels) if _MEMBER.search(code)), None)
    if at is None or re.search(r"^(?:\w+ )*(?:class|trait|enum) ", levels[at], re.MULTILINE):
        return " ".join(heads), ""
    inner = [_METHOD, *heads[at + 1 :]] if at < len(heads) else []
    return " ".join([*heads[: max(at - 1, 0)], _CLASS, *inner]), "" if at else "}"
