"""Finds a provider's key. It is only ever read, and passed on as an argument."""

import os
import posixpath
from collections.abc import Collection, Iterator, Mapping
from io import StringIO
from pathlib import Path

from platformdirs import user_config_path

from probata.core.errors import UsageError
from probata.llm.providers import PROVIDERS, Provider
from probata.targets.decoding import decode
from probata.targets.git import repository_root, tracked_paths

_FILE = ".env"


def providers_with_keys() -> tuple[str, ...]:
    """Those whose key is in the environment."""
    return tuple(name for name, provider in PROVIDERS.items() if _key_in(os.environ, provider))


def key_for(provider: Provider, *, untrusted: bool, changed: Collection[str]) -> str | None:
    """From the environment, or else from the user's own files. `changed` are the audited change's paths."""
    if key := _key_in(os.environ, provider):
        return key
    files = _own_files(untrusted or _FILE in map(posixpath.basename, changed))
    return next(filter(None, (_key_in(_variables(file), provider) for file in files)), None)


def own_file() -> Path:
    """The one that no audited tree can have written."""
    return user_config_path("probata") / _FILE


def _own_files(distrust_here: bool) -> Iterator[Path]:
    """A key that came with the code would send the code to its author's account."""
    here = Path.cwd() / _FILE
    if not distrust_here and here.is_file() and not here.is_symlink() and not _is_tracked(here):
        yield here
    if own_file().is_file():
        yield own_file()


def _is_tracked(file: Path) -> bool:
    root = repository_root(file.parent)
    if root is None:
        return False
    tracked = tracked_paths(root)
    return tracked is None or file.relative_to(root).as_posix() in tracked


def _variables(file: Path) -> Mapping[str, str | None]:
    from dotenv import dotenv_values

    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}. Check its permissions.") from None
    return dotenv_values(stream=StringIO(text or ""), interpolate=False)


def _key_in(variables: Mapping[str, str | None], provider: Provider) -> str | None:
    return next(filter(None, ((variables.get(name) or "").strip() for name in provider.variables)), None)
