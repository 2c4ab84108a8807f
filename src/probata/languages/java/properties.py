"""Reads `.properties` files."""

import re
from collections.abc import Iterator

from probata.languages.java.literals import unescaped

_CONTINUATION = re.compile(r"(?m)^([ \t]*[#!].*)|(\\\\)|\\\n[ \t]*")
_ENTRY = re.compile(r"(?m)^[ \t]*((?:[^\s=:#!\\]|\\.)(?:[^\s=:\\]|\\.)*+)[ \t]*[=:]?[ \t]*(.*)")


def entries(text: str) -> Iterator[tuple[str, str]]:
    joined = _CONTINUATION.sub(lambda found: found[2] or "", text)
    return ((unescaped(key), unescaped(value).rstrip()) for key, value in _ENTRY.findall(joined))
