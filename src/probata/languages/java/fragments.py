"""Lowers the parts of a file that a patch shows, each inside the class and the method that it implies."""

import re

from probata.core import lazy
from probata.core.ir import Module
from probata.core.target import Fragment
from probata.languages.framing import framed, in_a_class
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
    pieces, file_lines = framed(
        fragment, TOKENS, lambda hunk: in_a_class(hunk, _TOP, _MEMBER, _CLASS, _METHOD)
    )
    lowering = new_lowering(file_lines)
    for piece in pieces:
        add_tree(lowering, parse(piece)[0])
    return build_module(lowering, path)
