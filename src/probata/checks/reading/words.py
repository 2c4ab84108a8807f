"""The words in names, however they are joined."""

import re
from functools import cache, cached_property

from probata.core import ir, lazy
from probata.core.traversal import walk

_WORD = lazy.pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LONGEST_KEY = 40


@cache
def words(name: str) -> str:
    """`user id`, of `user_id`, `userId` or `USER-ID`."""
    return " ".join(_WORD.findall(name)).lower()


class Vocabulary:
    """Patterns for whole words, any one of which matches. They are compiled on first use."""

    def __init__(self, *alternatives: str) -> None:
        self._alternatives = alternatives

    def occurs_in(self, said: str) -> bool:
        return self._pattern.search(said) is not None

    def starts(self, said: str) -> bool:
        return self._pattern.match(said) is not None

    def __contains__(self, said: str) -> bool:
        return self._pattern.fullmatch(said) is not None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(self._alternatives)})\b")


def text_of(expr: ir.Expr | None) -> str | None:
    return expr.value if isinstance(expr, ir.Const) and isinstance(expr.value, str) else None


def name_of(node: ir.Node | None) -> str:
    """The last name in `a.b`, `a.b()` or `a["b"]`."""
    while type(node) is ir.Call:
        node = node.callee.value if type(node.callee) is ir.Assign else node.callee  # A static method's.
    if type(node) is ir.Field or type(node) is ir.Name or type(node) is ir.Global:
        return node.name
    if type(node) is ir.Index:
        return text_of(node.key) or ""
    return node.name.rpartition(".")[2] if type(node) is ir.Import else ""


def wording(*roots: ir.Node | ir.Block) -> str:
    """The words of every name, keyword and key under these, with a comma after each one's."""
    names: list[str] = []
    for node in (node for root in roots for node in walk(root)):
        if type(node) is ir.Call:
            names += [argument.keyword for argument in node.arguments if argument.keyword]
        elif type(node) is ir.Name or type(node) is ir.Field or type(node) is ir.Global:
            names.append(node.name)
        elif type(node) is ir.Const and (text := text_of(node)) and _is_key(text):
            names.append(text)
    return ", ".join(map(words, names))


def constant_text(expr: ir.Node | ir.Block) -> str:
    """Every piece of constant text under an expression, in order."""
    return " ".join(text for node in walk(expr) if isinstance(node, ir.Const) and (text := text_of(node)))


def _is_key(text: str) -> bool:
    return len(text) <= _LONGEST_KEY and " " not in text
