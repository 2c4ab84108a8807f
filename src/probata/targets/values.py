"""Checks the value of one setting, wherever it was written."""

import math
import os
import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import get_args
from urllib.parse import urlsplit

from probata.core.errors import ProbataError
from probata.core.messages import Message, say
from probata.core.report import Category, Severity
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


class BadValueError(ProbataError):
    """The message says what is wrong and what to write, but not where."""


def remedy(word: str, choices: Collection[str]) -> Message:
    close = get_close_matches(word, choices, n=1, cutoff=0.75)
    return (
        say("Did you mean {name}?", name=close[0])
        if close
        else say("Use one of: {names}.", names=", ".join(choices))
    )


def _choice(value: object, choices: Collection[str], noun: Message) -> str:
    word = str(value).strip().lower().replace("-", "_")
    if word not in choices:
        raise BadValueError(
            say("{value} is not {noun}. {remedy}", value=repr(value), noun=noun, remedy=remedy(word, choices))
        )
    return word


def _texts(value: object) -> list[str]:
    many = isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)
    items = list(value) if many and isinstance(value, Iterable) else [value]
    if not all(isinstance(item, str | os.PathLike) for item in items):
        raise BadValueError(say("{value} is not text. Use a string or a list of strings.", value=repr(value)))
    return [str(item) for item in items]


def _words(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(",".join(_texts(value)).replace(",", " ").split()))


def _level(value: object) -> str:
    return _choice(value, get_args(FailOn), say("a level"))


def _categories(value: object) -> tuple[Category, ...]:
    return tuple(Category(_choice(word, list(Category), say("a category"))) for word in _words(value))


def _severities(value: object) -> dict[str, str]:
    """A table, or words of the form `RULE=LEVEL`."""
    pairs = value.items() if isinstance(value, dict) else (word.partition("=")[::2] for word in _words(value))
    return {
        str(rule): _choice(level, list(Severity), say("a severity for {rule}", rule=rule))
        for rule, level in pairs
    }


def _globs(value: object) -> tuple[str, ...]:
    # Shells complete a folder as `./name`, which in git's syntax would match nothing.
    globs = tuple(glob[1:] if glob.startswith("./") else glob for glob in _texts(value))
    for glob in globs:
        if not is_valid(glob):
            raise BadValueError(
                say(
                    "{value} is not a pattern. Write it as in .gitignore, such as 'build/'.", value=repr(glob)
                )
            )
    return globs


def _path(value: object) -> str:
    if not isinstance(value, str | os.PathLike) or not os.path.exists(value):
        raise BadValueError(say("{path} does not exist. Check the path.", path=value))
    return str(value)


def _file_name(value: object) -> str:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise BadValueError(say("{value} is not a path. Name a file.", value=repr(value)))
    return str(value)


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _TRUTH:
        raise BadValueError(say("{value} is neither on nor off. Use true or false.", value=repr(value)))
    return _TRUTH[word]


def _count(value: object, things: Message) -> int:
    text = str(value).strip()
    if not text.isdecimal() or int(text) < 1:
        raise BadValueError(
            say(
                "{value} is not a number of {things}. Use a whole number, 1 or more.",
                value=repr(value),
                things=things,
            )
        )
    return int(text)


def _number(value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def _seconds(value: object) -> float:
    if not 0 < _number(value) < math.inf:
        raise BadValueError(
            say("{value} is not a time limit. Use a number of seconds above 0.", value=repr(value))
        )
    return _number(value)


def _dollars(value: object) -> float:
    if not 0 < _number(value) < math.inf:
        raise BadValueError(
            say("{value} is not a cost. Use a number of dollars above 0, such as 0.40.", value=repr(value))
        )
    return _number(value)


def _price(value: object) -> tuple[float, ...]:
    rates = tuple(map(_number, value if isinstance(value, list | tuple) else str(value).split(",")))
    if len(rates) != 2 or not all(0 <= rate < math.inf for rate in rates):
        raise BadValueError(
            say(
                "{value} is not a price. Give dollars for a million tokens as IN,OUT: 3,15.",
                value=repr(value),
            )
        )
    return rates


def _language(value: object) -> str:
    """A locale's name, such as `zh_CN.UTF-8`, will do."""
    language = re.split(r"[-_.@:]", str(value).strip().lower())[0]
    if language not in ("en", "zh"):
        raise BadValueError(say("{value} is not a language of the reports. Use en or zh.", value=repr(value)))
    return language


def _model(value: object) -> str:
    # Neither this value nor an address is repeated in an error: a key may have been pasted in its place.
    if not re.fullmatch(r"[\w-]+:[!-~]+", str(value).strip()):
        raise BadValueError(say("that is not a model. Write PROVIDER:ID, such as openai:my-model."))
    return str(value).strip()


def _address(value: object) -> str:
    text = str(value).strip()
    try:
        url = urlsplit(text)
        is_sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not re.fullmatch(r"[^\s@?#]+", text) or not text.isprintable():
        raise BadValueError(
            say("that is not a server's address. Use http(s)://HOST/PATH, with no login or query.")
        )
    return text.rstrip("/")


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
    "triage": _file_name,
    "severity": _severities,
    "rules": lambda value: tuple(map(_file_name, _texts(value))),
    "allow_new_suppressions": _switch,
    "history": _switch,
    "prove": _switch,
    "python": _file_name,
    "proof_setup": _file_name,
    "cache": _switch,
    "jobs": lambda value: _count(value, say("processes")),
    "timeout": _seconds,
    "lang": _language,
    "model": _model,
    "finder_model": _model,
    "verifier_model": _model,
    "reporter_model": _model,
    "base_url": _address,
    "max_cost": _dollars,
    "max_tokens": lambda value: _count(value, say("tokens")),
    "price": _price,
    "requests_per_minute": lambda value: _count(value, say("requests")),
    "embeddings": _file_name,
    "single_agent": _switch,
    "allow_model_refutations": _switch,
    "responses": _file_name,
    "replay": _switch,
    "trace": _file_name,
    "dry_run": _switch,
}
"""For each field of `Settings`, the function that returns its value or raises `BadValueError`."""
