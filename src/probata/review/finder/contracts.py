"""Opens Solidity to the roles: its functions, who calls them, and Slither's leads."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from probata.core.errors import UnparsableError
from probata.core.secrets import redact
from probata.core.target import Target
from probata.review.llm import limits
from probata.review.llm.reading.codebase import Entrance, Passage, Survey
from probata.review.llm.tools import ToolError
from probata.solidity import toolchain
from probata.solidity.layout import Project, Unit, is_solidity, is_test
from probata.solidity.source.model import Function

_NAME = re.compile(r"\w+")


class Contracts:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._project = Project(Path(os.fsdecode(target.root)) if target.root else None, target.documents)
        self._units: dict[str, Unit] = {}
        for path in filter(is_solidity, target.documents):
            # The engine lists such a file, and the finder reads it as plain text.
            with suppress(UnparsableError, RecursionError):
                self._units[path] = self._project.unit(path)

    @cached_property
    def functions(self) -> dict[str, list[Passage]]:
        return {path: sorted(map(_passage, self._declared(path))) for path in self._units}

    @cached_property
    def vendored(self) -> set[str]:
        """A library's files, unless nothing else was asked for."""
        asked = set(filter(self._target.asks_for, self._units))
        installed = set(filter(self._project.package_of, asked))
        return installed if installed != asked else set()

    def survey(self) -> Survey:
        """A function is taken to call whatever it names, among its file and that file's imports."""
        callees, entrances = {}, {}
        for path, unit in self._units.items():
            lines = self._target.text(path).split("\n")
            visible = [
                one for other in sorted(unit.files.keys() & self._units) for one in self._declared(other)
            ]
            for function in self._declared(path):
                passage = _passage(function)
                names = set(_NAME.findall("\n".join(lines[function.line - 1 : function.end_line])))
                callees[passage] = [_passage(one) for one in visible if one.name in names and one != function]
                if function.visibility in ("public", "external") and not function.only_reads:
                    entrances[passage] = Entrance(("calls from outside",), bool(function.modifiers), ())
        return Survey(callees, entrances, frozenset(filter(is_test, self._units)))

    def leads(self, *, cache: bool) -> Callable[[str], str] | None:
        return (lambda path: self._leads_in(path, cache)) if self._units else None

    def _leads_in(self, path: str, cache: bool) -> str:
        from probata.solidity.compiling import compile_unit
        from probata.solidity.slither import leads_in

        if (unit := self._units.get(path)) is None:
            raise ToolError("That is no Solidity file that can be read.")
        try:
            leads = leads_in(unit, compile_unit(unit, cache=cache), cache=cache)
        except toolchain.ToolError as error:
            raise ToolError(redact(f"Slither has no leads: {error}.")) from None
        rows = (f"{one.path}:{one.line} {one.check}: {one.description}" for one in leads[: limits.ROWS])
        return redact("\n".join(rows)) or "None."

    def _declared(self, path: str) -> list[Function]:
        file = self._units[path].files[path]
        members = (one for contract in file.contracts for one in (*contract.functions, *contract.modifiers))
        return [one for one in (*file.functions, *members) if one.body is not None]


def _passage(function: Function) -> Passage:
    return Passage(function.path, function.line, function.end_line, function.title)
