"""Opens the application around an entry point, for each framework that the harness can drive."""

from __future__ import annotations

import importlib
import inspect
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from .project import Project
from .sites import Site, instances
from .watcher import Watcher

_SAMPLES = {"integer": 1, "number": 1, "boolean": True, "array": [], "object": {}}


def site_of(project: Project, watcher: Watcher) -> Site | None:
    """None if the entry point is no route."""
    imports = re.findall(
        r"^\s*(?:from|import) +(\w+)", project.file.read_text(errors="replace"), re.MULTILINE
    )
    site: Site
    if {"django", "rest_framework"}.intersection(imports):
        site = DjangoSite(project, watcher)
    else:
        if "flask" in imports:  # A module may start its server as it is imported.
            importlib.import_module("flask").Flask.run = lambda *_, **__: None
        project.load(project.file)
        if "starlette" in sys.modules:
            site = StarletteSite(project, watcher)
        elif "flask" in sys.modules:
            site = FlaskSite(project, watcher)
        else:
            return None
    site.open()
    return site if site.routes else None


class FlaskSite(Site):
    def open(self) -> None:
        for application in self._candidates():
            for rule in application.url_map.iter_rules():
                if self.project.leads_to_entry(application.view_functions.get(rule.endpoint)):
                    self.add_route(rule.rule, rule.methods)
            if self.routes:
                application.log_exception = lambda details: setattr(self.watcher, "error", details[1])
                self._client = application.test_client(use_cookies=False)
                return

    def _candidates(self) -> Iterator[Any]:
        """A bare application stands in for the project's own only where that has no guard to lose."""
        import flask

        project, module = self.project, self.project.load(self.project.file)
        bare = flask.Flask(module.__name__, root_path=os.getcwd())
        bare.secret_key = os.urandom(16)
        around = getattr(module, project.names[0], None)
        is_registrar = project.names[1:] and inspect.isfunction(around) and around.__code__.co_argcount == 1
        if around and is_registrar and not around.__defaults__ and not project.has_guards:
            around(bare)
            yield bare
        try:
            yield from self.applications(flask.Flask)
        except Exception:
            if project.has_guards or not instances(project, flask.Blueprint):
                raise
        for blueprint in () if project.has_guards else instances(project, flask.Blueprint):
            if blueprint.name not in bare.blueprints:
                bare.register_blueprint(blueprint)
        yield bare

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> tuple[int, Any, bytes]:
        response = self._client.open(url, method=method, headers=headers, data=body)
        return response.status_code, response.headers, response.get_data()


class StarletteSite(Site):
    def open(self) -> None:
        from starlette.testclient import TestClient

        for application in self._candidates():
            for route, prefix in _starlette_routes(application.routes, ""):
                if self.project.leads_to_entry(getattr(route, "endpoint", None)):
                    methods = getattr(route, "methods", None) or ("GET", "POST")
                    self.add_route(prefix + route.path, methods, _required(application, prefix + route.path))
            if self.routes:
                self._client = TestClient(application, follow_redirects=False)
                return

    def _candidates(self) -> Iterator[Any]:
        from starlette.applications import Starlette

        yield from self.applications(Starlette)
        if (fastapi := sys.modules.get("fastapi")) and not self.project.applications:
            bare = fastapi.FastAPI()
            for router in instances(self.project, fastapi.APIRouter):
                bare.include_router(router)
            yield bare

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> tuple[int, Any, bytes]:
        response = self._client.request(method, url, headers=headers, content=body)
        return response.status_code, response.headers, response.content


def _starlette_routes(routes: list[Any], prefix: str) -> Iterator[tuple[Any, str]]:
    for route in routes:
        if hasattr(route, "endpoint"):
            yield route, prefix
        elif hasattr(route, "original_router"):  # FastAPI's newer releases keep an included router whole.
            yield from _starlette_routes(route.original_router.routes, prefix + route.include_context.prefix)
        else:
            yield from _starlette_routes(getattr(route, "routes", []), prefix + getattr(route, "path", ""))


