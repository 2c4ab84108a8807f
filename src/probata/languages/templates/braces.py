"""Parses the dialects that print with `{{ }}` and command with `{% %}`. It accepts any text."""

from collections.abc import Iterator

from probata.core import lazy, limits
from probata.core.claims import HOLE
from probata.languages.templates.expressions import Tag, within
from probata.languages.templates.nodes import (
    Bind,
    Bindings,
    Block,
    Import,
    Include,
    Macro,
    Node,
    Print,
    Read,
    Section,
    Template,
    Text,
)

_OPENER = lazy.pattern(r"\{[{%#]")
_CLOSERS = {"{{": "}}", "{%": "%}", "{#": "#}"}
_UNREAD = {name: lazy.pattern(rf"\{{%[-+\s]*end{name}\b") for name in ("raw", "verbatim", "comment")}
_NEVER_PRINT = ("if", "elif", "else", "empty", "load", "try", "while")


def parse(path: str, text: str) -> Template:
    builder = _Builder()
    for opener, source, line in _pieces(text):
        if not opener:
            builder.add(Text(source))
        elif opener == "{{":
            builder.add(Print(Tag(source, path, line).expression(), line))
        else:
            builder.command(Tag(source, path, line))
    return Template(
        path, builder.opened[0][1], builder.blocks, builder.macros, builder.extends, builder.setting
    )


def _pieces(text: str) -> Iterator[tuple[str, str, int]]:
    """Each tag's opener, its source and its line. Plain text has no opener."""
    position, line = 0, 1
    unclosed: set[str] = set()
    while opener := _OPENER.search(text, position):
        end = -1 if opener[0] in unclosed else text.find(_CLOSERS[opener[0]], opener.end())
        if end < 0:
            unclosed.add(opener[0])
            yield "", text[position : opener.end()], line
            after = opener.end()
        else:
            yield "", text[position : opener.start()], line
            source, after = text[opener.end() : end].strip("-+ \t\n"), end + 2
            first = source.partition(" ")[0]
            # With something after it, `raw` is Tornado's, and prints that.
            is_unread = opener[0] == "{%" and first in _UNREAD and (first != "raw" or source == first)
            if is_unread and first not in unclosed:
                if ending := _UNREAD[first].search(text, after):
                    after = ending.start()
                else:
                    unclosed.add(first)
            elif opener[0] != "{#":
                yield opener[0], source, line + text.count("\n", position, opener.start())
        line += text.count("\n", position, after)
        position = after
    yield "", text[position:], line


class _Builder:
    def __init__(self) -> None:
        self.opened: list[tuple[str, list[Node]]] = [("", [])]
        self.blocks: dict[str, Block] = {}
        self.macros: dict[str, Macro] = {}
        self.extends: Include | None = None
        self.setting: Section | None = None

    def add(self, node: Node) -> None:
        self.opened[-1][1].append(node)

    def command(self, tag: Tag) -> None:
        name = tag.take()
        body: list[Node] = []
        if name.startswith("end"):
            self._close(name.removeprefix("end"))
        elif name == "autoescape" and tag.peek() in ("None", "xhtml_escape"):
            # Tornado's holds for the whole file, and has no end.
            self.setting = Section([], tag.line, escapes=tag.peek() != "None")
        elif node := self._with_body(name, tag, body):
            self.add(node)
            self._open(name, body)
        elif name in ("if", "try", "while"):
            # What a branch binds is still bound after it.
            self._open(name, self.opened[-1][1])
        elif name not in _NEVER_PRINT:
            self._simple(name, tag)

    def _open(self, name: str, body: list[Node]) -> None:
        if len(self.opened) < limits.TEMPLATE_DEPTH:
            self.opened.append((name, body))

    def _close(self, name: str) -> None:
        for depth in reversed(range(1, len(self.opened))):
            if name in ("", self.opened[depth][0]):
                del self.opened[depth:]
                return

    def _with_body(self, name: str, tag: Tag, body: list[Node]) -> Node | None:
        if name == "for":
            return Section(body, bindings=_loop(tag))
        if name in ("with", "blocktrans", "blocktranslate", "trans") and tag.peek()[:1] not in ("'", '"'):
            bindings = tag.bindings()
            return Section(body, bindings=bindings) if bindings or name == "with" else None
        if name == "autoescape":
            return Section(body, tag.line, escapes=tag.take().lower() not in ("off", "false"))
        if name == "filter":
            value = tag.filtered((Read(""),))
            while tag.skip("|"):
                value = tag.filtered(value)
            return Section(body, filters=value[0].filters)
        if name == "block":
            block = Block(tag.take(), body)
            self.blocks.setdefault(block.name, block)
            return block
        if name == "macro":
            called, signature = tag.peek(), tag.expression()
            given = signature[0].arguments or () if signature else ()
            parameters = tuple(keyword or (value[0].variable if value else "") for keyword, value in given)
            return self.macros.setdefault(called, Macro(called, parameters, body))
        return None

    def _simple(self, name: str, tag: Tag) -> None:
        if name == "set":
            names = tag.names()
            if tag.skip("="):
                value = tag.expression()
                self.add(Bind(tuple((target, value) for target in names)))
            else:
                self.add(Bind(tuple((target, ()) for target in names)))
                self._open(name, self.opened[-1][1])
        elif name in ("extends", "include", "import", "from"):
            tag.skip("[")
            if other := tag.text():
                self._refer(name, other, tag)
        elif name == "raw":
            shown = Print(tag.expression(), tag.line)
            self.add(Section([shown], tag.line, escapes=False))
        elif name == "call":
            self.add(Print(tag.expression(), tag.line))
        else:
            words = list(iter(tag.take, ""))
            self.add(Bind(((words[-1], ()),)) if words[-2:-1] == ["as"] else Text(HOLE))

    def _refer(self, name: str, other: str, tag: Tag) -> None:
        if name == "extends":
            self.extends = self.extends or Include(other, tag.line)
        elif name == "include":
            is_isolated = tag.holds("only")
            self.add(Include(other, tag.line, tag.bindings(), is_isolated))
        else:
            tag.skip("import")
            aliases = tuple((alias, value[0].variable) for alias, value in tag.bindings() if value)
            self.add(Import(other, aliases))


def _loop(tag: Tag) -> Bindings:
    names = tag.names()
    tag.skip("in")
    is_of_a_mapping = tag.holds("items") or tag.holds("dictsort")
    element = within(tag.expression(), (None,))
    if len(names) == 1 or is_of_a_mapping:
        return tuple((name, element) for name in names)
    return tuple((name, within(element, (position,))) for position, name in enumerate(names))
