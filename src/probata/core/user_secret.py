"""A random secret of this user's, for the cache entries that no digest of the code can lock."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

_BYTES = 32


def secret_location() -> Path:
    return user_state_path("probata") / "cache-secret"


def user_secret() -> bytes | None:
    """It is made on first use, outside the cache's folder. None if it can be neither read nor made.

    If two runs make one at once, the entries of one of them are misses.
    """
    file = secret_location()
    with suppress(OSError):
        if len(secret := file.read_bytes()) == _BYTES:
            return secret
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(secret := os.urandom(_BYTES))
        return secret
    return None
