"""Parses JavaScript and TypeScript with tree-sitter, and mends the valid code that its grammars refuse."""

import re
from collections.abc import Iterator
from functools import cache, partial

from tree_sitter import Language, Node, Parser

from probata.core import lazy
from probata.languages.braces import QUOTED, tokens
from probata.languages.javascript import components
from probata.languages.realigning import realigned

_TEMPLATE = r"`(?:[^`\\$]|\\.|\$\{(?:[^{}`]|\{[^{}]*+\}|`[^`]*+`)*+\}|\$)*+`"
_REGEX = r"(?:(?<=[(,=:!&|?])|(?<=[(,=:!&|?] )|(?<=return ))/(?:[^/\\\[\n]|\\.|\[(?:[^]\\\n]|\\.)*+\])++/"
TOKEN = tokens(f"{_TEMPLATE}|{QUOTED}|{_REGEX}")

# None of these changes where data goes, or moves a line.
_MENDS = (
    (r"\bexport type \*", "export *"),
    (r"\bimport defer \*", "import *"),
    (r"\bimport source (?=(?!from\b)[\w$])", "import "),
    (r"\bimport\.(?:defer|source)\(", "import("),
    (r"\bstatic (?=(?:readonly )?\[\w+: )", ""),
    (r"\bexport import type ", "import "),
    (r"""\bexport ([\w$]+)(?= from\s*["'])""", r"export { default as \1 }"),
    (r"(\bfor(?: await)? ?\()(?:await )?using (?=(?!of\b)[\w$])", r"\1const "),
    (r"""(?<![\w$.])(?:override|accessor)[ \t]+(?=[\w$#\[*"'])(?!(?:in|of|as|instanceof)\b)""", ""),
    (r"\bdeclare (?=(?:static|readonly|public|protected|private) )|(?<=\bstatic )declare (?=\w)", ""),
    (r"""(\bfrom\s*["'][^"'\n]*["']) (?:with|assert) \{[^}\n]*\}""", r"\1"),
    (r"""\btypeof import\(["'][^"'\n]*["']\)""", "any"),
    (r"""\bimport\(["'][^"'\n]*["']\)(?=\.(?!then\b|catch\b|finally\b)\w)""", "_"),
    (r"([<,]\s*)(?:in out|in|out) (?=[A-Z]\w*\s*(?:[,>=]|extends))", r"\1"),
    (r"(?m)^(\s*)(abstract|in|instanceof)(?=\??:| = )", r"\1_\2"),
    (r"(?<=[^&\s])&(?=[A-Za-z#])", "|"),  # JSX takes this for the start of an entity.
)
_TYPES_OF_A_TAG = lazy.pattern(r"(?<=[\w)])<(?=\s*[{A-Z])(?:=>|[^<>`]|<(?:=>|[^<>`]|<[^<>`]*+>)*+>)*+>(?=`)")
_ONLY_TYPES = frozenset(
    (
        *("interface_declaration", "type_alias_declaration", "ambient_declaration"),
        *("type_annotation", "type_arguments", "type_parameters", "function_signature"),
    )
)


@cache
def _parser(grammar: str) -> Parser:
    if grammar == "javascript":
        import tree_sitter_javascript

        return Parser(Language(tree_sitter_javascript.language()))
    import tree_sitter_typescript

    is_tsx = grammar == "tsx"
    load = tree_sitter_typescript.language_tsx if is_tsx else tree_sitter_typescript.language_typescript
    return Parser(Language(load()))


def _grammars(path: str) -> tuple[str, ...]:
    """A `.js` file may have Flow's annotations, most of which TypeScript's grammar reads."""
    if path.lower().endswith(".tsx"):
        return ("tsx",)
    if path.lower().endswith(components.SUFFIXES):
        return ("typescript", "tsx")
    return ("typescript",) if path.lower().endswith("ts") else ("javascript", "tsx")


def parse(path: str, text: str) -> tuple[Node, int | None]:
    """The tree, and the row of its first error outside a type."""
    attempts = []
    for source in _versions(text):
        for grammar in _grammars(path):
            root = _tree(grammar, source)
            if not (errors := _errors(root)):
                return root, None
            size = sum(error.end_byte - error.start_byte + 1 for error in errors)
            attempts.append((size, root, errors, source, grammar))
    _, root, errors, source, grammar = min(attempts, key=lambda attempt: attempt[0])
    root = realigned(root, source, TOKEN, partial(_tree, grammar))
    return root, min(_innermost(error).start_point[0] for error in errors)


def _tree(grammar: str, source: str) -> Node:
    return _parser(grammar).parse(source.encode(errors="replace")).root_node


def _versions(text: str) -> Iterator[str]:
    yield text
    mended = _TYPES_OF_A_TAG.sub(lambda types: "\n" * types[0].count("\n"), text)
    for pattern, replacement in _MENDS:
        mended = re.sub(pattern, replacement, mended)
    if mended != text:
        yield mended


def _errors(root: Node) -> list[Node]:
    found, pending = [], [root] if root.has_error else []
    for node in pending:
        inner = [child for child in node.children if child.has_error]
        if node.is_error or not inner:
            is_prose = (
                node.parent and node.parent.type == "jsx_element" and node.text and node.text[:1] in b"&>"
            )
            found += [] if is_prose else [node]
        elif node.type not in _ONLY_TYPES:
            pending += inner
    return found


def _innermost(error: Node) -> Node:
    """An error that has swallowed sound statements starts after them."""
    unsound = (
        child
        for child in error.children
        if child.has_error or not child.type.endswith(("_statement", "_declaration", "comment"))
    )
    return next(unsound, error)
