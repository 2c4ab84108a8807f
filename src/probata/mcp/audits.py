"""The audits that an agent may ask for. They read under one root, and run and write nothing."""

import os
from pathlib import Path
from typing import Any

from msgspec import Struct

from probata.api import compared, route_table, scanned
from probata.core.errors import UsageError
from probata.core.processes import tell_caller
from probata.core.report import Report
from probata.pipeline.routes import RouteTable
from probata.targets.git import repository_root

_MODELS = ("MODEL", "EMBEDDINGS")


class Order(Struct, frozen=True, kw_only=True):
    """With a path it is a scan, and else a change."""

    root: str
    path: str | None = None
    revisions: str | None = None
    staged: bool = False
    patch: str | None = None
    library: bool = False


def carry_out(order: Order) -> Report:
    root = Path(order.root)
    options: dict[str, Any] = {"prove": False, "library": order.library or None, "on_progress": tell_caller}
    _forget_models()
    if order.path is not None:
        return scanned(_confined(root, order.path), **options)
    if order.patch is not None:
        options["cache"] = False
    elif repository_root(root) != root:
        raise UsageError("The root is not the top of a git repository. Give a patch, or audit a path.")
    return compared(order.revisions, repository=root, staged=order.staged, patch=order.patch, **options)


def table_for(order: Order) -> RouteTable:
    _forget_models()
    return route_table([_confined(Path(order.root), order.path or ".")], tell_caller, prove=False)


def _forget_models() -> None:
    """The tools say that they reach nothing outside, so no variable may turn a model on. This is a worker."""
    for name in [name for name in os.environ if name.startswith("PROBATA_") and name.endswith(_MODELS)]:
        del os.environ[name]


def _confined(root: Path, name: str) -> Path:
    from probata.targets.scope import scope_of

    # One answer for all that is outside, so that it does not tell what exists there.
    path = None if "\0" in name else Path(os.path.realpath(root / name))
    if path is None or not path.is_relative_to(root):
        raise UsageError(f"{name} is outside this server's root. Name a path inside it.")
    if not scope_of([path]).root.is_relative_to(root):
        raise UsageError(f"{name} would be read with files outside this server's root. Name its folder.")
    return path
