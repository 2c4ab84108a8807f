"""Where an audit stands: what was named, and what lies around it as context."""

import os
import tempfile
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from probata.core import limits
from probata.core.errors import UsageError
from probata.core.messages import say
from probata.targets.decoding import path_text
from probata.targets.git import repository_root


class Selection(Struct, frozen=True, kw_only=True):
    """Every path in it is absolute and free of links."""

    named: tuple[Path, ...]
    context: tuple[Path, ...]
    """Read so that calls can be followed, but not reported on."""
    root: Path
    base: Path


def scope_of(paths: Sequence[Path]) -> Selection:
    named = locate(paths)
    base = common_folder(named)
    context: set[Path] = set()
    roots = [base]
    for file in filter(Path.is_file, named):
        package = _top_package(file)
        home = package.parent if package else file.parent
        if repository := project_repository(file.parent):
            # The package is named apart, because the repository may vendor or ignore it.
            context |= {repository, package or file}
            roots.append(repository)
        else:
            context |= {home} if _is_one_project(home) else {package} if package else _files_in(home)
            roots.append(home)
    if project_repository(base):
        context.add(base)
    return Selection(
        named=named, context=tuple(sorted(context - set(named))), root=common_folder(roots), base=base
    )


def locate(paths: Sequence[Path]) -> tuple[Path, ...]:
    if not paths:
        raise UsageError("There is nothing to audit. Name a folder or a file.")
    return tuple(sorted({_locate(path) for path in paths}))


def common_folder(paths: Sequence[Path]) -> Path:
    try:
        return Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    except ValueError:
        raise UsageError("The targets are on different drives. Audit them one at a time.") from None


def project_repository(folder: Path) -> Path | None:
    """The repository around a folder, unless it is one that keeps a whole home folder's dotfiles."""
    root = repository_root(folder)
    return None if root is None or _is_shared(root) else root


def _locate(path: Path) -> Path:
    name = path_text(path)
    if name.startswith(("http:/", "https:/", "git@")) and not os.path.exists(path):
        raise UsageError(
            say("Only `probata scan` takes a URL, and only GitHub's. Clone it, and name its folder.")
        )
    try:
        found = Path(os.path.realpath(path, strict=True))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UsageError(say("{path} does not exist. Name a folder or a file to audit.", path=name)) from None
    except OSError as error:
        raise UsageError(
            say(
                "{path} cannot be opened: {cause}. Check the path and its permissions.",
                path=name,
                cause=error.strerror,
            )
        ) from None
    if not found.is_dir() and not found.is_file():
        raise UsageError(
            say("{path} is a pipe, a socket or a device. Save the code to a file, and name that.", path=name)
        )
    return found


def _top_package(file: Path) -> Path | None:
    package = None
    for folder in file.parents:
        if _is_shared(folder) or not os.path.isfile(folder / "__init__.py"):
            break
        package = folder
        if os.path.exists(folder / ".git"):
            break
    return package


def _is_shared(folder: Path) -> bool:
    """Folders that hold many things which have nothing to do with each other."""
    home = Path(os.path.realpath(os.path.expanduser("~")))
    temporary = {Path(os.path.realpath(name)) for name in (tempfile.gettempdir(), "/tmp", "/var/tmp")}
    personal = {home / name for name in ("Desktop", "Documents", "Downloads")}
    return home.is_relative_to(folder) or folder in temporary | personal


def _is_one_project(folder: Path) -> bool:
    entries = accumulate(len(folders) + len(files) for _, folders, files in os.walk(folder))
    return not _is_shared(folder) and all(count <= limits.CONTEXT_ENTRIES for count in entries)


def _files_in(folder: Path) -> set[Path]:
    return {file for file in folder.glob("*.py") if os.path.isfile(file) and not file.is_symlink()}
