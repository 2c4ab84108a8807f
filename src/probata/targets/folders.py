"""Reads folders and files on disk into a target."""

import os
import stat
from collections.abc import Collection, Sequence
from pathlib import Path

from probata.core import limits
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Target
from probata.targets import kinds
from probata.targets.decoding import decode, path_text
from probata.targets.git import repository_root
from probata.targets.scope import Scope, scope_of
from probata.targets.walk import Walk

_Reason = tuple[SkipKind, str]


def read_target(paths: Sequence[Path], settings: Settings, suffixes: Collection[str]) -> Target:
    """Read the source files that `paths` name, and those around them that they may call."""
    scope = scope_of(paths)
    asked, around = Walk(scope, settings, suffixes), Walk(scope, settings, suffixes)
    for start in scope.named:
        asked.visit(start)
    for start in scope.context:
        around.visit(start)
    _settle_links(asked, scope, suffixes)

    files: dict[str, str] = {}
    focus: set[str] = set()
    for path in asked.sources | around.sources:
        name, content = _relative(path, scope.root), _read(path)
        if isinstance(content, str):
            files[name] = content
            if path in asked.sources:
                focus.add(name)
        elif path in asked.sources:
            asked.skipped[path] = content

    skipped = (
        Skip(_relative(path, scope.root) or ".", why, kind) for path, (kind, why) in asked.skipped.items()
    )
    return Target(
        name=path_text(scope.root.name),
        files=dict(sorted(files.items())),
        focus=None if len(focus) == len(files) and all(map(Path.is_dir, scope.named)) else frozenset(focus),
        base=_relative(scope.base, scope.root),
        repository_prefix=_relative(scope.base, repository_root(scope.base) or scope.base),
        skipped=tuple(sorted(skipped)),
        not_analysed=dict(sorted(asked.other_languages.items())),
    )


def _settle_links(walk: Walk, scope: Scope, suffixes: Collection[str]) -> None:
    """Read a link only if it stays inside what was named, and leads to code that is not read anyway."""
    reached = set(walk.sources)
    for link in sorted(walk.links):
        end = Path(os.path.realpath(link))
        if not os.path.exists(link):
            why = "a link that is broken or leads in a circle"
        elif not any(end.is_relative_to(start) for start in scope.named):
            why = "a link that leads outside the target"
        elif end.is_dir() or end in reached:
            why = f"a link to {_relative(end, scope.base) or '.'}"
        else:
            if kinds.suffix_of(link.name) in suffixes or kinds.is_python_script(end):
                walk.sources.add(link)
                reached.add(end)
            continue
        walk.skipped[link] = SkipKind.SPECIAL_FILE, why


def _read(file: Path) -> str | _Reason:
    limit = limits.NOTEBOOK_BYTES if kinds.suffix_of(file.name) == ".ipynb" else limits.FILE_BYTES
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            return SkipKind.SPECIAL_FILE, "a pipe, a socket or a device"
        if status.st_size > limit:
            return SkipKind.OVERSIZED, f"larger than {limit // 1_000_000} MB"
        text = decode(file.read_bytes())
    except OSError as error:
        return SkipKind.UNREADABLE, f"cannot be read: {error.strerror}"
    return (SkipKind.BINARY, "a binary file") if text is None else text


def _relative(path: Path, folder: Path) -> str:
    return path_text("/".join(path.parts[len(folder.parts) :]))
