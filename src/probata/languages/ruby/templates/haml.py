"""Reads Haml."""

import re
from collections.abc import Iterator

from probata.core import lazy
from probata.languages.braces import CLOSERS, QUOTED
from probata.languages.ruby.templates.pages import HTML_ESCAPE, Page, Writer

_IN_A_FILTER = "<filtered>"
"""A view's method for what is put into a filter, which some versions of Haml escape."""
_TAG = lazy.pattern(r"(?:%([\w:-]+)|(?=[.#][\w-]))(?:[.#][\w:/@-]+)*")
_SCRIPT = lazy.pattern(r"(?s)[<>/]*(!=(?!=)|&=(?!=)|=(?!=)|~|!(?!!)=*|&=*|==|)(.*)")
_OPENS = lazy.pattern(
    r"^\s*(?:[\w@, ]+\|*=\s*)?(?:if|unless|case|while|until|for|begin)\b(?!.*\bend\s*$)"
    r"|\bdo\s*(?:\|[^|]*\|)?\s*(?:#.*)?$"
)
_GOES_ON = lazy.pattern(r"\s*(?:else|elsif|when|in|rescue|ensure)\b")
_PIECE = lazy.pattern(rf"{QUOTED}|[][(){{}}]")
_NAMED_VALUE = lazy.pattern(rf"([\w:@.-]+)\s*=\s*({QUOTED}|[@$\w.]+)")
_ELEMENTS = {"javascript": "script", "coffee": "script", "css": "style"}


def page_of(source: str, *, is_markup: bool) -> Page:
    reader = _Reader(source.split("\n"), Writer(is_markup=is_markup))
    reader.read()
    return reader.writer.page()


class _Reader:
    def __init__(self, lines: list[str], writer: Writer) -> None:
        self.writer, self._lines, self._at = writer, lines, 0
        self._blocks: list[int] = []
        """The indentation of each that has yet to end."""

    def read(self) -> None:
        while self._at < len(self._lines):
            whole = self._next()
            if written := whole.strip():
                self._line(written, len(whole) - len(whole.lstrip()), self._at)
        self._end_blocks(0)

    def _next(self) -> str:
        self._at += 1
        return self._lines[self._at - 1]

    def _line(self, written: str, indent: int, line: int) -> None:
        is_code = written[0] == "-" and not written.startswith("-#")
        if written.startswith("-#"):
            list(self._nested(indent))
            return
        self._end_blocks(indent + bool(is_code and _GOES_ON.match(written, 1)))
        if is_code:
            self.writer.code(self._ruby(written[1:], indent), line)
        elif re.fullmatch(r":\w+", written):
            self._filter(written[1:], indent)
        elif tag := _TAG.match(written):
            rest = self._attributes(written[tag.end() :], tag[1] or "div")
            self._content(rest, indent, self._at, tag[1] or "")
        elif written[0] != "/":
            self._content(written.removeprefix("\\"), indent, line, "")

    def _end_blocks(self, indent: int) -> None:
        while self._blocks and self._blocks[-1] >= indent:
            self._blocks.pop()
            self.writer.code("end", self._at)

    def _nested(self, indent: int) -> Iterator[str]:
        while self._at < len(self._lines) and not self._lines[self._at][: indent + 1].strip():
            yield self._next()

    def _ruby(self, code: str, indent: int) -> str:
        """With the lines that a comma or a bar joins to it."""
        while self._at < len(self._lines) and (
            code.rstrip().endswith(",") or (code.endswith(" |") and self._lines[self._at].endswith(" |"))
        ):
            code = re.sub(r" \|$", r" \\", code) + "\n" + self._next()
        if _OPENS.search(code):
            self._blocks.append(indent)
            return code
        return code.removesuffix(" |")

    def _attributes(self, rest: str, tag: str) -> str:
        """Gives what follows them."""
        while rest[:1] in CLOSERS:
            line = self._at
            while (end := _closing(rest)) is None and self._at < len(self._lines):
                rest += "\n" + self._next()
            listed, rest = rest[:end], rest[end:] if end else ""
            if listed[0] == "(":
                listed = (
                    "{"
                    + ", ".join(f'"{key}" => {value}' for key, value in _NAMED_VALUE.findall(listed))
                    + "}"
                )
            self.writer.attributes(
                listed if ":" in listed or "=>" in listed else f"[{listed[1:-1]}]", line, tag
            )
        return rest

    def _content(self, written: str, indent: int, line: int, tag: str) -> None:
        found = _SCRIPT.fullmatch(written)
        assert found
        sign, escaper = found[1], None if found[1].startswith("!") else HTML_ESCAPE
        self.writer.text(f"<{tag}>" if tag in ("script", "style") else "")
        if sign in ("=", "!=", "&=", "~"):
            self.writer.output(self._ruby(found[2], indent), line, escaper)
        else:
            self._text(found[2], line, escaper)
        self.writer.text(f"</{tag}>" if tag in ("script", "style") else "\n")

    def _filter(self, name: str, indent: int) -> None:
        element = _ELEMENTS.get(name)
        self.writer.text(f"<{element}>" if element else "")
        for written in self._nested(indent):
            if name == "ruby":
                self.writer.code(written, self._at)
            else:
                self._text(f"{written}\n", self._at, HTML_ESCAPE if name == "escaped" else _IN_A_FILTER)
        self.writer.text(f"</{element}>" if element else "")

    def _text(self, written: str, line: int, escaper: str | None) -> None:
        while (start := re.search(r"(?<!\\)#\{", written)) and (size := _closing(written[start.end() - 1 :])):
            self.writer.text(written[: start.start()])
            self.writer.output(written[start.end() : start.end() + size - 2], line, escaper)
            written = written[start.end() + size - 1 :]
        self.writer.text(written)


def _closing(written: str) -> int | None:
    """Where the bracket that it starts with ends."""
    depth = 0
    for piece in _PIECE.finditer(written):
        depth += (piece[0] in CLOSERS) - (piece[0] in CLOSERS.values())
        if not depth:
            return piece.end()
    return None
