"""The values of Go's literals."""

from probata.languages.escapes import unescaped

_LONGEST_NUMBER = 18


def string(written: str) -> str:
    """Of a string or a rune, with its quotes."""
    if written.startswith("`"):
        return written[1:-1].replace("\r", "")
    return unescaped(written[1:-1])


def number(written: str) -> int | float | None:
    """None if it is too large to matter, or not real."""
    digits = written.replace("_", "")
    if len(digits) > _LONGEST_NUMBER:
        return None
    try:
        if digits.isdecimal():
            return int(digits, 8 if digits.startswith("0") else 10)
        return int(digits, 0) if digits[:2].lower() in ("0x", "0o", "0b") else float(digits)
    except ValueError:
        return None
