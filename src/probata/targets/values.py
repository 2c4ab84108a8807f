"""Checks the value of one setting, wherever it was written."""

import math
import os
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import get_args

from probata.core.report import Category
from probata.core.settings import FailOn
from probata.targets.globs import is_valid

_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


class BadValueError(Exception):
    """The message says what is wrong and what to write, but not where."""


def remedy(word: str, choices: Collection[str]) -> str:
    close = get_close_matches(word, choices, n=1, cutoff=0.75)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(choices)}."


def _choice(value: object, choices: Collection[str], noun: str) -> str:
    word = str(value).strip().lower().replace("-", "_")
    if word not in choices:
        raise BadValueError(f"{value!r} is not {noun}. {remedy(word, choices)}")
    return word


def _texts(value: object) -> list[str]:
    many = isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)
    items = list(value) if many and isinstance(value, Iterable) else [value]
    if not all(isinstance(item, str | os.PathLike) for item in items):
        raise BadValueError(f"{value!r} is not text. Use a string or a list of strings.")
    return [str(item) for item in items]


def _words(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(",".join(_texts(value)).replace(",", " ").split()))


def _level(value: object) -> str:
    return _choice(value, get_args(FailOn), "a level")


def _categories(value: object) -> tuple[Category, ...]:
    return tuple(Category(_choice(word, list(Category), "a category")) for word in _words(value))


def _globs(value: object) -> tuple[str, ...]:
    # Shells complete a folder as `./name`, which in git's syntax would match nothing.
    globs = tuple(glob[1:] if glob.startswith("./") else glob for glob in _texts(value))
    for glob in globs:
        if not is_valid(glob):
            raise BadValueError(f"{glob!r} is not a pattern. Write it as in .gitignore, such as 'build/'.")
    return globs


def _path(value: object) -> str:
    if not isinstance(value, str | os.PathLike) or not os.path.exists(value):
        raise BadValueError(f"{value} does not exist. Check the path.")
    return str(value)


def _file_name(value: object) -> str:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise BadValueError(f"{value!r} is not a path. Name a file.")
    return str(value)


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _TRUTH:
        raise BadValueError(f"{value!r} is neither on nor off. Use true or false.")
    return _TRUTH[word]


def _count(value: object) -> int:
    text = str(value).strip()
    if not text.isdecimal() or int(text) < 1:
        raise BadValueError(f"{value!r} is not a number of processes. Use a whole number, 1 or more.")
    return int(text)


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise BadValueError(f"{value!r} is not a time limit. Use a number of seconds above 0.")
    return seconds


CHECKS: dict[str, Callable[[object], object]] = {
    "fail_on": _level,
    "only": _categories,
    "skip": _categories,
    "exclude": _globs,
    "disable": _words,
    "library": _switch,
    "untrusted": _switch,
    "osv": _path,
    "baseline": _file_name,
    "rules": lambda value: tuple(map(_file_name, _texts(value))),
    "allow_new_suppressions": _switch,
    "prove": _switch,
    "python": _file_name,
    "cache": _switch,
    "jobs": _count,
    "timeout": _seconds,
}
"""For each field of `Settings`, the function that returns its value or raises `BadValueError`."""
