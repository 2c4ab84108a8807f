"""Tells a copy of someone else's code from a folder of the project's own that is named like one."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from probata.core import lazy
from probata.core.messages import Message, say

_VENDORED = say("vendored code")

_INSTALLED = frozenset(
    (
        ".eggs", ".nox", ".tox", "__pypackages__", "bower_components", "dist-packages", "jspm_packages",
        "node_modules", "site-packages",
    )
)  # fmt: skip
"""A package manager makes these, and chooses their names."""

_MAY_HOLD_COPIES = frozenset(
    ("_vendor", "_vendored", "third-party", "third_party", "thirdparty", "vendor", "vendored")
)
"""In a shop, `vendor` is as likely to be the part of the application that deals with sellers."""

_INVENTORIES = (
    {"autoload.php", "composer"},
    {"modules.txt"},  # go mod vendor
    {"vendor.json"},  # govendor
    {"vendor.txt"},  # Python's `vendoring`
    {"gems", "specifications"},  # Bundler
)
"""What each package manager writes beside the packages that it has copied."""

_OF_A_RELEASE = lazy.pattern(
    r"(?i:licen[cs]e|copying)(?:[-.](?:txt|md|rst|[A-Z][-A-Z\d.]*))*|PKG-INFO|README\.chromium"
    r"|\.(?:bower|cargo-checksum)\.json"
)


def why_foreign(parts: Collection[str], names: Collection[str]) -> Message | None:
    """Of the folder that has these names in it, and that `parts` lead to from the target's root."""
    if is_environment(names):
        return say("a virtual environment")
    *above, name = parts
    if name in _INSTALLED:
        return _VENDORED
    if _MAY_HOLD_COPIES.isdisjoint(parts):
        return None
    is_managed = any(inventory.issubset(names) for inventory in _INVENTORIES) or any(
        name.endswith(".dist-info") for name in names
    )
    is_a_release = not _MAY_HOLD_COPIES.isdisjoint(above) and any(map(_OF_A_RELEASE.fullmatch, names))
    return _VENDORED if is_managed or is_a_release else None


def is_environment(names: Collection[str]) -> bool:
    """A folder that also has modules of its own is a project, in which someone ran `python -m venv .`."""
    marked = "pyvenv.cfg" in names or "conda-meta" in names
    return marked and not any(name.endswith(".py") or name in (".git", "pyproject.toml") for name in names)


def foreign_folders(paths: Iterable[str]) -> dict[str, Message]:
    """Each among the folders of these files, with why it is."""
    folders: defaultdict[str, set[str]] = defaultdict(set)
    for path in paths:
        folder, _, name = path.rpartition("/")
        while name not in folders[folder]:
            folders[folder].add(name)
            folder, _, name = folder.rpartition("/")
    folders.pop("", None)
    return {
        folder: why for folder, names in folders.items() if (why := why_foreign(folder.split("/"), names))
    }
