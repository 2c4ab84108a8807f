"""Chooses from a listing, by names and sizes alone, the files that an audit would read."""

import os
import re

from probata.core import lazy
from probata.core.messages import say
from probata.core.report import Skip, SkipKind
from probata.core.settings import Settings
from probata.targets import exclusions, kinds
from probata.targets.folders import Unread, too_large
from probata.targets.links.source import File, Listing
from probata.targets.vendoring import foreign_folders

SUBMODULE = "160000"

_BINARY = (
    ".7z .a .avi .avif .bmp .bz2 .class .dll .docx .dylib .eot .exe .flac .gif .gz .ico .jar .jpeg .jpg .mo "
    ".mov .mp3 .mp4 .npy .npz .o .ogg .onnx .otf .parquet .pdf .png .pptx .psd .pyc .rar .safetensors .so "
    ".tgz .tif .tiff .ttf .wasm .wav .webm .webp .whl .woff .woff2 .xlsx .xz .zip .zst"
)
_BINARY_SUFFIXES = frozenset(_BINARY.split())
_ANYWHERE = r"\.{0,2}|\.git|.*\0.*"
# Windows also drops a name's last dots and spaces, and knows drives, streams, short names and devices.
_ON_WINDOWS = r"|.*[\\:].*|.*[. ]|git~\d|(con|prn|aux|nul|com\d|lpt\d)(\..*)?"
_UNSAFE = lazy.pattern(_ANYWHERE + _ON_WINDOWS * (os.name == "nt"), re.IGNORECASE | re.DOTALL)


def is_safe(path: str) -> bool:
    """Whether a file of this name lands inside the folder that it is written to, and outside git's own."""
    return not any(map(_UNSAFE.fullmatch, path.split("/")))


def unsafe(path: str) -> Skip:
    return Skip(path, say("a name that cannot be saved safely"), SkipKind.UNREADABLE)


def select(listing: Listing, folder: str, settings: Settings) -> tuple[Listing, set[Skip]]:
    """The files under `folder` that are wanted, and why the rest are not, by their paths from there."""
    start = f"{folder}/" if folder else ""
    inside = {path.removeprefix(start): file for path, file in listing.items() if path.startswith(start)}
    skipped = {unsafe(path) for path in inside if not is_safe(path)}
    paths = [path for path in inside if is_safe(path) and kinds.TOOL_FOLDERS.isdisjoint(path.split("/"))]
    foreign, wanted = foreign_folders(paths), {}
    for path in paths:
        if part := exclusions.excluded_part(settings, path):
            skipped.add(Skip(part, exclusions.REASON, SkipKind.EXCLUDED))
        elif above := next((above for above, _ in _steps(path) if above in foreign), None):
            skipped.add(Skip(above, foreign[above], SkipKind.VENDORED))
        elif why := _unwanted(path, inside[path]):
            skipped.add(Skip(path, why[1], why[0]))
        else:
            wanted[start + path] = inside[path]
    return wanted, skipped


def _unwanted(path: str, file: File) -> Unread | None:
    if file.mode == SUBMODULE:
        return SkipKind.SPECIAL_FILE, kinds.SUBMODULE
    if not file.mode.startswith("100"):
        return SkipKind.SPECIAL_FILE, say("a link, which is not followed")
    if kinds.suffix_of(path) in _BINARY_SUFFIXES:
        return SkipKind.BINARY, say("named as a binary file, and not downloaded")
    return too_large(path, file.size)


def _steps(path: str) -> list[tuple[str, str]]:
    """Each folder on the way to a file, from the top, with the name that leads on."""
    parts = path.split("/")
    return [("/".join(parts[:depth]), name) for depth, name in enumerate(parts)]
