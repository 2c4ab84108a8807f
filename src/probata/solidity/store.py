"""Keeps what a tool answered, by a digest of all that it was given."""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress

from platformdirs import user_cache_path

_VERSION = 1


def remembered(question: bytes, answer: Callable[[], bytes], *, cache: bool) -> bytes:
    """A cache that is damaged or cannot be written costs only time."""
    if not cache:
        return answer()
    file = user_cache_path("probata") / f"solidity-{_VERSION}" / hashlib.sha256(question).hexdigest()
    with suppress(OSError, zlib.error):
        return zlib.decompress(file.read_bytes())
    found = answer()
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
            draft.write(zlib.compress(found, 1))
        os.replace(draft.name, file)
    return found
