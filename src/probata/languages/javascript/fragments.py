"""Lowers the parts of a file that a patch shows, each inside a function that stands for what is unseen."""

import re

from probata.core import lazy
from probata.core.ir import Module
from probata.core.target import Fragment
from probata.languages.framing import Hunk, Unopened, block_head, framed
from probata.languages.javascript.files import lower_trees
from probata.languages.javascript.parsing import TOKEN, parse

_METHOD = lazy.pattern(
    r"^\s*(?:(?:public|private|protected|static|async) )*(?!(?:if|for|while|switch|catch|function)\b)"
    r"[\w$]+\([^()\n]*\)(?::[^{\n]*)? *\{",
    re.MULTILINE,
)
_PROPERTY = lazy.pattern(r"""\s*["']?(?!default\b)[\w$-]+["']?:""")
_INDENTED = lazy.pattern(r"\s*?^[ \t]+\S", re.MULTILINE)


def lower_fragment(path: str, fragment: Fragment) -> Module:
    pieces, file_lines = framed(fragment, TOKEN, _frame)
    return lower_trees(path, [parse(path, piece)[0] for piece in pieces], file_lines, None)


def _frame(hunk: Hunk) -> tuple[str, str]:
    heads = [_head(bracket) for bracket in hunk.unopened]
    outermost = hunk.unopened[0].after if hunk.unopened else hunk.code
    if _METHOD.match(outermost.lstrip("\n")):
        return "class __ {" + "".join(["__() {", *heads[1:]] if heads else []), "}"
    if hunk.starts_file or not (heads or _INDENTED.match(hunk.code)):
        return "", ""
    if re.search(r"^(import|export)\b", outermost, re.MULTILINE):
        return "async function __() {" + "".join(heads[1:]), ""
    return "async function __() {" + "".join(heads), "}"


def _head(bracket: Unopened) -> str:
    if bracket.opener == "{" and _PROPERTY.match(bracket.inside):
        return "__ = {"
    is_argument = bracket.opener == "{" and bracket.after.lstrip().startswith((")", ","))
    return "async function () {" if is_argument else block_head(bracket)
