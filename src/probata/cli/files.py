"""Writes a file that the user keeps."""

import os
import tempfile
from pathlib import Path

from probata.core.errors import UsageError


def replace_file(file: Path, text: str) -> None:
    """Whole, or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            (Path(folder) / file.name).write_bytes(text.encode(errors="replace"))
            os.replace(Path(folder) / file.name, file)
    except OSError as error:
        raise UsageError(f"{file} cannot be written: {error.strerror}. Name another file.") from None
