"""Parses what a JSP prints with `${}`, JSTL's tags and Struts'. Only the tags escape."""

import posixpath
import re
from collections.abc import Iterator

from probata.core import lazy, limits
from probata.core.claims import HOLE
from probata.languages.templates import rewriting
from probata.languages.templates.nodes import Template

PIECES = lazy.pattern(
    r"<%--(?:(?!--%>).)*+(?:--%>)?|<%(?P<sign>[@=!]?)(?P<code>(?:(?!%>).)*+)(?:%>)?"
    r"|(?<!\\)\$\{(?P<expression>[^{}]*+)\}"
    r"""|<(?P<end>/?)\w++:(?P<tag>\w++)(?P<rest>(?:<%=(?:(?!%>|<%).)*+%>|"[^"]*+"|'[^']*+'|[^<>"'])*+)>""",
    re.DOTALL,
)
_ATTRIBUTE = lazy.pattern(r"""(?<![\w:-])([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_EXPRESSION = lazy.pattern(r"[$%]\{([^{}]*)\}")
_FROM_THE_REQUEST = lazy.pattern(r"(?<![\w.])(param|header|cookie)(?:Values)?\b|#(?:parameters)\b")
_ATTRIBUTE_READ = r"""\s*(?:\(\w+\)\s*)?request\.getAttribute\("(\w+)"\)\s*"""
_ESCAPER = lazy.pattern(r"\w+:(?:escapeXml|forHtml\w*|forXml\w*)\(")


def parse(path: str, text: str) -> Template:
    return rewriting.parse(path, text, PIECES, _Page().piece)


def parameters_passed(text: str) -> Iterator[tuple[str, str]]:
    """The file's name of each page that it includes, with each parameter that it gives that page."""
    included = ""
    for piece in (one for one in PIECES.finditer(text) if one["tag"]):
        said = attributes_of(piece["rest"])
        if piece["tag"] in ("import", "include"):
            is_open = not (piece["end"] or piece["rest"].endswith("/"))
            included = posixpath.basename(said.get("url") or said.get("page", "")) if is_open else ""
        elif piece["tag"] == "param" and included and "name" in said:
            yield included, said["name"]


def attributes_of(tag: str) -> dict[str, str]:
    return {name: double or single for name, double, single in _ATTRIBUTE.findall(tag)}


class _Page:
    def __init__(self) -> None:
        self._stack: list[str] = []
        """The elements of Struts' open iterators, whose properties go by their bare names."""
        self._attributes: set[str] = set()
        """The Java variables that hold an attribute of the request."""

    def piece(self, piece: re.Match[str]) -> str:
        if piece["expression"] is not None:
            return f"{{{{ {_expression(piece['expression'])} }}}}"
        if piece["code"] is not None:
            return self._java(piece["sign"], piece["code"])
        if piece["end"]:
            del self._stack[len(self._stack) - (piece["tag"] == "iterator") :]
            return "{% endfor %}" if piece["tag"] in ("forEach", "iterator") else ""
        return self._tag(piece["tag"], attributes_of(piece["rest"])) if piece["tag"] else ""

    def _java(self, sign: str, code: str) -> str:
        if sign == "@":
            return self._tag("include", attributes_of(code)) if code.split()[:1] == ["include"] else ""
        if sign == "=":
            read = re.fullmatch(_ATTRIBUTE_READ, code)
            name = read[1] if read else f"java_{code.strip()}" if code.strip() in self._attributes else ""
            return f"{{{{ {name} }}}}"
        # One that is assigned again may have been escaped.
        self._attributes -= set(re.findall(r"\b(\w++)\s*+=", code))
        kept = re.findall(rf"\b(\w++)\s*+={_ATTRIBUTE_READ};", code)
        kept = [(name, key) for name, key in kept if len(re.findall(rf"\b{name}\s*=(?!=)", code)) == 1]
        self._attributes.update(name for name, _ in kept)
        return "".join(f"{{% set java_{name} = {key} %}}" for name, key in kept)

    def _tag(self, name: str, said: dict[str, str]) -> str:
        value = _spliced(said.get("value") or said.get("items", ""))
        if name in ("out", "property"):
            is_raw = "false" in (said.get("escapeXml"), said.get("escapeHtml"), said.get("escape"))
            value = value if name == "out" else self._on_the_stack(said.get("value", ""))
            escaping = (
                "escapejs" if said.get("escapeJavaScript") == "true" else "safe" if is_raw else "escape"
            )
            return f"{{{{ ({value})|{escaping} }}}}"
        if name == "forEach":
            return f"{{% for {said.get('var', '_')} in {value} %}}"
        if name == "iterator":
            listed = self._on_the_stack(said.get("value", ""))
            self._stack.append(said.get("var") or said.get("id") or f"element_{len(self._stack)}")
            return f"{{% for {self._stack[-1]} in {listed} %}}"
        if name == "set" and "var" in said:
            return f"{{% set {said['var']} = {value or 0} %}}"
        if name == "include" and (other := said.get("page") or said.get("file") or said.get("value")):
            other = other if other.startswith(("/", ".")) else f"./{other}"
            return f'{{% include "{other}" %}}'
        return HOLE if name in ("url", "message", "text") else ""

    def _on_the_stack(self, source: str) -> str:
        source = _EXPRESSION.sub(r"\1", source).strip()
        if source.startswith("#"):
            return _expression(source).removeprefix("#request.").removeprefix("#")
        tops = self._stack[-limits.TEMPLATE_DEPTH :]
        if source in ("", "top"):
            return "".join(tops[-1:])
        return _expression(
            f"{tops[-1]}.{source}" if tops and source.partition(".")[0] not in tops else source
        )


def _spliced(value: str) -> str:
    """An attribute's text, with its expressions."""
    pieces = _EXPRESSION.split(value)
    return " ~ ".join(f"({_expression(one)})" if at % 2 else "'text'" for at, one in enumerate(pieces) if one)


def _expression(source: str) -> str:
    source = re.sub(r"\w+:forJavaScript\w*\(", "escapejs(", _ESCAPER.sub("escape(", source))
    source = re.sub(r"\bfn:(?:trim|to\w+Case|substring\w*)\(", "string(", source)
    source = re.sub(r"\b(?:request|page)Scope\.", "", re.sub(r"\b\w+:(?=\w+\()", "", source))
    source = _FROM_THE_REQUEST.sub(lambda found: f"request.{found[1] or 'param'}", source)
    is_a_test = "?" not in source and re.search(r"\b(empty|eq|ne|lt|gt|le|ge)\s", source)
    return "" if is_a_test else rewriting.shown(source)
