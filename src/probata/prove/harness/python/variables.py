"""Makes up the variables and the empty folders that the program cannot start without."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from typing import Any

_ESSENTIAL = re.compile(r"SECRET|(DATABASE|DB|SQL).*UR[LI]")
_NO_FOLDER = re.compile(r"(?i)(directory|folder).* (does not exist|not found)")
_QUOTED = re.compile(r"'([^']+)'")
_NAME = re.compile(r"\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b")


class Variables:
    def __init__(self, brief: dict[str, Any]) -> None:
        self._values, self._work = brief["made_up"], brief["work"]
        self._absent: set[str] = set()
        for name in brief["wanted"]:
            if os.path.isabs(name):
                os.makedirs(name, exist_ok=True)
            else:
                os.environ[name] = self._made_up(name)
        for name, value in brief["setup"]["environment"].items():
            os.environ[name] = str(value).lower() if isinstance(value, bool) else str(value)
        kind: Any = type(os.environ)
        look_up = kind.__getitem__

        def look_up_or_make_up(environment: Any, name: str) -> Any:
            try:
                return look_up(environment, name)
            except KeyError:
                if environment is not os.environ or not self._is_demanded():
                    self._absent.add(name)
                    raise
            return environment.setdefault(name, self._made_up(name))

        kind.__getitem__ = look_up_or_make_up

    def wanted_by(self, error: BaseException) -> list[str]:
        """Those that it names and that were looked for, and else those that few programs do without."""
        fields = (
            error.errors() if type(error).__name__ == "ValidationError" and hasattr(error, "errors") else ()
        )
        named = {str(one["loc"][0]).upper() for one in fields if "missing" in one["type"] and one["loc"]}
        absent = {name for name in self._absent if isinstance(name, str)}
        named |= absent.intersection(_NAME.findall(str(error)))
        named |= set(self._folders_in(error))
        return sorted(named or filter(_ESSENTIAL.search, absent))

    def _folders_in(self, error: BaseException) -> Iterator[str]:
        """Such as one for logs, or for a front end that has not been built."""
        is_of_a_file = isinstance(error, FileNotFoundError)
        for name in _QUOTED.findall(str(error)) if is_of_a_file or _NO_FOLDER.search(str(error)) else ():
            folder = os.path.abspath(os.path.dirname(name) if is_of_a_file else name)
            yield from [folder] * (folder.startswith((self._work, "/tmp/")) and not os.path.exists(folder))

    def _is_demanded(self) -> bool:
        """The program itself asks for it by subscript, and so has no default."""
        return sys._getframe(2).f_code.co_filename.startswith(self._work)

    def _made_up(self, name: str) -> str:
        return next(str(value) for pattern, value in self._values if re.search(pattern, name))
