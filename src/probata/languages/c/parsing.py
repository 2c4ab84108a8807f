"""Parses C without its headers, so with macros in places where the grammar has no room for them."""

import re
from collections.abc import Iterator

import tree_sitter_c
from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.braces import COMMENTS, QUOTED, tokens

TOKENS = tokens()

_PARSER = Parser(Language(tree_sitter_c.language()))
_PROSE = lazy.pattern(rf"({COMMENTS})|{QUOTED}", re.DOTALL)
_ARGUMENTS = r"\((?:[^(){};]++|\((?:[^(){};]++|\([^(){};]*+\))*+\))*+\)"
_MACRO = r"(?:__\w++|_*[A-Z][A-Z0-9_]++\b)"
_TYPE = r"(?:void|char|short|int|long|float|double|signed|unsigned|bool|struct|union|enum|\w+_t)\b"
_QUALIFIERS = r"(?:(?:static|extern|inline|const)\s++)*+"
_SPACE = r"[ \t]*+\n?[ \t]*+"
_A_TYPE_AS_AN_ARGUMENT = (
    r"(?<=[(,])\s*+(?:const |unsigned )?(?:(?:struct|union|enum) \w++ ?\**|\w++ ?\*+)"
    r"(?=\s*+[,)](?:[;,)]|->| \w+\)))"
)
_BEFORE_A_TYPE = (
    rf"^[ \t]*+{_QUALIFIERS}(?P<at>{_MACRO}(?:{_ARGUMENTS})?){_SPACE}"
    rf"(?={_QUALIFIERS}(?:{_TYPE}|\w++[ \t]++\**+\w++\())"
)
_AFTER_A_TYPE = (
    rf"(?:\b{_TYPE}|\*)(?<!struct)(?<!union)(?<!enum)[ \t]*+(?P<at>{_MACRO})(?=[ \t]++\**+\w|\s++\w++\()"
)
_AFTER_A_NAME = (
    r"[a-z0-9)\]](?<!return)(?<!else)(?<!goto)[ \t]++"
    rf"(?P<at>__\w++(?:[ \t]?{_ARGUMENTS})?|\w*UNUSED\w*)(?=\s*+[;,)=])"
)
_AFTER_PARAMETERS = (
    rf"^\w[^\n(){{}};=]*+{_ARGUMENTS}\s++(?P<at>(?:{_MACRO}(?:[ \t]?{_ARGUMENTS})?\s*+)++)(?=[;{{])"
)
_THE_HEAD_OF_A_LOOP = (
    rf"^[ \t]++(?P<at>(?!(?:if|for|while|switch|return)\b)\w{{2,}}+)[ \t]?{_ARGUMENTS}\s*+\{{"
)
_WITHOUT_A_SEMICOLON = (
    rf"(?:(?:[;{{}}\n]|\A)[ \t]*+\n[ \t]*+|^)(?P<at>(?:{_MACRO}|Py[A-Za-z]*+_\w++)(?:{_ARGUMENTS})?)"
    r"(?=[ \t]*+\n\s*+[\w#}])"
)
_MENDS = {
    _A_TYPE_AS_AN_ARGUMENT: "_",
    **dict.fromkeys((_BEFORE_A_TYPE, _AFTER_A_TYPE, _AFTER_A_NAME, _AFTER_PARAMETERS), ""),
    _THE_HEAD_OF_A_LOOP: "if",
    _WITHOUT_A_SEMICOLON: "",
}
"""Where a macro may stand, and the word to put in its place."""


def parse(source: str) -> Node:
    """Each mend keeps every line in its place, and is kept only if less of the file is then in error."""
    root = parsed(source)
    if root.has_error:  # The grammar ends a macro at its first comment.
        root = parsed(source := _PROSE.sub(_without_comment, source))
    code = blanked(source) if root.has_error else ""
    for pattern, word in _MENDS.items():
        if not root.has_error:
            break
        rows = {row for error in errors(root) for row in _rows_around(error)}
        spans = list(_spans(pattern, code, rows))
        if spans and _damage(again := parsed(mended := _replaced(source, spans, word))) < _damage(root):
            root, source, code = again, mended, _replaced(code, spans, word)
    return root


def parsed(source: str) -> Node:
    return _PARSER.parse(f"{source}\n".encode(errors="replace")).root_node


def blanked(source: str) -> str:
    """With spaces for its comments, and zeros for its literals."""
    return _PROSE.sub(lambda found: blank(found[0]) if found[1] else re.sub(".", "0", found[0]), source)


def _without_comment(found: re.Match[str]) -> str:
    return re.sub(r"[^\n\\]|\\(?!\r?\n)", " ", found[0]) if found[1] else found[0]


def blank(code: str) -> str:
    return "\n".join(" " * len(line) for line in code.split("\n"))


def errors(root: Node) -> Iterator[Node]:
    """The outermost ones, in order."""
    pending = [root]
    while pending:
        if (node := pending.pop()).is_error or node.is_missing:
            yield node
        else:
            pending += [child for child in reversed(node.children) if child.has_error]


def _rows_around(error: Node) -> range:
    return range(error.start_point[0] - 2, error.end_point[0] + 2)


def _damage(root: Node) -> int:
    return sum(1 + error.end_point[0] - error.start_point[0] for error in errors(root))


def _spans(pattern: str, code: str, rows: set[int]) -> Iterator[tuple[int, int]]:
    row = position = 0
    for found in re.finditer(pattern, code, re.MULTILINE):
        start, end = found.span(found.lastgroup or 0)
        row, position = row + code.count("\n", position, start), start
        if row in rows:
            yield start, end


def _replaced(source: str, spans: list[tuple[int, int]], word: str) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [source[position:start], blank(source[start:end]).replace(" " * len(word), word, 1)]
        position = end
    return "".join([*pieces, source[position:]])
