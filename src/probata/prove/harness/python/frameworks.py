"""Opens the application around an entry point, for each framework that the harness can drive."""

from __future__ import annotations

import importlib
import re
import sys

from .databases import Databases
from .django_site import DjangoSite
from .flask_site import FlaskSite
from .project import Project
from .sites import Site
from .starlette_site import StarletteSite
from .watcher import Watcher


def site_of(project: Project, watcher: Watcher, databases: Databases) -> Site | None:
    """None if the entry point is no route."""
    imports = re.findall(
        r"^\s*(?:from|import) +(\w+)", project.file.read_text(errors="replace"), re.MULTILINE
    )
    kind: type[Site]
    if {"django", "rest_framework", "ninja"}.intersection(imports):
        kind = DjangoSite
    else:
        if "flask" in imports:  # A module may start its server as it is imported.
            importlib.import_module("flask").Flask.run = lambda *_, **__: None
        project.load_entry()
        if "starlette" in sys.modules and "flask" not in imports:
            kind = StarletteSite
        elif "flask" in sys.modules:
            kind = FlaskSite
        else:
            return None
    site = kind(project, watcher, databases)
    site.open()
    if not site.routes:
        return None
    site.furnish()
    return site
