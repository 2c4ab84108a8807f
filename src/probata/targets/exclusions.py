"""Applies the `exclude` patterns of the settings, and of each folder's own, to a target's paths."""

from functools import lru_cache

from msgspec.structs import replace

from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.core.target import Target
from probata.targets.globs import Globs

REASON = say("matches an exclude pattern")

_globs = lru_cache(maxsize=256)(Globs)


def excluded_part(settings: Settings, path: str, base: str = "", *, is_folder: bool = False) -> str | None:
    """The path itself or the folder above it that is excluded, if one is."""
    for folder, own in ((base, settings), *settings.folders.items()):
        start = f"{folder}/" if folder else ""
        parts = path.removeprefix(start).split("/") if own.exclude and path.startswith(start) else []
        for length in range(1, len(parts) + 1):
            inner = "/".join(parts[:length])
            if _globs(own.exclude).decide(inner, is_folder=is_folder or length < len(parts)):
                return start + inner
    return None


def without_excluded(target: Target, settings: Settings, named: frozenset[str]) -> Target:
    """Drops what a folder's own settings exclude, which is known only once the folder has been read."""
    inner = replace(settings, exclude=())
    if not any(own.exclude for own in inner.folders.values()):
        return target
    paths = (*target.files, *target.documents, *(skip.path for skip in target.skipped))
    dropped = {
        path: part
        for path in paths
        if (part := excluded_part(inner, path))
        and not any(f"{name}/".startswith(f"{part}/") for name in named)
    }
    documents = {path: text for path, text in target.documents.items() if path not in dropped}
    listed = {
        Skip(part, REASON, SkipKind.EXCLUDED) for path, part in dropped.items() if target.asks_for(path)
    }
    return replace(
        target,
        files={path: text for path, text in target.files.items() if path not in dropped},
        documents=documents,
        skipped=tuple(sorted({*listed, *(skip for skip in target.skipped if skip.path not in dropped)})),
    )
