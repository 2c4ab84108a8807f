"""Parses untrusted TOML."""

from probata.core import lazy, limits

_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = lazy.pattern(rf"(?:\.[ \t]*+(?:{_PART})[ \t]*+){{{limits.SYNTAX_DEPTH}}}")


class TooDeepError(ValueError):
    pass


def load_toml(text: str) -> dict[str, object]:
    """Raises `ValueError`, whose message is a phrase."""
    import tomli  # Python's own copy of it reads TOML 1.1 only from 3.15 on.

    # Each dot of a key opens a table, and the parser's time and memory grow with the square of their number.
    if not _LONG_KEY.search(text):
        try:
            return tomli.loads(text)
        except RecursionError:
            pass
    raise TooDeepError("it is nested too deeply")
