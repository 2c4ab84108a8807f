"""Parses Thymeleaf, which escapes all but `th:utext` and `[( )]`."""

import re

from probata.core import lazy
from probata.languages.templates import rewriting
from probata.languages.templates.jsp import attributes_of
from probata.languages.templates.nodes import Template

_PIECES = lazy.pattern(
    r"<!--(?!/\*/)(?:(?!-->).)*+(?:-->)?|\[\((?P<inlined>\s*[$*]\{(?:(?!\)\]|\[\().)*+)\)\]"
    r"""|<(?P<tag>[a-zA-Z][\w:-]*+)(?P<rest>(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)>""",
    re.DOTALL,
)
_OWN = lazy.pattern(r"(?:th:|data-th-)(\w+)")
_VARIABLE = lazy.pattern(r"([$*])\{([^{}]*)\}")
_FRAGMENT = lazy.pattern(r"(?:~\{)?\s*([\w./-]+)")
_LINKS = ("href", "src", "action")


def parse(path: str, text: str) -> Template:
    return rewriting.parse(path, text, _PIECES, _piece)


def is_thymeleaf(text: str) -> bool:
    return "th:" in text or "data-th-" in text or "[(${" in text or "[[${" in text


def _piece(piece: re.Match[str]) -> str:
    if piece["inlined"]:
        return f"{{{{ ({_expression(piece['inlined'])})|safe }}}}"
    if not piece["tag"]:
        return ""
    attributes = attributes_of(piece["rest"])
    said = {own[1]: value for name, value in attributes.items() if (own := _OWN.fullmatch(name))}
    if not said:
        return rewriting.plain(piece[0])
    written = _bindings(said) + f"<{piece['tag']}"
    written += (
        "".join(f' {name}="{{{{ {_expression(said[name])} }}}}"' for name in _LINKS if name in said) + ">"
    )
    for name in ("insert", "replace", "include"):
        if fragment := _FRAGMENT.match(said.get(name, "")):
            written += f'{{% include "{fragment[1]}" %}}'
    if "utext" in said:
        above = piece[0].count("\n", 0, piece[0].find("utext"))
        written += "\n" * above + f"{{{{ ({_expression(said['utext'])})|safe }}}}"
    return written


def _bindings(said: dict[str, str]) -> str:
    """They hold for the rest of the page, since an element's end is not looked for."""
    pairs = re.findall(r"(\w+)\s*=\s*([$*]\{[^{}]*\})", said.get("with", ""))
    pairs = [(name, _expression(value)) for name, value in pairs]
    if each := re.match(r"\s*(\w+)[\w\s,]*:(.*)", said.get("each", ""), re.DOTALL):
        pairs.insert(0, (each[1], f"({_expression(each[2])})|first"))
    if "object" in said:
        pairs.append(("selected_", _expression(said["object"])))
    return "".join(f"{{% set {name} = {value} %}}" for name, value in pairs)


def _expression(source: str) -> str:
    source = source.strip()
    if source.startswith(("@", "#")):
        return ""  # A link within the application, or a message.
    if source.startswith("|"):
        source = " + ".join(
            ["'text'"] * (source[1:2] not in "$*") + [found[0] for found in _VARIABLE.finditer(source)]
        )
    source = re.sub(r"#strings\.escapeXml\(", "escape(", source)
    source = re.sub(r"(?<![\w.])param\b", "request.param", source)
    inner = _VARIABLE.sub(
        lambda found: f"({'selected_.' * (found[1] == '*')}{rewriting.shown(found[2])})", source
    )
    return rewriting.shown(inner)
