"""Tells the output of a minifier from code that someone wrote."""

from probata.core import lazy, limits
from probata.languages.braces import QUOTED

_LITERAL = lazy.pattern(f"{QUOTED}|`[^`]*+`")
_STRING = lazy.pattern(QUOTED)
_SYNTAX = lazy.pattern(r"[;(=]")
_CHARACTERS_PER_SIGN = 25
"""Minified code has one of those signs in about ten characters, and a table of data next to none."""
_BLOCK = lazy.pattern(r"\)\{|[\w)]=>")
_BLOCKS_IN_ALL, _BLOCKS_IN_CODE = 100, 10
"""Tables dilute those signs, and a quote in a regular expression turns code and strings inside out. So many
blocks with no space before them still tell, unless they are all in strings."""


def is_minified(text: str) -> bool:
    """Most of its text is code on very long lines. A long string or a long list of numbers is not that."""
    long = [line for line in text.split("\n") if len(line) > limits.MINIFIED_LINE_CHARACTERS]
    if 2 * sum(map(len, long)) < len(text):
        return False
    # A line with many backticks may start inside a template, so that the code stands between each pair.
    bare = ((_LITERAL if line.count("`") <= 2 else _STRING).sub("_", line) for line in long)
    code = "".join(line for line in bare if len(line) > limits.MINIFIED_LINE_CHARACTERS // 2)
    if len(_BLOCK.findall(code)) >= _BLOCKS_IN_CODE and len(_BLOCK.findall("".join(long))) >= _BLOCKS_IN_ALL:
        return True
    return bool(code) and len(_SYNTAX.findall(code)) * _CHARACTERS_PER_SIGN > len(code) > code.count(" ") * 10
