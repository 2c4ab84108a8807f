"""Answers the prover: opens the entry point, and then makes each request or call that it is sent."""

from __future__ import annotations

import json
import os
import shutil
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Callable

from . import alchemy, drivers, frameworks, functions, tokens
from .databases import Databases
from .project import Project
from .variables import Variables
from .watcher import Watcher

_ERROR_CHARACTERS = 200
_SHARE_OF_THE_TIME = 0.85


def main() -> None:
    requests, replies = (os.fdopen(int(number), mode) for number, mode in zip(sys.argv[1:], "rw"))
    del sys.argv[1:]
    brief = json.loads(requests.readline())
    token = brief.pop("token")

    def reply(message: object, suffix: str = "") -> None:
        replies.write(f"{token}{suffix} {json.dumps(message, default=str)}\n")
        replies.flush()

    @contextmanager
    def within(seconds: float) -> Iterator[None]:
        """Says where the program hangs, before the prover gives up on it."""

        def tell() -> None:
            stacks = map(traceback.extract_stack, sys._current_frames().values())
            if place := max((project.place_in(one) for one in stacks), default=""):
                reply(place, "-late")

        timer = threading.Timer(seconds * _SHARE_OF_THE_TIME, tell)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    shutil.copytree(
        brief["source"], brief["work"], symlinks=True, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    # Code that opens a file only if it exists must find one where a path that leaves its folder leads.
    with open(f"/tmp/{brief['marker']}", "w"):
        pass
    project, databases, variables = Project(brief), Databases(brief), Variables(brief)
    watcher = Watcher(brief, project, databases)
    drivers.install(databases, watcher.tell)
    alchemy.install(databases)
    tokens.install()
    try:
        with within(brief["seconds"]):
            site = frameworks.site_of(project, watcher, databases)
            call: Callable[[dict[str, Any]], dict[str, Any]] | None = (
                site.send if site else functions.caller(project)
            )
            databases.keep()
        reply({**(site.described() if site else {}), "is_callable": call is not None})
    except BaseException as error:
        return reply({**_described(error, project), "wants": variables.wanted_by(error)})

    for attempt in map(json.loads, requests):
        with within(attempt["seconds"]), watcher.watching():
            try:
                result = call(attempt) if call else {}
            except BaseException as error:
                result, watcher.error = {}, error
        failure = _described(watcher.error, project) if watcher.error else {}
        reply({**result, **watcher.report(), **failure})
    return None


def _described(error: BaseException, project: Project) -> dict[str, str]:
    text = " ".join(f"{type(error).__name__}: {error}".split())[:_ERROR_CHARACTERS]
    package = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else ""
    return {
        "error": text.encode(errors="replace").decode(),
        "missing": "" if package in sys.modules else package,
        "place": project.place_in(traceback.extract_tb(error.__traceback__)),
    }
