"""Turns a page with `<?php` tags into plain code on the same lines, in which inline HTML is echoed."""

import re

from probata.core import lazy
from probata.languages.braces import tokens

_LITERALS = (
    r"""<<<[ \t]*["']?(?P<label>\w++)["']?\r?\n.*?(?:(?<=\n)[ \t]*(?P=label)\b|\Z)"""
    r"""|'(?:[^'\\]|\\.)*+'|"(?:\{\$[^{}\n]{0,200}\}|[^"\\]|\\.)*+"|`(?:[^`\\]|\\.)*+`"""
)
_COMMENTS = r"(?://|\#(?!\[))(?:[^\n?]|\?(?!>))*+|/\*.*?(?:\*/|\Z)"
TOKENS = tokens(_LITERALS, _COMMENTS)

OPENING = lazy.pattern(r"<\?(?:php\b|=|(?=[\s$]|(?:echo|if|print)\b))", re.IGNORECASE)
_IN_CODE = lazy.pattern(
    rf"(?P<comment>{_COMMENTS})|{_LITERALS}|(?P<close>\?>)|(?P<halt>\b__halt_compiler\b)", re.DOTALL
)


def plain_code(page: str, *, starts_in_code: bool = False, keeps_markup: bool = True) -> str:
    pieces: list[str] = []
    position, last = 0, ";"
    while position < len(page):
        if not starts_in_code:
            opening = OPENING.search(page, position)
            markup = page[position : opening.start() if opening else None]
            is_blank = not markup.strip()
            # A closing tag ends a statement. Where none may stand, as before a `case`, it is left out.
            if last not in ";{:" and not (last == "}" and is_blank):
                pieces.append(";")
            pieces.append(_echoed(markup) if keeps_markup and not is_blank else "\n" * markup.count("\n"))
            if opening is None:
                break
            pieces.append(" echo " if opening[0] == "<?=" else " ")
            position = opening.end()
        starts_in_code = False
        code, position, last = _up_to_the_closing_tag(page, position)
        pieces.append(code)
    else:
        pieces.append("" if last in ";{:}" or not page.rstrip().endswith("?>") else ";")
    return "".join(pieces)


def _echoed(markup: str) -> str:
    return "echo '{}';".format(markup.replace("\\", "\\\\").replace("'", "\\'"))


def _up_to_the_closing_tag(page: str, start: int) -> tuple[str, int, str]:
    """The code, where the markup after it starts, and its last character outside a comment."""
    position, last = start, ";"
    comment = None
    for token in _IN_CODE.finditer(page, start):
        last = page[position : token.start()].rstrip()[-1:] or last
        if token["halt"]:
            return page[start : token.start()], len(page), ";"
        if token["close"]:
            code = page[start : token.start()]
            if comment and comment.end() == token.start() and not comment[0].startswith("/*"):
                # The tag ends a line's comment, which would otherwise swallow the rest of the line.
                code = f"{page[start : comment.start()]}/*{comment[0].replace('*/', '')} */"
            return code, token.end(), last
        position, comment = token.end(), token if token["comment"] else None
        last = last if comment else '"'
    return page[start:], len(page), ";"
