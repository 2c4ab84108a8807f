"""Lowers the parts of a file that a patch shows, each inside the function that it implies."""

import re

from probata.core import ir, lazy
from probata.core.target import Fragment
from probata.languages.c.files import add_trees, build_module, new_lowering
from probata.languages.c.parsing import TOKENS, parse
from probata.languages.framing import Hunk, block_head, framed

_SIGNATURE = lazy.pattern(r"[\w *]*\w+ ?\([^()]*\)")
_STARTS_AT_THE_TOP = lazy.pattern(r"(?:\s*(?://.*|/\*(?s:.*?)\*/|#.*))*\s*^\w+[ *(\n]", re.MULTILINE)


def lower_fragment(path: str, fragment: Fragment) -> ir.Module:
    pieces, file_lines = framed(fragment, TOKENS, _frame)
    lowering = new_lowering(file_lines + file_lines[-1:])
    add_trees(lowering, map(parse, pieces))
    return build_module(lowering, path)


def _frame(hunk: Hunk) -> tuple[str, str]:
    if hunk.starts_file or (not hunk.unopened and _STARTS_AT_THE_TOP.match(hunk.code)):
        return "", ""
    heading = hunk.heading.rstrip(" {")
    signature = heading if _SIGNATURE.fullmatch(heading) else "void _()"
    function = f"{signature} {{" if " " in signature.partition("(")[0].strip() else f"int {signature} {{"
    closes_it = bool(hunk.unopened) and hunk.unopened[0].inside.endswith("\n")
    return " ".join([function, *map(block_head, hunk.unopened[closes_it:])]), "" if closes_it else "}"