def _required(application: Any, path: str) -> dict[str, Any]:
    """From the application's own schema, a value for each field without which it refuses a request."""
    schema = application.openapi() if hasattr(application, "openapi") else {}
    models = schema.get("components", {}).get("schemas", {})

    def resolved(shape: dict[str, Any]) -> dict[str, Any]:
        return dict(models.get(shape.get("$ref", "").rpartition("/")[2], shape))

    fields: dict[str, Any] = {}
    for operation in schema.get("paths", {}).get(re.sub(r":\w+\}", "}", path), {}).values():
        fields.update(
            (one["name"], one["schema"]) for one in operation.get("parameters", ()) if one.get("required")
        )
        for content in operation.get("requestBody", {}).get("content", {}).values():
            model = resolved(content.get("schema", {}))
            fields.update((name, model["properties"][name]) for name in model.get("required", ()))
    shapes = {name: resolved(shape) for name, shape in fields.items()}
    return {
        name: shape.get("enum", [_SAMPLES.get(shape.get("type", ""), "1")])[0]
        for name, shape in shapes.items()
    }


class DjangoSite(Site):
    def open(self) -> None:
        import django
        from django.conf import settings
        from django.core.signals import got_request_exception
        from django.test import Client
        from django.urls import get_resolver

        project = self.project
        if project.settings:
            os.environ["DJANGO_SETTINGS_MODULE"] = project.module_name(project.settings[0])
        else:
            engine = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
            pages = {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["templates"]}
            settings.configure(
                SECRET_KEY=os.urandom(16).hex(), DATABASES={"default": engine}, TEMPLATES=[pages]
            )
        # The debug page would repeat the input, and a redirect to HTTPS would hide the view.
        settings.DEBUG, settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = False, ["*"], False
        django.setup()
        if not project.settings:
            settings.ROOT_URLCONF = self._bare_urls()
        self._find(get_resolver().url_patterns, "/")
        got_request_exception.connect(self._note_error)
        self._client = Client(raise_request_exception=False)

    def _bare_urls(self) -> object:
        from django.urls import path

        project = self.project
        if (urls := project.file.with_name("urls.py")).exists():
            return project.load(urls)
        view: Any = getattr(project.load(project.file), project.names[0])
        handler = getattr(view, project.names[-1], view)
        names = list(inspect.signature(handler).parameters)[len(project.names) - 1 :]
        pattern = "".join(f"/<path:{name}>" for name in names[1:] if name not in ("args", "kwargs"))
        patterns = [path(f"view{pattern}", view.as_view() if hasattr(view, "as_view") else view)]
        return type("Urls", (), {"urlpatterns": patterns if names[:1] == ["request"] else []})

    def _find(self, patterns: list[Any], prefix: str) -> None:
        from django.urls.resolvers import RegexPattern
        from django.utils.regex_helper import normalize

        for one in patterns:
            text = str(one.pattern)
            if isinstance(one.pattern, RegexPattern):
                text = re.sub(r"%\((\w+)\)s", r"{\1}", normalize(text)[0][0])
            if hasattr(one, "url_patterns"):
                self._find(one.url_patterns, prefix + text)
            elif self.project.leads_to_entry(one.callback):
                own = self.project.names[-1].upper()
                self.add_route(
                    prefix + text,
                    [own] if own in ("GET", "POST", "PUT", "PATCH", "DELETE") else ["GET", "POST"],
                )

    def _note_error(self, **_: object) -> None:
        self.watcher.error = sys.exc_info()[1]

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> tuple[int, Any, bytes]:
        kind = headers.pop("Content-Type", "application/octet-stream")
        extra = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
        response = self._client.generic(method, url, body, kind, **extra)
        return response.status_code, response, b"".join(response)
