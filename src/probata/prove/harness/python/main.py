"""Answers the prover: opens the entry point, and then makes each request or call that it is sent."""

from __future__ import annotations

import json
import os
import shutil
import sys
from typing import Any, Callable

from . import frameworks, functions
from .project import Project
from .watcher import Watcher

_ERROR_CHARACTERS = 200


def main() -> None:
    requests, replies = (os.fdopen(int(number), mode) for number, mode in zip(sys.argv[1:], "rw"))
    del sys.argv[1:]
    brief = json.loads(requests.readline())
    token = brief.pop("token")

    def reply(message: dict[str, Any]) -> None:
        replies.write(f"{token} {json.dumps(message, default=str)}\n")
        replies.flush()

    shutil.copytree(
        brief["source"], brief["work"], symlinks=True, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    # Code that opens a file only if it exists must find one where a path that leaves its folder leads.
    with open(f"/tmp/{brief['marker']}", "w"):
        pass
    project, watcher = Project(brief), Watcher(brief)
    try:
        site = frameworks.site_of(project, watcher)
        call: Callable[[dict[str, Any]], dict[str, Any]] | None = (
            site.send if site else functions.caller(project)
        )
        reply({"routes": site.routes if site else [], "is_callable": call is not None})
    except BaseException as error:
        return reply(_described(error))

    for line in requests:
        with watcher.watching():
            try:
                result = call(json.loads(line)) if call else {}
            except BaseException as error:
                result, watcher.error = {}, error
        failure = _described(watcher.error) if watcher.error else {}
        reply({**result, **failure, "sightings": watcher.sightings, "entered": watcher.entered})
    return None


def _described(error: BaseException) -> dict[str, str]:
    text = " ".join(f"{type(error).__name__}: {error}".split())[:_ERROR_CHARACTERS]
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    return {"error": text.encode(errors="replace").decode(), "missing": (missing or "").partition(".")[0]}
