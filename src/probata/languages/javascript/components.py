"""Turns a Vue or Svelte component into one script, in which everything keeps its line.

Each place where the template writes markup becomes a function that sets `innerHTML`.
"""

import html
import re
from collections.abc import Iterator

from probata.core import lazy

SUFFIXES = (".vue", ".svelte")

_BLOCK = lazy.pattern(r"""(?s)<!--.*?-->|<(script|style)\b((?:[^>"']|"[^"]*+"|'[^']*+')*+)>(.*?)</\1\s*>""")
_BRACED = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+"
_MARKUP = lazy.pattern(
    rf"""(?<=\s)(?:v-html|(?:v-bind)?:(?:innerHTML|inner-html|srcdoc)(?:\.prop)?)=(?:"([^"]*+)"|'([^']*+)')"""
    rf"|\{{@html\s({_BRACED})\}}"
)
_LOOPS = (
    lazy.pattern(r"""\sv-for="\(?\s*(?P<item>[\w$]+|\{[^{}"]*\})[^"]*?\s(?:in|of)\s(?P<items>[^"]*+)\""""),
    lazy.pattern(r"\{#each\s(?P<items>[^{}]*?)\sas\s+(?P<item>[\w$]+|\{[^{}]*\})"),
)
_EXPORT = lazy.pattern(r"(?m)^[ \t]*export default\b")
_VARIABLE = lazy.pattern(r"""'[^']*+'|"[^"]*+"|(?<![\w$.])([A-Za-z_][\w$]*)""")
_COMPONENT = "$component"
_OFFERS = {"computed": "computed.{}()", "methods": "methods.{}", "data": "data().{}", "setup": "setup().{}"}
"""The options of a Vue component from which its template takes a name."""


def script_of(text: str) -> str:
    blocks = list(_BLOCK.finditer(text))
    scripts = [block for block in blocks if block[1] == "script"]
    template = _BLOCK.sub(lambda block: re.sub(r"[^\n]", " ", block[0]), text)
    pieces = {block.start(3): block[3] for block in scripts}
    options = ""
    if _MARKUP.search(template) and not any("setup" in block[2] for block in scripts):
        for start, code in list(pieces.items()):
            if not options and _EXPORT.search(code):
                options = code
                pieces[start] = f"{_EXPORT.sub(f'const {_COMPONENT} =', code, 1)};export default {_COMPONENT}"
    pieces |= dict(_writes(template, options))
    script, line = list[str](), 0
    for start, code in sorted(pieces.items()):
        gap = text.count("\n", 0, start) - line
        script += ["\n" * gap, ";", code]
        line += gap + code.count("\n")
    return "".join(script) + "\n"


def _writes(template: str, options: str) -> Iterator[tuple[int, str]]:
    loops = [loop for pattern in _LOOPS for loop in pattern.finditer(template)]
    for found in _MARKUP.finditer(template):
        value = html.unescape(found[found.lastindex or 0])
        used, steps = _variables(value), list[str]()
        for loop in (loop for loop in reversed(loops) if loop.start() < found.start()):
            if bound := used & _variables(loop["item"]):
                used = used - bound | _variables(loop["items"])
                steps.insert(
                    0, " ".join(f"for (const {loop['item']} of {html.unescape(loop['items'])})".split())
                )
        offered = [_offered(name, options) for name in sorted(used) if _is_in(name, options)]
        yield (
            found.start(),
            f"(() => {{{''.join(offered)} {' '.join(steps)} ({{}}).innerHTML = ({value}) }});",
        )


def _variables(code: str) -> set[str]:
    return set(_VARIABLE.findall(code)) - {""}


def _is_in(name: str, options: str) -> bool:
    is_keyword = name in ("true", "false", "null", "undefined", "typeof", "new", "in", "as", "this", "void")
    return not is_keyword and re.search(rf"\b{re.escape(name)}\b", options) is not None


def _offered(name: str, options: str) -> str:
    ways = [way for option, way in _OFFERS.items() if re.search(rf"\b{option}\s*[:(]", options)]
    return f"const {name} = {' || '.join(f'{_COMPONENT}.{way.format(name)}' for way in (*ways, '{}'))};"
