"""Drives a Django project on tables made from its models, and signs a user in as its own tests would."""

from __future__ import annotations

import importlib
import inspect
import os
import re
import sys
from contextlib import suppress
from typing import Any

from .databases import OWN_FILE
from .records import Table
from .samples import Column
from .sites import Request, Response, Site, with_cookie

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_ACTIONS = ("list", "create", "retrieve", "update", "partial_update", "destroy")
_KINDS = (
    ("Boolean", "truth"),
    ("UUID", "uuid"),
    ("DateTime", "stamp"),
    ("Date", "date"),
    ("Time", "time"),
    ("Duration", "span"),
    ("JSON", "json"),
    ("Binary", "bytes"),
    ("Integer|Auto|Float|Decimal", "integer"),
)


class DjangoSite(Site):
    def open(self) -> None:
        import django
        from django.conf import settings
        from django.core.signals import got_request_exception
        from django.urls import get_resolver

        if name := self.project.django_settings():
            os.environ["DJANGO_SETTINGS_MODULE"] = name
        else:
            pages = {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["templates"]}
            settings.configure(SECRET_KEY=os.urandom(16).hex(), TEMPLATES=[pages])
        self._without_services(settings)
        django.setup()
        _create_tables()
        if not name:
            settings.ROOT_URLCONF = self._bare_urls()
        self._find(get_resolver().url_patterns, "/")
        got_request_exception.connect(self._note_error)

    def furnish(self) -> None:
        from django.apps import apps
        from django.conf import settings
        from django.db import connection
        from django.test import Client

        records, self._cookies = self.databases.records, {}
        self.project.prepare()
        own = (
            one for one in apps.get_models() if not one.__module__.startswith("django.") or _holds_users(one)
        )
        with connection.constraint_checks_disabled():
            records.fill([_described(one) for one in own if not one._meta.proxy])
        for user in records.users.values() if apps.is_installed("django.contrib.auth") else ():
            client = Client()
            with suppress(Exception):  # An API may have no sessions.
                client.force_login(_account(user))
                self._cookies[user["id"]] = client.cookies[settings.SESSION_COOKIE_NAME].value
            self.ways_in = ["session"]

    def exchange(self, request: Request, way: str) -> Response:
        from django.conf import settings
        from django.test import Client

        user, headers, client = request.user, request.headers, Client(raise_request_exception=False)
        if user and user["id"] in self._cookies:
            headers = with_cookie(headers, settings.SESSION_COOKIE_NAME, self._cookies[user["id"]])
        if user and "rest_framework.request" in sys.modules:
            client.handler = importlib.import_module("rest_framework.test").ForceAuthClientHandler()
            client.handler._force_user = _account(user)
            client.handler.enforce_csrf_checks = False
        kind = headers.pop("Content-Type", "application/octet-stream")
        extra = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
        response = client.generic(request.method, request.url, request.body, kind, **extra)
        return Response(response.status_code, response, b"".join(response))

    def _without_services(self, settings: Any) -> None:
        engines = str([one.get("ENGINE") for one in settings.DATABASES.values()])
        self.databases.dialect = (
            "mysql" if "mysql" in engines else "postgresql" if "postg" in engines else "sql"
        )
        own = {"ENGINE": "django.db.backends.sqlite3", "NAME": OWN_FILE}
        settings.DATABASES = {alias: dict(own) for alias in {"default", *settings.DATABASES}}
        settings.CACHES = {
            alias: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"} for alias in settings.CACHES
        }
        settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
        plain = "django.contrib.staticfiles.storage.StaticFilesStorage"  # No file has been collected.
        if hasattr(settings, "STORAGES"):
            settings.STORAGES = {**settings.STORAGES, "staticfiles": {"BACKEND": plain}}
        settings._wrapped.STATICFILES_STORAGE = plain  # Its name up to Django 4.2.
        # The debug page would repeat the input, and a redirect to HTTPS would hide the view.
        settings.DEBUG, settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = False, ["*"], False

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
            elif not re.search(r"[{<](\w+:)?format[>}]", text):  # The same route, with a suffix.
                self._add(one.callback, prefix + text)

    def _add(self, view: Any, pattern: str) -> None:
        """Of a class's methods, only the one that is the entry point leads to it."""
        kind, name = getattr(view, "cls", None) or getattr(view, "view_class", None), self.project.names[-1]
        handlers = getattr(view, "actions", None) or {
            one.lower(): one.lower() for one in _METHODS if hasattr(kind, one.lower())
        }
        known = len(self.routes)
        self.add_route(view, pattern, map(str.upper, handlers) if kind else ["GET", "POST"])
        method = getattr(kind, name, None)
        if self.routes[known:] and (
            name.upper() in _METHODS or name in _ACTIONS or hasattr(method, "mapping")
        ):
            own = [verb.upper() for verb, handler in handlers.items() if handler == name and verb != "head"]
            self.routes[known:] = [{**self.routes[known], "methods": own}] * bool(own)

    def _note_error(self, **_: object) -> None:
        self.watcher.error = sys.exc_info()[1]


def _create_tables() -> None:
    """From the models. Migrations are slower, and may need their own server."""
    from django.apps import apps
    from django.core.management.sql import emit_post_migrate_signal
    from django.db import connection

    known = connection.introspection.table_names()
    for model in (
        one for one in apps.get_models() if not one._meta.proxy and one._meta.db_table not in known
    ):
        with suppress(Exception), connection.schema_editor() as editor:  # Only its server could hold it.
            editor.create_model(model)
    with suppress(Exception):
        emit_post_migrate_signal(0, False, "default")


def _holds_users(model: Any) -> bool:
    from django.conf import settings

    return bool(model._meta.label_lower == settings.AUTH_USER_MODEL.lower())


def _account(user: dict[str, Any]) -> Any:
    from django.contrib.auth import get_user_model

    return get_user_model()._base_manager.get(pk=user["id"])


def _described(model: Any) -> Table:
    def insert(values: dict[str, Any]) -> None:
        record = model(**values)
        if _holds_users(model):  # Its signals make what each user must have.
            with suppress(Exception):
                return record.save()  # type: ignore[no-any-return]
        if model._meta.parents:
            record.save_base()
        else:
            model._base_manager.bulk_create([record], ignore_conflicts=_holds_users(model))
        return None

    columns = [_column(one) for one in model._meta.concrete_fields]
    return Table(model._meta.db_table, columns, insert, _holds_users(model))


def _column(field: Any) -> Column:
    kind = (field.target_field if field.is_relation else field).get_internal_type()
    is_filled = getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    may_be_empty = field.null or (field.blank and field.empty_strings_allowed) or "File" in kind
    return Column(
        field.attname,
        next((name for words, name in _KINDS if re.search(words, kind)), "text"),
        is_key=field.primary_key,
        is_optional=may_be_empty or is_filled or field.has_default(),
        has_default=field.has_default() and field.default != "",
        is_unique=field.unique,
        parent=field.related_model._meta.db_table if field.is_relation else "",
        choices=tuple(value for value, _ in field.flatchoices),
        length=field.max_length,
    )
