"""Java's types as they are written, and which of them the flow engine has a use for."""

import re
from functools import lru_cache
from typing import NamedTuple

from probata.core import lazy
from probata.languages.spelling import without_comments

_ANNOTATION = lazy.pattern(r"@[\w.]+(?:\([^)]*\))?|\?\s*(?:extends|super)\b|\s+", re.DOTALL)
_LAST_ARGUMENT = lazy.pattern(r"[<,]([\w.$]+)(?:<[^<>]*>)?>$")
_BOXES = {
    "int": "Integer",
    "long": "Long",
    "short": "Short",
    "float": "Float",
    "double": "Double",
    "boolean": "Boolean",
}
_NUMBERS = frozenset((*_BOXES, *_BOXES.values(), "BigDecimal", "BigInteger")) - {"boolean", "Boolean"}
_COLLECTION = lazy.pattern(
    r"(?:Array|Linked)?(?:List|Deque|Queue)|(?:Linked|Concurrent)?(?:Hash|Tree|Sorted)?(?:Map|Set)"
    r"|Collection|Iterable|Iterator|Enumeration|Optional|Stream|Vector|Hashtable|Stack|(?:Object)?Provider|ObjectFactory"
)
_PLAIN = frozenset(("", "var", "void", "char", "byte", "String", "CharSequence", "Object", "?"))


class JavaType(NamedTuple):
    """A type without its arguments."""

    name: str
    is_array: bool = False
    element: str = ""
    """What an array or a collection holds."""

    @property
    def simple(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_text(self) -> bool:
        return self.simple == "String" and not self.is_array

    @property
    def is_number(self) -> bool:
        return self.simple in _NUMBERS and not self.is_array

    @property
    def class_name(self) -> str | None:
        """None for text and collections, which the engine knows by their contents and not by a type."""
        if self.is_array or self.simple in _PLAIN or _COLLECTION.fullmatch(self.simple):
            return None
        return _BOXES.get(self.name, self.name)


UNTYPED = JavaType("")


@lru_cache(maxsize=4096)
def parse_type(source: str) -> JavaType:
    source = _ANNOTATION.sub("", without_comments(source))
    name = source.partition("<")[0].partition("[")[0]
    if source.endswith("]"):
        return JavaType(name, is_array=True, element=name if source.count("[") == 1 else "")
    argument = _LAST_ARGUMENT.search(source) if _COLLECTION.fullmatch(name.rpartition(".")[2]) else None
    return JavaType(name, element=argument[1] if argument else "")


def as_array(element: JavaType) -> JavaType:
    return JavaType(element.name, is_array=True, element=element.name)
