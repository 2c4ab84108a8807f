"""Drives a Starlette or FastAPI application, and signs a user in by a token or by its dependency."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from . import alchemy
from .samples import RANK, uuid_of
from .sites import Request, Response, Site, instances

_SAMPLES = {"number": 1, "boolean": False, "array": [], "object": {}}
_FORMATS = {
    "email": "someone@example.com",
    "uri": "http://example.com/",
    "date": "2020-01-02",
    "date-time": "2020-01-02T03:04:05",
}
_ASKS_FOR_MORE = re.compile(r"(?i)role|scope|permi|privile|owner|forbidden|403")


class StarletteSite(Site):
    def open(self) -> None:
        from starlette.testclient import TestClient

        for application in self._candidates():
            self.writers.clear()
            self._dependants = []
            for route, prefix in _routes(application.routes, ""):
                known, path = len(self.routes), prefix + route.path
                methods = getattr(route, "methods", None) or ("GET", "POST")
                self.add_route(route.endpoint, path, methods, partial(self._required, application, path))
                self._dependants += [getattr(route, "dependant", None)] * (len(self.routes) > known)
            if self.routes:
                self._application, self._client = application, TestClient(application, follow_redirects=False)
                return

    def furnish(self) -> None:
        alchemy.create_tables()
        with suppress(Exception):  # What it starts up may be no part of this route.
            self._client.__enter__()
        if getattr(self._client, "exit_stack", None) is None:
            self._client = type(self._client)(self._application, follow_redirects=False)
        super().furnish()
        self._logins = [one for dependant in self._dependants if dependant for one in _logins(dependant)]
        self.ways_in += ["dependency"] * bool(self._logins and "sqlalchemy.orm" in sys.modules)

    def exchange(self, request: Request, way: str) -> Response:
        overrides, user = getattr(self._application, "dependency_overrides", {}), request.user
        for login in self._logins:
            overrides.pop(login, None)
            if user and way == "dependency":
                overrides[login] = self._giving(user)
        self._client.cookies.clear()
        response = self._client.request(
            request.method, request.url, headers=request.headers, content=request.body
        )
        return Response(response.status_code, response.headers, response.content)

    def _giving(self, user: dict[str, Any]) -> Any:
        return lambda: alchemy.record_of(self.databases.records.users_table, user["id"])

    def _candidates(self) -> Iterator[Any]:
        from starlette.applications import Starlette

        yield from self.applications(Starlette)
        if (fastapi := sys.modules.get("fastapi")) and not self.project.applications:
            bare = fastapi.FastAPI()
            for router in instances(self.project, fastapi.APIRouter):
                bare.include_router(router)
            yield bare

    def _required(self, application: Any, path: str) -> dict[str, Any]:
        """From the application's own schema, a value for each field without which it refuses a request."""
        schema = application.openapi() if hasattr(application, "openapi") else {}
        models, key = schema.get("components", {}).get("schemas", {}), self.databases.records.key

        def resolved(shape: dict[str, Any]) -> dict[str, Any]:
            shape = (shape.get("anyOf") or shape.get("allOf") or [shape])[0]
            return dict(models.get(shape.get("$ref", "").rpartition("/")[2], shape))

        def sample(shape: dict[str, Any]) -> Any:
            kind, form = shape.get("type", ""), shape.get("format", "")
            text = (
                str(uuid_of(key))
                if form.startswith("uuid")
                else str(key).ljust(shape.get("minLength", 0), "1")
            )
            plain = min(key, shape.get("maximum", key)) if kind == "integer" else _FORMATS.get(form, text)
            return shape.get("enum", [_SAMPLES.get(kind, plain)])[0]

        fields: dict[str, Any] = {}
        for operation in schema.get("paths", {}).get(re.sub(r":\w+\}", "}", path), {}).values():
            fields.update(
                (one["name"], one["schema"]) for one in operation.get("parameters", ()) if one.get("required")
            )
            for content in operation.get("requestBody", {}).get("content", {}).values():
                model = resolved(content.get("schema", {}))
                fields.update((name, model["properties"][name]) for name in model.get("required", ()))
        return {name: sample(resolved(shape)) for name, shape in fields.items()}


def _routes(routes: list[Any], prefix: str) -> Iterator[tuple[Any, str]]:
    for route in routes:
        if hasattr(route, "endpoint"):
            yield route, prefix
        elif hasattr(route, "original_router"):  # FastAPI's newer releases keep an included router whole.
            yield from _routes(route.original_router.routes, prefix + route.include_context.prefix)
        else:
            yield from _routes(getattr(route, "routes", []), prefix + getattr(route, "path", ""))


def _logins(dependant: Any) -> Iterator[Any]:
    """The dependencies that turn a credential into a user. One that asks for more is a check, and stays."""
    for inner in dependant.dependencies:
        schemes = (type(one.call).__module__.startswith("fastapi.security") for one in inner.dependencies)
        if inspect.isfunction(inner.call) and (any(schemes) or inner.header_params or inner.cookie_params):
            code = inner.call.__code__
            said = [
                code.co_name,
                *code.co_names,
                *code.co_varnames,
                *code.co_freevars,
                *map(str, code.co_consts),
            ]
            is_a_check = inner.path_params or any(
                RANK.search(one) or _ASKS_FOR_MORE.search(one) for one in said
            )
            yield from [inner.call] * (not is_a_check)
        else:
            yield from _logins(inner)
