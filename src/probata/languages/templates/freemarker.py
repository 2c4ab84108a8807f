"""Parses FreeMarker, which escapes only in a file or a section whose output format is markup."""

import re

from probata.core import lazy
from probata.languages.templates import rewriting
from probata.languages.templates.nodes import Template

_PIECES = lazy.pattern(
    r"<#--(?:(?!-->).)*+(?:-->)?|\$\{(?P<printed>[^{}]*+)\}"
    r"""|<(?P<end>/?)(?P<sign>[#@])(?P<name>[\w.]*+)(?P<rest>(?:"[^"]*+"|'[^']*+'|\([^()]*+\)|[^<>"'])*+)>""",
    re.DOTALL,
)
_BUILT_IN = lazy.pattern(r"\?(\w+)")
_DEFAULT = lazy.pattern(r"!(?!=)(?=\s*[\w\"'(])")
_FILTERS = {
    **dict.fromkeys(("html", "xhtml", "xml", "esc"), "escape"),
    **dict.fromkeys(("c", "size", "number", "datetime", "has_content", "index", "counter"), "int"),
    **dict.fromkeys(("upper_case", "lower_case", "cap_first", "uncap_first", "if_exists"), "string"),
    **dict.fromkeys(("url", "url_path"), "urlencode"),
    "json_string": "js_string",
    "no_esc": "safe",
}
_SECTIONS = {"autoesc": "true", "noautoesc": "false", "noescape": "false"}


def parse(path: str, text: str) -> Template:
    return rewriting.parse(path, text, _PIECES, _piece)


def _piece(piece: re.Match[str]) -> str:
    if piece["printed"] is not None:
        return f"{{{{ {_expression(piece['printed'])} }}}}"
    name, rest = piece["name"], " ".join((piece["rest"] or "").removesuffix("/").split())
    if piece["sign"] == "@":
        return "" if piece["end"] else f"{{{{ {name}({_expression(rest)}) }}}}"
    command = _end_of(name) if piece["end"] else _command(name, rest)
    return f"{{% {command} %}}" if command else ""


def _command(name: str | None, rest: str) -> str:
    if name == "list":
        listed, _, variables = rest.rpartition(" as ")
        return f"for {variables.rpartition(',')[2]} in {_expression(listed)}"
    if name in ("assign", "local", "global") and "=" in rest:
        return f"set {_expression(rest)}"
    if name in ("include", "import"):
        return f"{name} {rest}"
    if name == "macro":
        called, *parameters = re.findall(r"(?<![=\w\"'])\w+", rest) or [""]
        return f"macro {called}({', '.join(parameters)})"
    if name in ("escape", "outputformat") or (name == "ftl" and "output_format" in rest):
        is_on = re.search(r"(?i)html|xml", rest) and not re.search(r"auto_esc\s*=\s*false", rest)
        return f"autoescape {bool(is_on)}"
    return f"autoescape {_SECTIONS[name]}" if name in _SECTIONS else ""


def _end_of(name: str) -> str:
    if name in ("escape", "outputformat", *_SECTIONS):
        return "endautoescape"
    return {"list": "endfor", "macro": "endmacro"}.get(name, "")


def _expression(source: str) -> str:
    source = _BUILT_IN.sub(lambda found: f"|{_FILTERS.get(found[1], found[1])}", source.replace("??", "|int"))
    source = _DEFAULT.sub(" or ", source).replace("!", "")
    return rewriting.shown(re.sub(r"\bRequestParameters\b", "request.param", source))
