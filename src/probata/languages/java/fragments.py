"""Lowers the parts of a file that a patch shows, each inside the class and the method that it implies."""

import re

from probata.core import lazy
from probata.core.ir import Module
from probata.core.target import Fragment
from probata.languages.framing import Hunk, block_head, framed
from probata.languages.java.files import add_tree, build_module, new_lowering
from probata.languages.java.parsing import TOKENS, parse

_MEMBER = lazy.pattern(r"^[ \t]*(?:@\w|(?:public|protected|private|static|void)\b)", re.MULTILINE)
_TOP = lazy.pattern(r"^(?:package|import)\b|^(?:\w+ )*(?:class|interface|enum|record) ", re.MULTILINE)
_CLASS = "class __ {"
# A hunk seldom shows its method's parameters, and these are all but always named so.
_METHOD = "void __({0}Request request, {0}Request req, {0}Response response, {0}Response resp) {{".format(
    "javax.servlet.http.HttpServlet"
)


def lower_fragment(path: str, fragment: Fragment) -> Module:
    pieces, file_lines = framed(fragment, TOKENS, _frame)
    lowering = new_lowering(file_lines)
    for piece in pieces:
        add_tree(lowering, parse(piece)[0])
    return build_module(lowering, path)


def _frame(hunk: Hunk) -> tuple[str, str]:
    if hunk.starts_file or (not hunk.unopened and _TOP.search(hunk.code)):
        return "", ""
    heads = [block_head(bracket) for bracket in hunk.unopened]
    # The code at each level, the outermost first. The innermost level that declares a member is a class's.
    levels = [hunk.unopened[0].after if hunk.unopened else hunk.code, *(one.inside for one in hunk.unopened)]
    at = max((level for level, code in enumerate(levels) if _MEMBER.search(code)), default=None)
    if at is None:
        return " ".join([_CLASS, _METHOD, *heads]), "}}"
    return " ".join([_CLASS] * (at + 1) + [_METHOD, *heads[at + 1 :]] * (at < len(heads))), "}"
