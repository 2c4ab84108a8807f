"""Writes a Razor view, page or component as the class that it is compiled to.

Its markup becomes one method. Of that markup only the place of each output is kept, where that matters.
"""

import json
import posixpath
import re
from collections.abc import Sequence

from probata.core import lazy, limits
from probata.core.claims import HOLE
from probata.languages.braces import CLOSERS, COMMENTS
from probata.languages.csharp.parsing import LITERALS
from probata.languages.templates.markup import Markup, Place

SUFFIXES = (".cshtml", ".razor")
RENDER = "Render"
"""The method that prints the markup. It takes the model and the view's data."""
PAGE = "Page"
"""The attribute that `@page` stands for."""

_DIRECTIVE = lazy.pattern(
    r"(using(?![ \t]*\()|model|inherits|inject|attribute|page|namespace|implements|layout|typeparam"
    r"|rendermode|preservewhitespace|(?:add|remove)TagHelper|tagHelperPrefix)(?=\s|\Z)([^\n]*)"
)
_MEMBERS = lazy.pattern(r"(?:functions|code)\s*\{")
_SECTION = lazy.pattern(r"section\s+\w+\s*\{")
_HELPER = lazy.pattern(r"helper\s+(?=\w+\s*\()")
_STATEMENT = lazy.pattern(r"(?:await\s+)?(?:if|for|foreach|while|switch|lock|using)\s*\(|(?:try|do)\s*\{")
_GOES_ON = lazy.pattern(r"(?:\s|@\*.*?\*@)*+(?=else\s*(?:if\b|\{)|catch\s*[({]|finally\s*\{)", re.DOTALL)
_END_OF_DO = lazy.pattern(r"\s*while\s*\(")
_NAME = lazy.pattern(r"(?:await\s+)?[^\W\d]\w*")
_LINK = lazy.pattern(r"[?!]?\.[^\W\d]\w*|[?!]?\[|\(")
_RAW = lazy.pattern(r"Html\.Raw\(")
_BINDING = lazy.pattern(r"""[\w:-]+\s*=\s*["'@]""")
"""After an `@` in a component's tag, an attribute that the framework reads."""
_OF_A_TAG_HELPER = lazy.pattern(r"asp-[\w-]+=$")
_IN_CODE = lazy.pattern(
    rf"(?P<comment>{COMMENTS})|{LITERALS}|(?P<transition>@)|(?P<tag><(?=[a-zA-Z!/]))|[][(){{}};:]", re.DOTALL
)
_IN_MARKUP = lazy.pattern(r"(?<![^\W_])@|@(?=[(*])|</?[a-zA-Z][\w:.-]*|/?>|[{}\n]")
_VOID = frozenset("area base br col embed hr img input link meta source track wbr !--".split())  # noqa: SIM905
_DESPITE_ENCODING = (Place.SCRIPT, Place.HANDLER, Place.HANDLER_STRING, Place.UNQUOTED, Place.URL_START)

_Piece = tuple[int, str]
"""Code, with the line on which it starts."""


def as_code(path: str, source: str) -> tuple[str, Sequence[int]]:
    """The class, and the file's line for each of its rows."""
    reader = _Reader(source, is_a_component=path.lower().endswith(".razor"))
    reader.markup()
    name = re.sub(r"\W|^(?=\d)", "_", posixpath.basename(path).rpartition(".")[0])
    head = f"partial class {name}" if reader.is_a_component else f"class {name}_cshtml"
    pieces = [
        *reader.usings,
        *reader.attributes,
        (1, f"{head} : {reader.base} {{"),
        *reader.members,
        (1, f"void {RENDER}({reader.model} Model, dynamic ViewData) {{"),
        *reader.out,
        (source.count("\n") + 1, "}}"),
    ]
    lines = [line + row for line, code in pieces for row in range(code.count("\n") + 1)]
    return "\n".join(code for _, code in pieces), [*lines, lines[-1]]


