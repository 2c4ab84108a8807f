"""A web application, as far as the prover needs it: the entry point's routes, and a way to request them."""

from __future__ import annotations

import gc
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from . import alchemy, tokens
from .databases import Databases
from .project import Project
from .samples import uuid_of
from .watcher import Watcher

_VARIABLE = re.compile(r"<(?:[^<>]*:)?(\w+)>|\{(\w+)(?::[^{}]*)?\}")
_FACTORY = re.compile(r"(create|make|get|build|init)_\w*app(lication)?$|app_factory$")
_A_KEY = re.compile(r"(?<=/)743\d(?=[/?]|$)")
_WITH_A_BODY = ("POST", "PUT", "PATCH")


class Request(NamedTuple):
    method: str
    url: str
    headers: dict[str, str]
    body: bytes
    user: dict[str, Any] | None
    """The columns of the record of whoever sends it."""


class Response(NamedTuple):
    status: int
    headers: Any
    body: bytes


class Site(ABC):
    def __init__(self, project: Project, watcher: Watcher, databases: Databases) -> None:
        self.project, self.watcher, self.databases = project, watcher, databases
        self.routes: list[dict[str, Any]] = []
        self.writers: list[dict[str, Any]] = []
        self.ways_in: list[str] = []
        """The ways in which a user may be signed in. The first that the program accepts is kept."""

    @abstractmethod
    def open(self) -> None:
        """Finds the application, and fills in `routes` and `writers`."""

    @abstractmethod
    def exchange(self, request: Request, way: str) -> Response:
        """Through the framework's own test client."""

    def furnish(self) -> None:
        """Makes the tables and the records, and fills in `ways_in`."""
        alchemy.create_tables()
        self.project.prepare()
        alchemy.furnish(self.databases)
        self.databases.furnish()
        self.ways_in += tokens.SUBJECTS if {"jwt", "jose.jwt"}.intersection(sys.modules) else ()
        self.ways_in += ["headers"] * bool(self.project.setup["headers"])

    def described(self) -> dict[str, Any]:
        records = self.databases.records
        return {
            "routes": self.routes,
            "writers": self.writers,
            "actors": ["stranger", *(records.users if self.ways_in else ())],
            "fields": {
                **records.fields(),
                **{name: str(one) for name, one in self.project.setup["fields"].items()},
            },
        }

    def send(self, attempt: dict[str, Any]) -> dict[str, Any]:
        user = self.databases.records.users.get(attempt["actor"])
        request = Request(
            attempt["method"], attempt["url"], attempt["headers"], attempt["body"].encode(), user
        )
        for way in self.ways_in[:] if user and self.ways_in else [""]:
            response = self._with_either_key(request, way, is_fresh=not attempt.get("keeps_records"))
            if self.watcher.entered and user:
                self.ways_in.sort(key=way.__ne__)
            if response.status != 401 and (self.watcher.entered or response.status < 400):
                break
        location, text = response.headers.get("Location", ""), response.body.decode(errors="replace")
        location = location if response.status // 100 == 3 else ""
        self.watcher.saw_response(response.status, response.headers.get("Content-Type", ""), text, location)
        shown = text if response.status < 400 else ""
        effects = list(self.databases.effects(shown)) if attempt.get("wants_effects") else []
        return {"status": response.status, "location": location, "effects": effects}

    def _with_either_key(self, request: Request, way: str, *, is_fresh: bool) -> Response:
        """An address does not say whether its variable is a number or a UUID."""
        if request.user:
            given = {
                name: text.format_map(request.user) for name, text in self.project.setup["headers"].items()
            }
            if way in tokens.SUBJECTS:
                given["Authorization"] = f"Bearer {tokens.token_for(request.user, way)}"
            request = request._replace(headers={**request.headers, **given})
        other = _A_KEY.sub(lambda key: str(uuid_of(key[0])), request.url)
        for url in dict.fromkeys(
            (request.url, other) if self.databases.records.has_uuids() else [request.url]
        ):
            if is_fresh:
                self.databases.put_back()
            self.watcher.forget()
            response = self.exchange(request._replace(url=url, headers=dict(request.headers)), way)
            if response.status not in (400, 404, 422, 500) or self.watcher.is_at_the_sink:
                break
        return response

    def add_route(self, handler: object, pattern: str, methods: Iterable[str], samples: Any = dict) -> None:
        """`samples` gives a value for each field that the route requires."""
        pattern = _VARIABLE.sub(lambda found: f"{{{found[1] or found[2]}}}", pattern)
        methods = sorted(set(methods) - {"HEAD", "OPTIONS"})
        if self.project.leads_to_entry(handler):
            self.routes.append({"pattern": pattern, "methods": methods, "samples": samples()})
        if self.project.wants_writers and (writing := [one for one in _WITH_A_BODY if one in methods]):
            self.writers.append({"pattern": pattern, "methods": writing, "samples": samples()})

    def applications(self, kind: type) -> Iterator[Any]:
        """The user's choice, those that importing the entry point made, and those of likely files."""
        project = self.project
        if name := project.setup["application"]:
            named = project.named(name)
            yield named if isinstance(named, kind) else named()
        yield from instances(project, kind)
        for file in project.applications[:3]:
            module = project.load(file)
            yield from instances(project, kind)
            for name, factory in list(vars(module).items()):
                if _FACTORY.match(name) and callable(factory) and isinstance(made := factory(), kind):
                    yield made
        # Another framework may keep one inside an object of its own.
        yield from (one for one in gc.get_objects() if issubclass(type(one), kind))


def instances(project: Project, kind: type) -> list[Any]:
    found = [
        one for module in project.loaded() for one in vars(module).values() if issubclass(type(one), kind)
    ]
    return list({id(one): one for one in found}.values())


def with_cookie(headers: dict[str, str], name: str, value: str) -> dict[str, str]:
    return {**headers, "Cookie": "; ".join(filter(None, (headers.get("Cookie"), f"{name}={value}")))}


def session_of(project: Project, user: dict[str, Any]) -> dict[str, Any]:
    """A value that is one column alone keeps its type."""

    def filled(value: Any) -> Any:
        whole = user.get(value[1:-1]) if isinstance(value, str) and value[:1] == "{" else None
        return (
            whole if isinstance(whole, int) else value.format_map(user) if isinstance(value, str) else value
        )

    return {key: filled(value) for key, value in project.session.items()}
