"""Bytes to text, so that a file has the same lines however it was saved."""

import codecs
import os
import re
import warnings

from probata.core import lazy

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)

# PEP 263: a comment on the first line, or on the second after a blank line or another comment.
_COOKIE = lazy.pattern(
    rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?(coding[:=][ \t]*([-\w.]+))"
)

_NON_LATIN = ["cp932", "euc_jp", "gb18030", "big5", "cp949", "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256"]
_WESTERN = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode(data: bytes) -> str | None:
    """The text, with every line ending in a bare line feed, or None if the data is binary."""
    if not data:
        return ""
    text = _wide(data) or (None if b"\0" in data else _narrow(data))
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


def _wide(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if b"\0" not in data:
        return None
    if bytes(7) in data or len(data) % 2:
        return None  # No encoding spells text with so many zeros in a row, or with half a unit.
    # With no mark, the right encoding is the one in which the file reads as code does: largely ASCII.
    for _, encoding in _MARKS:
        text = _strictly(data, encoding)
        if text and "\0" not in text and len(text.encode("ascii", "ignore")) * 4 >= len(text):
            return text
    return None


def _narrow(data: bytes) -> str:
    if data.startswith(codecs.BOM_UTF8):
        return _western(data)
    return _declared(data) or _strictly(data, "utf-8") or _non_latin(data) or _western(data)


def _declared(data: bytes) -> str | None:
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


def _non_latin(data: bytes) -> str | None:
    """Guess at Chinese, Japanese, Cyrillic and the like, where half a character may look like a backslash."""
    runs = re.findall(rb"[\x80-\xff](?:[\x40-\x7e]?[\x80-\xff])*", data)
    # Accents stand alone among ASCII letters, while other scripts fill whole words.
    if sum(map(len, runs)) < 3 * len(runs):
        return None
    from charset_normalizer import from_bytes

    sample = b" ".join(re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", data))
    guess = from_bytes(sample, cp_isolation=_NON_LATIN, preemptive_behaviour=False).best()
    return _strictly(data, guess.encoding) if guess else None


def _western(data: bytes) -> str:
    """Read what is valid as UTF-8, and every other byte as Windows-1252."""
    return data.decode("utf-8", "surrogateescape").translate(_WESTERN)


def _strictly(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except (LookupError, ValueError):
        return None
