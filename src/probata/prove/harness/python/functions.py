"""Calls a function or a method, and fills in the arguments that are not the input."""

from __future__ import annotations

import asyncio
import inspect
import itertools
from typing import Any, Callable

from .project import Project

_SAMPLES = {
    "int": 1,
    "float": 1.0,
    "bool": False,
    "list": [],
    "dict": {},
    "tuple": (),
    "set": set(),
    "bytes": b"1",
}
_CONNECTIONS = ("db", "conn", "con", "connection", "database")
_MOST_ITEMS = 100


def caller(project: Project) -> Callable[[dict[str, Any]], dict[str, Any]] | None:
    *owners, name = project.names
    holder: Any = project.load(project.file)
    for owner in owners:
        holder = getattr(holder, owner, None)
    if not callable(getattr(holder, name, None)) or (owners and not isinstance(holder, type)):
        return None

    def call(attempt: dict[str, Any]) -> dict[str, Any]:
        if name == "__init__":
            made = _call(holder, attempt)
            _finish(_call(getattr(made, attempt["then"]), {}) if attempt["then"] else None)
        else:
            is_plain = not owners or not inspect.isfunction(inspect.getattr_static(holder, name))
            _finish(_call(getattr(holder if is_plain else _call(holder, {}), name), attempt))
        return {}

    return call


def _call(function: Callable[..., Any], attempt: dict[str, Any]) -> Any:
    positional, keywords = [], {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name == attempt.get("input"):
            value = attempt["arguments"][name]
            value = value.encode() if attempt["as_bytes"] or _type_name(parameter) == "bytes" else value
        elif parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        elif parameter.default is not parameter.empty:
            value = parameter.default
        else:
            value = _sample(parameter, attempt.get("arguments", {}).get(name, "1"))
        if parameter.kind is parameter.VAR_KEYWORD:
            keywords.update(value if isinstance(value, dict) else {})
        elif parameter.kind is parameter.KEYWORD_ONLY:
            keywords[name] = value
        else:
            positional.append(value)
    return function(*positional, **keywords)


def _sample(parameter: inspect.Parameter, text: str) -> object:
    import sqlite3

    name, kind = parameter.name.lower(), _type_name(parameter)
    if name in _CONNECTIONS or kind == "connection":
        return sqlite3.connect(":memory:")
    if name in ("cur", "cursor") or kind == "cursor":
        return sqlite3.connect(":memory:").cursor()
    return _SAMPLES.get(kind, text)


def _type_name(parameter: inspect.Parameter) -> str:
    written = getattr(parameter.annotation, "__name__", None) or str(parameter.annotation)
    return written.partition("[")[0].rpartition(".")[2].lower()


def _finish(result: Any) -> None:
    """A coroutine or a generator does nothing until it is asked to."""
    if inspect.iscoroutine(result):
        asyncio.run(result)
    elif inspect.isgenerator(result):
        list(itertools.islice(result, _MOST_ITEMS))
