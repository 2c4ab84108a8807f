"""Reads untrusted XML into a tree that knows its lines."""

from functools import lru_cache
from xml.parsers import expat

from msgspec import Struct

from probata.core import limits
from probata.core.errors import UnparsableError
from probata.core.messages import say


class Element(Struct):
    tag: str
    path: str
    line: int
    children: list["Element"] = []
    pieces: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, *tags: str) -> list["Element"]:
        """The descendants that these tags lead to."""
        level = [self]
        for tag in tags:
            level = [child for element in level for child in element.children if child.tag == tag]
        return level

    def first(self, *tags: str) -> "Element | None":
        return next(iter(self.all(*tags)), None)

    def value(self, *tags: str) -> str:
        return element.text if (element := self.first(*tags)) else ""


# Every module of a Maven project reads the same few parents.
@lru_cache(maxsize=8)
def read_xml(path: str, text: str) -> Element:
    parser = expat.ParserCreate("utf-8")
    stack = [Element("", path, 0)]

    def start(tag: str, _: object) -> None:
        if len(stack) > limits.SYNTAX_DEPTH:
            raise UnparsableError(say("invalid {syntax}: it is nested too deeply", syntax="XML"))
        element = Element(tag.rpartition(":")[2], path, parser.CurrentLineNumber)
        stack[-1].children.append(element)
        stack.append(element)

    def refuse_entity(*_: object) -> None:
        raise UnparsableError(
            say("line {line} declares an XML entity, which is not expanded", line=parser.CurrentLineNumber)
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda data: stack[-1].pieces.append(data)
    parser.EntityDeclHandler = refuse_entity
    # Maven reads `&oslash;` in a developer's name. With a DTD presumed, such an entity is passed over.
    parser.UseForeignDTD(True)
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise UnparsableError(say("invalid {syntax}: {code}", syntax="XML", code=error)) from None
    return stack[0].children[0]
