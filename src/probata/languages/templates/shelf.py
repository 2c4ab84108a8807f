"""Finds a template among a target's documents, by the name that a view or another template uses."""

import posixpath
from collections.abc import Mapping
from functools import cached_property

from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.starts import shared_start
from probata.languages.templates.dialects import Dialect
from probata.languages.templates.nodes import Template

_CUT_SHORT = say("a template that is too long or nested too deeply to be read in full")


class Templates:
    def __init__(self, documents: Mapping[str, str]) -> None:
        self.documents = documents
        self._parsed: dict[tuple[str, object], Template] = {}

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.documents:
            paths.setdefault(posixpath.basename(path), []).append(path)
        return paths

    def find(self, name: str, near: str, dialect: Dialect) -> str | None:
        found = (self._find(name + suffix, near) for suffix in ("", *dialect.implied))
        return next(filter(None, found), None)

    def _find(self, name: str, near: str) -> str | None:
        """The search path is not known, so a folder of templates wins, and then the nearest."""
        if name.startswith("."):
            name = posixpath.join(posixpath.dirname(near), name)
        # Twig's `@Admin/` stands for a folder that is set elsewhere.
        name = posixpath.normpath(name.partition("/")[2] if name.startswith("@") else name).lstrip("/")

        def fit(path: str) -> tuple[bool, bool, int, int]:
            folder = posixpath.basename(path.removesuffix(name).rstrip("/"))
            shared = shared_start([path, near]).count("/")
            return (
                path != near,
                "template" in folder.lower() or folder in ("jinja2", "views"),
                shared,
                -len(path),
            )

        named = self._by_base_name.get(posixpath.basename(name), ())
        return max((path for path in named if f"/{path}".endswith(f"/{name}")), key=fit, default=None)

    def template(self, path: str, dialect: Dialect) -> Template:
        if (key := (path, dialect.parse)) not in self._parsed:
            self._parsed[key] = dialect.parse(path, self.documents[path])
        return self._parsed[key]

    def skipped(self) -> list[Skip]:
        """Of the templates that have been asked for so far."""
        paths = sorted({template.path for template in self._parsed.values() if template.is_cut_short})
        return [Skip(path, _CUT_SHORT, SkipKind.SYNTAX_ERROR) for path in paths]
