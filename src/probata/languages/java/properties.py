"""Reads `.properties` files."""

from collections.abc import Iterator

from probata.core import lazy
from probata.languages.java.literals import unescaped

_CONTINUATION = lazy.pattern(r"(?m)^([ \t]*[#!].*)|(\\\\)|\\\n[ \t]*")
_ENTRY = lazy.pattern(r"(?m)^[ \t]*((?:[^\s=:#!\\]|\\.)(?:[^\s=:\\]|\\.)*+)[ \t]*[=:]?[ \t]*(.*)")


def entries(text: str) -> Iterator[tuple[str, str]]:
    joined = _CONTINUATION.sub(lambda found: found[2] or "", text)
    return ((unescaped(key), unescaped(value).rstrip()) for key, value in _ENTRY.findall(joined))