class _Reader:
    def __init__(self, source: str, *, is_a_component: bool) -> None:
        self._source, self.is_a_component = source, is_a_component
        self._at, self._line, self._depth, self._page = 0, 1, 0, Markup()
        self.model = "dynamic"
        self.base = (
            f"Microsoft.AspNetCore.{'Components.ComponentBase' if is_a_component else 'Mvc.Razor.RazorPage'}"
        )
        self.usings, self.attributes = list[_Piece](), list[_Piece]()
        self.members, self.out = list[_Piece](), list[_Piece]()

    def _take(self, end: int) -> str:
        taken = self._source[self._at : end]
        self._at, self._line = max(self._at, end), self._line + taken.count("\n")
        return taken

    def _write(self, code: str) -> None:
        self.out.append((self._line, code))

    def _copy(self, end: int) -> None:
        self.out.append((self._line, self._take(end)))

    def _sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._source, self._at)

    def markup(self, until: str = "") -> None:
        """Up to the end of the file, a line feed, a section's `}`, or for `>` the end of this element."""
        element, depth, is_opening = "", 0, False
        while token := _IN_MARKUP.search(self._source, self._at):
            word = token[0].lower()
            self._page.feed(self._take(token.start() if word == "@" else token.end()))
            if word == "@":
                self._transition()
            elif until == "}" and word in "{}":
                depth += 1 if word == "{" else -1
            elif until == ">" and word.lstrip("</") == (element := element or word.lstrip("</")):
                is_opening = not word.startswith("</")
                depth += 1 if is_opening else -1
            elif until == ">" and word.endswith(">"):
                depth -= is_opening and (word == "/>" or element in _VOID)
                is_opening = False
            if word.endswith(until or "\0") and depth < (until != "}"):
                return
        self._take(len(self._source))

    def _transition(self) -> None:
        """What an `@` starts."""
        before = self._source[max(0, self._at - 60) : self._at]
        self._take(self._at + 1)
        sign = self._source[self._at : self._at + 1]
        if sign == "@" or (self.is_a_component and self._sees(_BINDING)):
            self._take(self._at + 1)
        elif sign == "*":
            self._skip_past("*@")
        elif sign == "{":
            self._take(self._at + 1)
            self._code("}")
        elif directive := self._sees(_DIRECTIVE):
            self._directive(directive[1], directive[2].strip().rstrip(";"))
            self._take(directive.end())
        elif self._sees(_STATEMENT):
            self._statement()
        elif not self._declaration() and (sign == "(" or self._sees(_NAME)):
            self._output(is_quoted_anyway=bool(_OF_A_TAG_HELPER.search(before)))

    def _skip_past(self, ending: str) -> None:
        end = self._source.find(ending, self._at + 1)
        self._take(len(self._source) if end < 0 else end + len(ending))

    def _directive(self, name: str, rest: str) -> None:
        if name == "using":
            self.usings.append((self._line, f"using {rest};"))
        elif name == "inject":
            self.members.append((self._line, f"{rest};"))
        elif name in ("attribute", "page"):
            self.attributes.append((self._line, rest if name == "attribute" else f"[{PAGE}({rest}\n)]"))
        elif name == "model":
            self.model = rest
        elif name == "inherits" and self.is_a_component:
            self.base = rest

    def _declaration(self) -> bool:
        """Of a section or of members, if one starts here."""
        opening = self._sees(_SECTION) or self._sees(_MEMBERS) or self._sees(_HELPER)
        if opening is None:
            return False
        self._take(opening.end())
        if opening[0].startswith("section"):
            self._nested("}")
            return True
        body, self.out = self.out, self.members
        if opening[0].startswith("helper"):
            self._write("void")
            self._statement()
        else:
            self._code("}")
        self.out = body
        return True

    def _statement(self) -> None:
        is_a_do = self._source.startswith("do", self._at)
        while self._at < len(self._source):
            self._code("{")
            self._write("{")
            self._code("}")
            self._write("}")
            if (gap := self._sees(_GOES_ON)) is None:
                break
            self._take(gap.end())
        if is_a_do and self._sees(_END_OF_DO):
            self._code(";")
            self._write(";")

    def _output(self, *, is_quoted_anyway: bool) -> None:
        place, leading = self._page.place()
        self._page.feed(HOLE)
        text, is_raw = json.dumps(leading), self._sees(_RAW)
        if is_raw:
            self._write(f"WriteLiteral({text} + (")
            self._take(is_raw.end())
            self._code(")")
        else:
            is_at_risk = place in _DESPITE_ENCODING and not (is_quoted_anyway or self.is_a_component)
            self._write(f"WriteLiteral({text} + Encode(" if is_at_risk else "Write((")
            self._expression()
        self._write("));")

    def _expression(self) -> None:
        is_explicit = (name := self._sees(_NAME)) is None
        self._copy(name.end() if name else self._at)
        while link := self._sees(_LINK):
            self._copy(link.end())
            if closer := CLOSERS.get(link[0][-1]):
                self._code(closer)
                self._write(closer)
            if is_explicit:
                break

    def _code(self, until: str) -> None:
        """Copies C# up to a sign that no bracket encloses, and drops that sign."""
        depth, starts_a_statement = 0, until == "}"
        while token := _IN_CODE.search(self._source, position := self._at):
            # Pieces are joined by line feeds, so one ends only where markup starts.
            while token and not (token[0] == until and not depth):
                starts_a_statement &= not self._source[position : token.start()].strip()
                is_marked = token["transition"] and self._source[token.end() : token.end() + 1] in "*<:"
                if is_marked or (starts_a_statement and (token["transition"] or token["tag"])):
                    break
                depth += (token[0] in CLOSERS) - (token[0] in CLOSERS.values() and depth > 0)
                starts_a_statement = token[0] in "{};:" or (starts_a_statement and bool(token["comment"]))
                token = _IN_CODE.search(self._source, position := token.end())
            if token is None:
                break
            self._copy(token.start())
            if token[0] == until:
                self._take(token.end())
                return
            self._markup_in_code()
        self._copy(len(self._source))

    def _markup_in_code(self) -> None:
        start = self._source[self._at : self._at + 2]
        if start == "<!":
            self._skip_past("-->" if self._source.startswith("<!--", self._at) else ">")
        elif start == "@<":
            self._take(self._at + 1)
            self._write("_ => {")
            self._nested(">")
            self._write("}")
        elif start == "@:":
            self._take(self._at + 2)
            self._nested("\n")
        else:
            self._nested(">" if start[0] == "<" else "@")

    def _nested(self, until: str) -> None:
        """Markup in code. With `@`, one transition."""
        self._depth += 1
        if self._depth > limits.SYNTAX_DEPTH:
            self._write("#")  # The parser then reports this line as the first that was not read.
            self._take(len(self._source))
        elif until == "@":
            self._transition()
        else:
            self.markup(until)
        self._depth -= 1
