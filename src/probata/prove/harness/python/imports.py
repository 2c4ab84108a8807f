"""Adapts a library as soon as the program imports it, and so before it can keep references of its own."""

from __future__ import annotations

import importlib.util
import sys
from importlib.machinery import ModuleSpec
from typing import Any, Callable


def after_import(name: str, adapt: Callable[[Any], None]) -> None:
    if name in sys.modules:
        adapt(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Waiting(name, adapt))


class _Waiting:
    def __init__(self, name: str, adapt: Callable[[Any], None]) -> None:
        self._name, self._adapt, self._is_looking = name, adapt, False

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != self._name or self._is_looking:
            return None
        self._is_looking = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._is_looking = False
        loader: Any = spec and spec.loader
        if loader:
            run = loader.exec_module

            def run_and_adapt(module: Any) -> None:
                run(module)
                self._adapt(module)

            loader.exec_module = run_and_adapt
        return spec
