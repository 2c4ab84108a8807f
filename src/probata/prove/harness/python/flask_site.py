"""Drives a Flask application, and signs a user in by its session."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from . import alchemy
from .sites import Request, Response, Site, instances, session_of, with_cookie


class FlaskSite(Site):
    def open(self) -> None:
        for application in self._candidates():
            self.writers.clear()
            for rule in application.url_map.iter_rules():
                self.add_route(application.view_functions.get(rule.endpoint), rule.rule, rule.methods)
            if self.routes:
                application.log_exception = lambda details: setattr(self.watcher, "error", details[1])
                self._application, self._client = application, application.test_client(use_cookies=False)
                return

    def furnish(self) -> None:
        application = self._application
        application.secret_key = application.secret_key or os.urandom(16)
        if forms := sys.modules.get("flask_wtf.csrf"):  # Whoever sends the request could fetch a token first.
            vars(forms)["validate_csrf"] = lambda *_, **__: None
        with application.app_context():
            super().furnish()
            self._cookies: dict[Any, tuple[str, str]] = {}
            for user in self.databases.records.users.values():
                with suppress(Exception):  # A session that needs a server signs nobody in.
                    self._cookies[user["id"]] = self._signed_in(user)
        self.ways_in[:0] = ["session"] * bool(self._cookies)

    def exchange(self, request: Request, way: str) -> Response:
        headers = request.headers
        if request.user and request.user["id"] in self._cookies:
            headers = with_cookie(headers, *self._cookies[request.user["id"]])
        response = self._client.open(request.url, method=request.method, headers=headers, data=request.body)
        return Response(response.status_code, response.headers, response.get_data())

    def _signed_in(self, user: dict[str, Any]) -> tuple[str, str]:
        """The name and the value of their session's cookie."""
        import flask

        application, response = self._application, flask.Response()
        with application.test_request_context(environ_base=self._client.environ_base):
            flask.session.update(session_of(self.project, user))
            if hasattr(application, "login_manager"):
                self._log_in(user)
            application.session_interface.save_session(application, flask.session, response)
        name, _, value = response.headers["Set-Cookie"].partition(";")[0].partition("=")
        return name, value

    def _log_in(self, user: dict[str, Any]) -> None:
        manager, table = self._application.login_manager, self.databases.records.users_table
        try:
            account = alchemy.record_of(table, user["id"])
        except (KeyError, StopIteration):  # It has no model.
            account = manager._user_callback(str(user["id"]))
        sys.modules["flask_login"].login_user(account)

    def _candidates(self) -> Iterator[Any]:
        """A bare application stands in for the project's own only where that has no guard to lose."""
        import flask

        project, module = self.project, self.project.load(self.project.file)
        bare = flask.Flask(module.__name__, root_path=os.getcwd())
        around = getattr(module, project.names[0], None)
        is_registrar = project.names[1:] and inspect.isfunction(around) and around.__code__.co_argcount == 1
        if around and is_registrar and not around.__defaults__ and not project.has_guards:
            around(bare)
            yield bare
        try:
            yield from self.applications(flask.Flask)
        except Exception:
            if project.has_guards or project.setup["application"] or not instances(project, flask.Blueprint):
                raise
        for blueprint in () if project.has_guards else instances(project, flask.Blueprint):
            if blueprint.name not in bare.blueprints:
                bare.register_blueprint(blueprint)
        yield bare
