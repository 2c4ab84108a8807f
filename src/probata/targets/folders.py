"""Reads folders and files on disk into a target."""

import os
import stat
from collections.abc import Collection, Sequence
from pathlib import Path

from probata.core.messages import Message, say
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Target
from probata.targets import kinds, limits
from probata.targets.attachments import TRIAGE
from probata.targets.decoding import decode, path_text
from probata.targets.excess import too_much_text
from probata.targets.exclusions import without_excluded
from probata.targets.git import repository_root
from probata.targets.inert import may_hide_code
from probata.targets.scope import Selection, project_repository, scope_of
from probata.targets.settings import Choices
from probata.targets.system_errors import cause_of
from probata.targets.walk import Walk

Unread = tuple[SkipKind, Message]
"""Why a file has no text."""


def open_target(paths: Sequence[Path], choices: Choices, suffixes: Collection[str]) -> Target:
    """Read what `paths` name, and tell `choices` of the settings above it and in it."""
    scope = scope_of(paths)
    top = project_repository(scope.base) or scope.base
    choices.read_above(scope.base, top)
    if (top / TRIAGE).is_file() and not (top / TRIAGE).is_symlink():
        choices.take_decisions(top / TRIAGE)
    target = _read_scope(scope, choices.settings, suffixes)
    choices.read_within(target.documents, scope.root, target.base)
    named = frozenset(_relative(path, scope.root) for path in scope.named)
    return without_excluded(target, choices.settings, named)


def read_target(paths: Sequence[Path], settings: Settings, suffixes: Collection[str]) -> Target:
    """The same under fixed settings."""
    return _read_scope(scope_of(paths), settings, suffixes)


def _read_scope(scope: Selection, settings: Settings, suffixes: Collection[str]) -> Target:
    """The files that were named, and those around them that they may call or depend on."""
    asked, around = Walk(scope, settings, suffixes), Walk(scope, settings, suffixes)
    for start in scope.named:
        asked.visit(start)
    for start in scope.context:
        around.visit(start)
    _settle_links(asked, scope)

    files: dict[str, str] = {}
    documents: dict[str, str] = {}
    focus: set[str] = set()
    characters = 0
    wanted, sources = asked.sources | asked.documents, asked.sources | around.sources
    context = {path for path in around.documents if kinds.is_context(os.path.basename(path))}
    for path in wanted | sources | context | set(filter(may_hide_code, around.documents)):
        name, content = _relative(path, scope.root), as_text(read_file(path))
        if isinstance(content, str):
            is_code = path in sources or kinds.is_code(name, content, suffixes)
            if not (is_code or path in wanted or path in context):
                continue
            if (characters := characters + len(content)) > limits.TEXT_CHARACTERS:
                raise too_much_text(scope.root)
            (files if is_code else documents)[name] = content
            if path in wanted:
                focus.add(name)
        elif path in wanted:
            asked.skipped[path] = content
    is_whole = len(focus) == len(files) + len(documents) and all(map(Path.is_dir, scope.named))

    skipped = (
        Skip(_relative(path, scope.root) or ".", why, kind) for path, (kind, why) in asked.skipped.items()
    )
    return Target(
        name=path_text(scope.root.name),
        files=dict(sorted(files.items())),
        documents=dict(sorted(documents.items())),
        focus=None if is_whole else frozenset(focus),
        root=os.fsencode(scope.root),
        base=_relative(scope.base, scope.root),
        repository_prefix=_relative(scope.base, repository_root(scope.base) or scope.base),
        skipped=tuple(sorted(skipped)),
    )


def _settle_links(walk: Walk, scope: Selection) -> None:
    """Read a link only if it stays inside what was named, and leads to a file that is not read anyway."""
    reached = set(walk.sources)
    for link in sorted(walk.links, key=Path):
        end = os.path.realpath(link)
        if not os.path.exists(link):
            why = say("a link that is broken or leads in a circle")
        elif not any(Path(end).is_relative_to(start) for start in scope.named):
            why = say("a link that leads outside the target")
        elif os.path.isdir(end) or end in reached or (end in walk.documents and not walk.is_source(link)):
            why = say("a link to {path}", path=_relative(end, scope.base) or ".")
        else:
            walk.add(link)
            reached.add(end)
            continue
        walk.skipped[link] = SkipKind.SPECIAL_FILE, why


def read_file(file: str | Path) -> bytes | Unread:
    try:
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            return SkipKind.SPECIAL_FILE, say("a pipe, a socket or a device")
        if why := too_large(os.fspath(file), status.st_size):
            return why
        with open(file, "rb", buffering=0) as stream:
            return stream.readall()
    except OSError as error:
        return SkipKind.UNREADABLE, say("cannot be read: {error}", error=cause_of(error))


def too_large(name: str, size: int) -> Unread | None:
    limit = kinds.size_limit(name)
    if size <= limit:
        return None
    return SkipKind.OVERSIZED, say("larger than {size} MB", size=limit // 1_000_000)


def as_text(content: bytes | Unread) -> str | Unread:
    if not isinstance(content, bytes):
        return content
    text = decode(content)
    return (SkipKind.BINARY, say("a binary file")) if text is None else text


def _relative(path: str | Path, folder: Path) -> str:
    """The folder holds the path, or is it."""
    return path_text(str(path)[len(str(folder)) :].lstrip(os.sep))
