"""A piece of a language with braces, spelled the same however it is laid out or commented."""

import re

from probata.core import lazy
from probata.languages.braces import COMMENTS, QUOTED

_LITERAL = rf"{QUOTED}|`[^`]*+`"
_COMMENT = lazy.pattern(rf"({_LITERAL})|{COMMENTS}", re.DOTALL)
_SPACE = lazy.pattern(rf"({_LITERAL})|(?<=[\w$])(\s++)(?=[\w$])|\s+", re.DOTALL)


def without_comments(code: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or " ", code) if "//" in code or "/*" in code else code


def compact(code: str) -> str:
    """Without comments, and with a space only between two words."""
    if code.isidentifier():
        return code
    return _SPACE.sub(lambda found: found[1] or (" " if found[2] else ""), without_comments(code))
