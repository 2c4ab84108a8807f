"""Bytes to text, so that a file has the same lines however it was saved."""

import os
import re
import warnings

from probata.core import lazy

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_NARROW = ["utf_8", "cp1252", "cp1251", "koi8_r", "cp932", "euc_jp", "gb18030", "big5", "cp949"]
"""Each reads ASCII as ASCII, so a wrong guess can garble a string and cannot hide the code around it."""

# PEP 263: a comment on the first line, or on the second after a blank line or another comment.
_COOKIE = lazy.pattern(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?(coding[:=][ \t]*([-\w.]+))"
)


def decode(data: bytes) -> str | None:
    """The text, with every line ending in a bare line feed, or None if the data is binary."""
    text = _declared(data) or _plain(data) or _guessed(data)
    if text is None or "\0" in text:
        return None
    text = text.lstrip("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    return text if not text or text.endswith("\n") else text + "\n"


def path_text(path: str | os.PathLike[str]) -> str:
    """A path with forward slashes, in which bytes that are not UTF-8 read `\\xNN`."""
    if isinstance(path, str) and path.isascii() and "\\" not in path:
        return path
    # A name that really holds `\x` is escaped too, so that no two files get the same text.
    raw = os.fsencode(os.fspath(path).replace(os.sep, "/")).replace(b"\\x", b"\\x5cx")
    return raw.decode("utf-8", "backslashreplace")


def _plain(data: bytes) -> str | None:
    """Valid UTF-8 is never left to a guess, which takes a row of unusual symbols for Chinese."""
    return None if b"\0" in data else _strictly(data, "utf_8")


def _guessed(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    candidates = _WIDE if b"\0" in data else _NARROW
    guess = from_bytes(data, cp_isolation=candidates, preemptive_behaviour=False).best()
    return None if guess is None else str(guess)


def _declared(data: bytes) -> str | None:
    """As Python would run it: under `# coding: utf-7`, what looks like a comment can be code."""
    cookie = _COOKIE.match(data)
    if not cookie:
        return None
    # Python drops what editors append to these names, as in `latin-1-unix`.
    encoding = re.sub(r"(?i)^(utf.8|latin.1|iso.8859.1)[-_].*", r"\1", cookie[2].decode())
    # An encoding in which its own declaration cannot be read is not this file's.
    if _strictly(cookie[1], encoding) != cookie[1].decode():
        return None
    with warnings.catch_warnings(action="ignore"):  # The escape codecs warn of unknown escapes.
        text = _strictly(data, encoding)
    # UTF-7 and the escape codecs can spell half of a surrogate pair, which no report could hold.
    return text and text.encode("utf-8", "replace").decode()


def _strictly(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except (LookupError, ValueError):
        return None
