"""Finds a provider's key, and the gateway that it is for. A key is only ever read, and passed on."""

import os
import posixpath
from collections.abc import Collection, Iterator, Mapping
from io import StringIO
from pathlib import Path

from platformdirs import user_config_path

from probata.core.errors import UsageError
from probata.review.llm.providers import PROVIDERS, Provider
from probata.targets.decoding import decode
from probata.targets.git import repository_root, tracked_paths
from probata.targets.values import CHECKS, BadValueError

_FILE = ".env"


def providers_with_keys() -> tuple[str, ...]:
    """Those whose key is in the environment."""
    return tuple(name for name, provider in PROVIDERS.items() if _key_in(os.environ, provider))


def key_for(provider: Provider, *, untrusted: bool, changed: Collection[str]) -> str | None:
    """From the environment, or else from the user's own files. `changed` are the audited change's paths."""
    if key := _key_in(os.environ, provider):
        return key
    files = _own_files(untrusted, changed)
    return next(filter(None, (_key_in(_variables(file), provider) for file in files)), None)


def gateway_in_environment(provider: Provider) -> str | None:
    return _address_in(os.environ, provider)


def gateway_in_files(provider: Provider, *, untrusted: bool, changed: Collection[str]) -> str | None:
    """The address beside the key that `key_for` reads from a file: that key must go nowhere else."""
    if _key_in(os.environ, provider):
        return None
    for file in _own_files(untrusted, changed):
        variables = _variables(file)
        if file == own_file():
            return _address_in(variables, provider)
        if _key_in(variables, provider):
            if _address_in(variables, provider) in (None, provider.address):
                return None
            # The file may have come with the code, which must not choose who reviews it.
            raise UsageError(
                f"{file} names a gateway for its key, and a folder cannot choose where code is sent. "
                f"Set {provider.address_variables[0]} in the environment, or give --base-url."
            )
    return None


def own_file() -> Path:
    """The one that no audited tree can have written."""
    return user_config_path("probata") / _FILE


def _own_files(untrusted: bool, changed: Collection[str]) -> Iterator[Path]:
    """A key that came with the code would send the code to its author's account."""
    distrust_here = untrusted or _FILE in map(posixpath.basename, changed)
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


def _address_in(variables: Mapping[str, str | None], provider: Provider) -> str | None:
    for name in provider.address_variables:
        if text := (variables.get(name) or "").strip():
            try:
                return str(CHECKS["base_url"](text))
            except BadValueError as error:
                raise UsageError(f"{name}: {error}") from None
    return None
