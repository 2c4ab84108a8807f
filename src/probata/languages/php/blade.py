"""Rewrites a Blade template as the page that it compiles to, as far as its output and variables go."""

import re

from probata.core import lazy

SUFFIX = ".blade.php"

_SYNTAX = lazy.pattern(
    r"(?P<inert>\{\{--.*?(?:--\}\}|\Z)|@verbatim\b.*?(?:@endverbatim|\Z)|@\{\{|@@)"
    r"|(?P<own><\?(?:php\b|=).*?(?:\?>|\Z))"
    r"|\{!!(?P<raw>(?:(?!\{!!).)*?)!!\}|\{\{(?P<escaped>(?:(?!\{\{).)*?)\}\}"
    r"|@php\b(?![ \t]*\()(?P<code>.*?)(?:@endphp|\Z)"
    r"|(?<!\w)@(?P<directive>\w+)[ \t]*\(",
    re.DOTALL,
)
_BRACKETS = lazy.pattern(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[()]""")
_LONGEST_DIRECTIVE = 5000
_DIRECTIVES = {
    "foreach": "foreach ({}) {{}}",
    "forelse": "foreach ({}) {{}}",
    "php": "({});",
    "include": "view({});",
    "includeIf": "view({});",
}


def page_of(template: str) -> str:
    pieces: list[str] = []
    position = 0
    while found := _SYNTAX.search(template, position):
        pieces.append(template[position : found.start()])
        position = found.end()
        if found["directive"]:
            position = _closed_at(template, position)
            arguments = template[found.end() : position - 1]
            form = _DIRECTIVES.get(found["directive"]) if arguments else None
            pieces.append(f"<?php {form.format(arguments)} ?>" if form else "\n" * arguments.count("\n"))
        else:
            pieces.append(_compiled(found))
    return "".join(pieces) + template[position:]


def _compiled(found: re.Match[str]) -> str:
    if found["raw"]:
        return f"<?php echo {found['raw']} ?>"
    if found["escaped"]:
        return f"<?php echo htmlspecialchars({found['escaped']}) ?>"
    if found["code"]:
        return f"<?php {found['code']} ?>"
    return found["own"] or "\n" * found[0].count("\n")


def _closed_at(template: str, start: int) -> int:
    depth = 1
    for token in _BRACKETS.finditer(template, start, start + _LONGEST_DIRECTIVE):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return start
