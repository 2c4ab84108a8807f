"""Reads the YAML around the actions of a Helm or Jinja template, without rendering it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from probata.core import lazy, linear
from probata.core.errors import UnparsableError
from probata.languages.yaml_tree import Node, read_yaml

UNKNOWN = "$…"
"""Stands for what an action would put into a line."""

_ACTION = linear.pattern(
    r"(?s)\{\{-?\s*/\*.*?\*/\s*-?\}\}|\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<%.*?%>|%\{[^}\n]*\}"
)
_OPENERS = frozenset(("if", "with", "range", "define", "block", "for", "macro"))
_CLOSERS = frozenset(("end", "endif", "endfor", "endblock", "endmacro"))
_HOLE = "\0"
_ONLY_HOLES = lazy.pattern(r"^[ \t]*(?:\0|\$\{\w+\})[ \t\0]*$", re.M)
_BESIDE_A_VALUE = lazy.pattern(r"""^([ \t]*)\0+(?=[ \t-]|\w+:)|(?<=["'\]}|>])[ \t]*\0+[ \t]*$""", re.M)
_DOCUMENT_START = lazy.pattern(r"^(?=---(?:\s|$))", re.M)


class Branch(Struct, frozen=True):
    """A stretch of a template that is rendered only under a condition."""

    test: str
    line: int
    outer: "Branch | None"
    after: "Branch | None" = None
    """The branch whose `else` it is."""


class Template(Struct, frozen=True):
    documents: list[Node]
    is_whole: bool
    branches: list[Branch | None]
    """The innermost one on each line."""

    def conditions(self, line: int) -> Iterator[tuple[Branch, bool]]:
        """Each test that decides whether a line is rendered, with the result that it needs."""
        branch = self.branches[line - 1]
        while branch:
            if branch.test:
                yield branch, True
            earlier = branch.after
            while earlier:
                yield earlier, False
                earlier = earlier.after
            branch = branch.outer


def read_template(text: str) -> Template:
    """Every branch is kept if the result is YAML. If not, a document is read without its `else` branches."""
    blanked, branches = _blanked(text)
    documents: list[Node] = []
    is_whole, offset = True, 0
    for piece in _DOCUMENT_START.split(blanked):
        read = _documents(piece, offset)
        if read is None:
            is_whole = False
            lines = enumerate(piece.split("\n"), offset)
            first_choices = ("" if _is_alternative(branches[at]) else line for at, line in lines)
            read = _documents("\n".join(first_choices), offset)
        documents += read or ()
        offset += piece.count("\n")
    return Template(documents, is_whole, branches)


def _documents(piece: str, offset: int) -> list[Node] | None:
    try:
        return read_yaml(piece, first_line=offset + 1)
    except UnparsableError:
        return None


def _is_alternative(branch: Branch | None) -> bool:
    while branch and not branch.after:
        branch = branch.outer
    return branch is not None


def _is_inline_alternative(branch: Branch | None, line: int) -> bool:
    """Two choices on one line cannot both be kept, as two on their own lines can."""
    return branch is not None and branch.after is not None and branch.after.line == line


def _blanked(text: str) -> tuple[str, list[Branch | None]]:
    """The text without its actions, line for line."""
    pieces: list[str] = []
    branches: list[Branch | None] = [None]
    branch: Branch | None = None
    position = 0
    for action in _ACTION.finditer(text):
        between, code = text[position : action.start()], action[0]
        branches += [branch] * between.count("\n")
        is_dropped = _is_inline_alternative(branch, len(branches))
        keyword, _, test = " ".join(code.strip("{}%<>-~ \n").split()).partition(" ")
        if keyword in _OPENERS:
            branch = Branch("" if keyword in ("define", "block") else test, len(branches), branch)
        elif branch and keyword in ("else", "elif"):
            branch = Branch(test.removeprefix("if "), len(branches), branch.outer, branch)
        elif branch and keyword in _CLOSERS:
            branch = branch.outer
        is_choice = keyword in _OPENERS or keyword in ("else", "elif")
        if is_choice and not _is_inline_alternative(branch, len(branches)):
            branches[-1] = branch
        branches += [branch] * code.count("\n")
        # What is indented by the action belongs to the lines below, where it cannot be read.
        is_silent = is_choice or keyword in _CLOSERS or "nindent" in code
        pieces += (
            "" if is_dropped else between,
            "" if is_silent or is_dropped else _HOLE,
            "\n" * code.count("\n"),
        )
        position = action.end()
    branches += [branch] * text.count("\n", position)
    blanked = _BESIDE_A_VALUE.sub(r"\1", _ONLY_HOLES.sub("", "".join((*pieces, text[position:]))))
    return blanked.replace(_HOLE, UNKNOWN), branches
