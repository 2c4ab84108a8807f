"""Finds the literals that a file assigns to a variable, for when the variable is then used as a secret."""

from collections import defaultdict
from functools import cached_property

from probata.core import lazy
from probata.core.secrets.literals import Literal, literal_at

_USE = lazy.pattern(r"(?:(?:self|this)\.|\$this->)?\$?([A-Za-z_]\w{0,60}+)(?=[ \t]*+(?:[,;)}\n]|:\n|\{\n|$))")
_ASSIGNMENT = lazy.pattern(r"""(?<=\w)(?:: ?(?:str|string|String))? {1,20}:?= (?=[bru]?["'])""")
_NAME = lazy.pattern(r"\b\w++$")
_WHOLE = lazy.pattern(r"[ \t]*+(?:[;\n#]|//|$)")
_LONGEST_NAME = 70


class Variables:
    def __init__(self, text: str) -> None:
        self._text = text

    def literals_of(self, at: int) -> list[Literal]:
        """Of the variable that stands alone at `at`, if one does. Each is given out once."""
        use = _USE.match(self._text, at)
        return self._literals.pop(use[1], []) if use else []

    @cached_property
    def _literals(self) -> dict[str, list[Literal]]:
        text, found = self._text, defaultdict(list)
        for sign in _ASSIGNMENT.finditer(text):
            name = _NAME.search(text, max(0, sign.start() - _LONGEST_NAME), sign.start())
            literal = literal_at(text, sign.end())
            if name and literal and _WHOLE.match(text, literal.after):
                found[name[0]].append(literal)
        return found
