"""Tells what a place in a text stands inside, by its indentation and with no grammar."""

from collections.abc import Iterator

from probata.core import lazy
from probata.core.secrets.literals import line_before

_LOOK_BACK = 4000
_OPEN_ON_THE_LINE = lazy.pattern(r"""([\w.-]{1,60}+)["']?(?: ?(?::|=>?) ?\{|\( ?\{?)[^(){}]*+$""")
_OPENS_A_BLOCK = lazy.pattern(r"""([\w.-]{1,60}+)["']?(?::|(?: ?(?::|=>?))? ?[(\[{]++)\s*+(?:#.*)?$""")
_CONDITION = lazy.pattern(r"\s*+(?:if|elif|for|while|with)\b")
_HEADING = lazy.pattern(r"(?m)^\[([\w.-]{1,80}+)\]$")


def enclosing_lines(text: str, at: int) -> Iterator[str]:
    """Each line above that is indented less than the last, the nearest first."""
    *above, own = text[max(0, at - _LOOK_BACK) : at].split("\n")
    depth = _indentation(own)
    for line in reversed(above):
        if line.strip() not in ("", "{") and _indentation(line) < depth:
            depth = _indentation(line)
            yield line


def section_of(text: str, at: int) -> str:
    """The key, call or `[heading]` whose entry starts at `at`."""
    if opened := _OPEN_ON_THE_LINE.search(line_before(text, at)):
        return opened[1]
    if line := next(enclosing_lines(text, at), ""):
        opened = _OPENS_A_BLOCK.search(line[-200:])
        return opened[1] if opened and not _CONDITION.match(line) else ""
    headings = _HEADING.findall(text, max(0, at - _LOOK_BACK), at)
    return headings[-1] if headings else ""


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
