"""Measures and wraps text by the cells that it takes in a terminal, where a Chinese character takes two."""

from probata.core import lazy

_WIDE = "\u3000-\u9fff\uff00-\uffef"
# Chinese breaks between any two characters, but not after an opening mark or before a closing one.
_UNBROKEN = lazy.pattern(f"( *)([（“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：！？）”]*)")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def wrapped(text: str, cells: int) -> list[str]:
    """A word that is too long, such as a path, stays whole."""
    lines: list[str] = []
    used = 0
    for gap, word in _UNBROKEN.findall(text.rstrip(" ")):
        used += len(gap) + width(word)
        if lines and used <= cells:
            lines[-1] += gap + word
        else:
            lines.append(word)
            used = width(word)
    return lines
