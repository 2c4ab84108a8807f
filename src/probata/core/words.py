"""Splits a name into its words, however they are joined."""

from functools import lru_cache

from probata.core import lazy

_WORD = lazy.pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(maxsize=4096)
def spoken(name: str) -> str:
    """`user id`, of `user_id2`, `userId` or `USER-ID`. Digits are left out."""
    return " ".join(_WORD.findall(name)).lower()
