"""A web application, as far as the prover needs it: the entry point's routes, and a way to request them."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from .project import Project
from .watcher import Watcher

_VARIABLE = re.compile(r"<(?:[^<>]*:)?(\w+)>|\{(\w+)(?::[^{}]*)?\}")
_FACTORY = re.compile(r"(create|make|get|build|init)_\w*app(lication)?$|app_factory$")


class Site(ABC):
    def __init__(self, project: Project, watcher: Watcher) -> None:
        self.project, self.watcher = project, watcher
        self.routes: list[dict[str, Any]] = []

    @abstractmethod
    def open(self) -> None:
        """Finds the application, and fills in `routes`."""

    @abstractmethod
    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> tuple[int, Any, bytes]:
        """The response's status, headers and body, through the framework's own test client."""

    def send(self, attempt: dict[str, Any]) -> dict[str, Any]:
        body = attempt["body"].encode()
        status, headers, content = self.exchange(attempt["method"], attempt["url"], attempt["headers"], body)
        location = headers.get("Location", "") if status // 100 == 3 else ""
        self.watcher.saw_response(headers.get("Content-Type", ""), content.decode(errors="replace"), location)
        return {"status": status, "location": location}

    def add_route(self, pattern: str, methods: Iterable[str], samples: dict[str, Any] | None = None) -> None:
        pattern = _VARIABLE.sub(lambda found: f"{{{found[1] or found[2]}}}", pattern)
        methods = sorted(set(methods) - {"HEAD", "OPTIONS"})
        self.routes.append({"pattern": pattern, "methods": methods, "samples": samples or {}})

    def applications(self, kind: type) -> Iterator[Any]:
        """Those that importing the entry point made, and then those of the project's likely files."""
        project = self.project
        yield from instances(project, kind)
        for file in project.applications[:3]:
            module = project.load(file)
            yield from instances(project, kind)
            for name, factory in list(vars(module).items()):
                if _FACTORY.match(name) and callable(factory) and isinstance(made := factory(), kind):
                    yield made


def instances(project: Project, kind: type) -> list[Any]:
    found = [
        one for module in project.loaded() for one in vars(module).values() if issubclass(type(one), kind)
    ]
    return list({id(one): one for one in found}.values())
