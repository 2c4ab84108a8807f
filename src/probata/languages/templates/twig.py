"""Parses Twig, which is Jinja but for its escaping strategies, its mappings and its conditions."""

import re

from probata.core import lazy
from probata.languages.templates import rewriting
from probata.languages.templates.nodes import Template

_PIECES = lazy.pattern(
    r"\{#(?:(?!#\}).)*+(?:#\})?|\{\{[-~]?((?:(?!\}\}(?!\})|\{\{).)*+)\}\}|\{%[-~]?((?:(?!%\}|\{%).)*+)%\}",
    re.DOTALL,
)
_STRATEGY = lazy.pattern(r"""\|\s*(?:e|escape)\(\s*["'](js|css|url|html_attr)["'][^)]*\)""")
_STRATEGIES = {
    "js": "escapejs",
    "css": "escape_attribute",
    "html_attr": "escape_attribute",
    "url": "urlencode",
}
_INCLUDE = lazy.pattern(r"""(?:include|embed)[\s(]+(["'][^"']+["'])(.*)""")
_ENTRY = lazy.pattern(r"""[{,]\s*["']?(\w+)["']?\s*:""")
# `raw` counts only as the last filter.
_IDLE = lazy.pattern(r"\|\s*raw\s*(?=\|)|\bapp\.(?=request\b)")


def parse(path: str, text: str) -> Template:
    return rewriting.parse(path, text, _PIECES, _piece)


def _piece(piece: re.Match[str]) -> str:
    source = " ".join((piece[1] or piece[2] or "").rstrip("-~").split())
    source = _IDLE.sub("", _STRATEGY.sub(lambda found: f"|{_STRATEGIES[found[1]]}", source))
    source = source.replace("request.get(", "request.query.get(")
    if included := _INCLUDE.match(source):
        given = _ENTRY.sub(r", \1=", included[2]).replace("}", " ").removesuffix(")")
        return f"{{% include {included[1]} {given} %}}"
    if piece[1] is not None:
        return f"{{{{ {rewriting.shown(source)} }}}}"
    if source.startswith("set ") and "=" in source:
        names, _, value = source.partition("=")
        source = f"{names} = {rewriting.shown(value)}"
    source = re.sub(r"^for \w+ ?, ?", "for ", re.sub(r"^(end)?apply\b", r"\1filter", source))
    return f"{{% {source} %}}" if source else ""
