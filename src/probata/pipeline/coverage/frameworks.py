"""Finds the code that answers requests through a framework whose input no library model describes."""

import re
from collections.abc import Iterator

from probata.catalog import Libraries
from probata.catalog.coverage import Framework, recognised
from probata.checks.secrets.places import Place, place_of
from probata.checks.subject import Subject
from probata.core.ir import Module
from probata.languages.imports import ImportGraph, imports_any


def behind_unmodelled_frameworks(subject: Subject, *, sees_imports: bool) -> Iterator[tuple[str, str]]:
    """A framework's name, if it is known, with each file that uses it and each that those import."""
    target = subject.target
    for language in sorted({module.language for module in subject.modules if target.asks_for(module.path)}):
        modules = [module for module in subject.modules if module.language == language]
        if users := _users(language, modules, subject, sees_imports=sees_imports):
            graph = ImportGraph(language, target, modules)
            yield from ((name, path) for name, paths in users.items() for path in graph.reached_from(paths))


def _users(
    language: str, modules: list[Module], subject: Subject, *, sees_imports: bool
) -> dict[str, list[str]]:
    serving, texts = recognised().languages.get(language), subject.target.files
    if serving is None:
        return {}
    served = [module for module in modules if place_of(module.path) is not Place.TEST]
    imported = {f"{name}." for module in served for name in module.imports}
    users: dict[str, list[str]] = {}
    is_any_known = False
    for framework in serving.frameworks:
        starts = _starts(framework)
        if not (framework.text or any(name.startswith(starts) for name in imported)):
            continue
        paths = [
            module.path
            for module in served
            if imports_any(module, framework.imports)
            or (framework.text and re.search(framework.text, texts[module.path]))
        ]
        is_any_known |= bool(paths)
        if paths and not _is_modelled(framework, subject.catalog.libraries(language)):
            users[framework.name] = paths
    if is_any_known or not sees_imports:
        return users
    libraries = subject.catalog.libraries(language)
    routing = [module.path for module in served if re.search(serving.route, texts[module.path])]
    imported -= {f"{name}." for name in serving.common_imports}
    # A user's own model may describe a framework that has no name here.
    if routing and not any(f"{name}.".startswith(tuple(imported)) for name in _routers(libraries)):
        return {"": routing}
    return {}


def _starts(framework: Framework) -> tuple[str, ...]:
    return tuple(name + mark for name in framework.imports for mark in "./")


def _is_modelled(framework: Framework, libraries: Libraries) -> bool:
    tables = (libraries.aliases, libraries.types, libraries.attributes, libraries.calls, libraries.parameters)
    starts = _starts(framework)
    return any(f"{name}.".startswith(starts) for table in tables for name in table)


def _routers(libraries: Libraries) -> Iterator[str]:
    return (name for name, rows in libraries.calls.items() if any(row.route for row in rows))
