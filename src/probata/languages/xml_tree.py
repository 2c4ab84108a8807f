"""Reads untrusted XML into a tree that knows its lines."""

from functools import lru_cache
from xml.parsers import expat

from msgspec import Struct

from probata.core import limits
from probata.core.errors import UnparsableError
from probata.core.messages import say


class Text(Struct):
    text: str
    line: int


class Element(Struct):
    tag: str
    path: str
    line: int
    children: list["Element"] = []
    attributes: dict[str, str] = {}
    content: list["Element | Text"] = []
    """Its children and the text between them, in order."""
    end_line: int = 0

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.content if isinstance(part, Text)).strip()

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

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > limits.SYNTAX_DEPTH:
            raise UnparsableError(say("invalid {syntax}: it is nested too deeply", syntax="XML"))
        element = Element(tag.rpartition(":")[2], path, parser.CurrentLineNumber, attributes=attributes)
        stack[-1].children.append(element)
        stack[-1].content.append(element)
        stack.append(element)

    def end(_: str) -> None:
        stack.pop().end_line = parser.CurrentLineNumber

    def characters(data: str) -> None:
        """An entity splits a line into several pieces, which are joined again."""
        content, line = stack[-1].content, parser.CurrentLineNumber
        if content and isinstance(last := content[-1], Text) and last.line == line:
            last.text += data
        else:
            content.append(Text(data, line))

    def refuse_entity(*_: object) -> None:
        raise UnparsableError(
            say("line {line} declares an XML entity, which is not expanded", line=parser.CurrentLineNumber)
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = refuse_entity
    # Maven reads `&oslash;` in a developer's name. With a DTD presumed, such an entity is passed over.
    parser.UseForeignDTD(True)
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise UnparsableError(say("invalid {syntax}: {code}", syntax="XML", code=error)) from None
    return stack[0].children[0]
