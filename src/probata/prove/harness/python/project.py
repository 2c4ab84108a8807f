"""Imports the audited code as its own programs would, and knows the entry point when it meets it."""

from __future__ import annotations

import importlib
import importlib.util
import os
import runpy
import sys
from operator import attrgetter
from pathlib import Path
from traceback import StackSummary, extract_tb
from types import CodeType, FunctionType, ModuleType
from typing import Any

_WRAPPERS = 40


class Project:
    def __init__(self, brief: dict[str, Any]) -> None:
        self.root = Path(brief["work"])
        self.file = self.root / brief["path"]
        self.names: list[str] = brief["function"].split(".")
        self.has_guards: bool = brief["has_guards"]
        self.wants_writers: bool = brief.get("wants_writers", False)
        self.setup: dict[str, Any] = brief["setup"]
        self.session: dict[str, Any] = brief["session"]
        self._chosen_settings: dict[str, str] = brief["chosen_settings"]
        self.applications, self.settings = (self._nearest(brief[key]) for key in ("applications", "settings"))
        self._home = self._home_of(self.file)
        near = [self._home_of(one) for one in (*self.applications[:1], *self.settings[:1])]
        sys.path[:0] = map(str, dict.fromkeys((self._home, self.root, self.root / "src", *near)))
        sys.path += (str(one.parent) for one in (self.file, *self.applications[:1]))
        os.chdir(next((folder for folder in near if folder in self.file.parents), self.root))

    def module_name(self, file: Path) -> str:
        """From the outermost folder that it may be imported from, so that relative imports work."""
        home = self._home_of(file)
        is_namespace = home != self.root and not any(home == one.parent for one in self.applications)
        parts = file.relative_to(self.root).with_suffix("").parts
        if not (is_namespace and home == file.parent and all(map(str.isidentifier, parts))):
            sys.path.extend({str(home)} - set(sys.path))
            parts = file.relative_to(home).with_suffix("").parts
        return ".".join(part for part in parts if part != "__init__")

    def load(self, file: Path) -> ModuleType:
        name = self.module_name(file)
        known = sys.modules.get(name.partition(".")[0])
        is_taken = known is not None and not str(getattr(known, "__path__", None) or known).count(
            str(self.root)
        )
        if not is_taken and file.suffix == ".py" and name.replace(".", "_").isidentifier():
            return importlib.import_module(name)
        spec = importlib.util.spec_from_file_location("audited", file)
        assert spec and spec.loader
        module = sys.modules["audited"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def named(self, name: str) -> Any:
        """`package.module:name`."""
        module, _, member = name.partition(":")
        return (
            attrgetter(member)(importlib.import_module(module)) if member else importlib.import_module(module)
        )

    def prepare(self) -> None:
        for name in self.setup["prepare"]:
            if ":" in name:
                self.named(name)()
            else:
                runpy.run_module(name, run_name="__main__")

    def django_settings(self) -> str | None:
        """The user's, those that the nearest `manage.py` or the like chooses, or the nearest that will do."""
        if given := os.environ.get("DJANGO_SETTINGS_MODULE"):
            return given
        for file in self._nearest(list(self._chosen_settings))[:1]:
            name = self._chosen_settings[file.relative_to(self.root).as_posix()]
            for home in (one for one in file.parents if (one / name.partition(".")[0]).exists()):
                sys.path.insert(0, str(home))
                return name
        return self.module_name(self.settings[0]) if self.settings else None

    def place_in(self, stack: StackSummary) -> str:
        """The innermost of the program's own lines."""
        own = [one for one in stack if one.filename.startswith(f"{self.root}/")]
        return f"{Path(own[-1].filename).relative_to(self.root).as_posix()}:{own[-1].lineno}" if own else ""

    def load_entry(self) -> None:
        """In a cycle of imports, the module at which it breaks is the one that the program starts with."""
        try:
            self.load(self.file)
        except (ImportError, AttributeError) as error:
            place = self.place_in(extract_tb(error.__traceback__))
            if "partially initialized" not in str(error) or not place:
                raise
            for module in self.loaded():
                sys.modules.pop(module.__name__, None)
            self.load(self.root / place.rpartition(":")[0])
            self.load(self.file)

    def loaded(self) -> list[ModuleType]:
        files = ((module, vars(module).get("__file__")) for module in list(sys.modules.values()) if module)
        return [module for module, file in files if str(file).startswith(f"{self.root}/")]

    def is_the_entry(self, code: CodeType, qualified: str | None) -> bool:
        """Views of several classes in one file all have a `get`."""
        if code.co_name != self.names[-1] or code.co_filename != str(self.file):
            return False
        names = [one for one in (qualified or "").split(".") if one != "<locals>"]
        return names[-1] != code.co_name or names[-2:-1] in ([], self.names[-2:-1]) or not self.names[1:]

    def leads_to_entry(self, handler: object) -> bool:
        """Through decorators, which hold what they wrap, and through the classes of class-based views."""
        pending = [handler]
        for one in pending:
            if len(pending) > _WRAPPERS:
                break
            if isinstance(one, FunctionType):
                if self.is_the_entry(one.__code__, one.__qualname__):
                    return True
                pending += [inner for inner in _held_by(one) if inner not in pending]
            elif isinstance(one, type):
                home = getattr(sys.modules.get(one.__module__), "__file__", None)
                if (home, one.__name__) == (str(self.file), self.names[-1]):
                    return True
                pending += filter(None, [getattr(one, self.names[-1], None)])
            elif hasattr(one, "__func__"):
                pending.append(one.__func__)
        return False

    def _home_of(self, file: Path) -> Path:
        home = file.parent
        while (home / "__init__.py").exists() and home != self.root.parent:
            home = home.parent
        return home

    def _nearest(self, names: list[str]) -> list[Path]:
        files = [self.root / name for name in names if name.endswith(".py")]
        shared = {file: len(Path(os.path.commonpath([file, self.file])).parts) for file in files}
        return sorted(files, key=lambda file: (-shared[file], len(file.parts)))


def _held_by(function: FunctionType) -> list[object]:
    held = [vars(function).get(name) for name in ("__wrapped__", "view_class", "cls")]
    for cell in function.__closure__ or ():
        try:
            held.append(cell.cell_contents)
        except ValueError:
            continue
    return [one for one in held if isinstance(one, (FunctionType, type))]
