"""Splits a name into its words, however they are joined."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(maxsize=4096)
def spoken(name: str) -> str:
    """`user id`, of `user_id2`, `userId` or `USER-ID`. Digits are left out."""
    return " ".join(_WORD.findall(name)).lower()
