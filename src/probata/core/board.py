"""Lets the processes of one audit leave notes for one another. Any failure in it only loses notes.

Each appends to a file of its own and reads the others', so none ever waits, and a latecomer misses nothing.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from probata.core import limits
from probata.core.seals import sealed, unsealed

_HEADER_BYTES = 8


class Board(Struct, frozen=True):
    folder: str
    key: bytes
    """It is never written down."""
    topic: str = ""

    def about(self, topic: str) -> "Board":
        return replace(self, topic=topic)

    def announce(self, event: str) -> None:
        with suppress(OSError):
            Path(self.folder, f"{event}.{self.topic}.event").touch()

    def has_announced(self, event: str) -> bool:
        return os.path.exists(os.path.join(self.folder, f"{event}.{self.topic}.event"))


@contextmanager
def new_board() -> Iterator[Board | None]:
    try:
        folder = TemporaryDirectory(prefix="probata-", ignore_cleanup_errors=True)
    except OSError:
        yield None
        return
    with folder:
        yield Board(folder.name, os.urandom(32))


class Correspondent:
    """One writer and reader of the notes on a topic."""

    def __init__(self, board: Board) -> None:
        self._board, self._ending = board, f".{board.topic}.notes"
        self._own = Path(board.folder, os.urandom(8).hex() + self._ending)
        self._read: dict[str, int] = {}
        """How far, of each other's file."""
        self._is_mute = False
        """A note was torn or too long, and later ones may refer to it."""
        self._append(b"")

    @property
    def has_company(self) -> bool:
        """As of the last look at the news."""
        return bool(self._read)

    def post(self, note: bytes) -> None:
        self._is_mute |= len(note) > limits.CACHE_BYTES
        if not self._is_mute:
            content = sealed(self._board.key, note)
            self._append(len(content).to_bytes(_HEADER_BYTES) + content)

    def news(self) -> list[tuple[str, bytes]]:
        """The notes that have come since, each with a name for its writer, whose notes keep their order."""
        found: list[tuple[str, bytes]] = []
        with suppress(OSError):
            for name in os.listdir(self._board.folder):
                if name.endswith(self._ending) and name != self._own.name:
                    found.extend((name, note) for note in self._unread(name))
        return found

    def _append(self, data: bytes) -> None:
        try:
            with self._own.open("ab") as file:
                file.write(data)
        except OSError:
            self._is_mute = True

    def _unread(self, name: str) -> Iterator[bytes]:
        with open(os.path.join(self._board.folder, name), "rb") as file:
            file.seek(self._read.setdefault(name, 0))
            while size := int.from_bytes(file.read(_HEADER_BYTES)):
                note = unsealed(self._board.key, file.read(size))
                if note is None:  # It is still being written.
                    return
                self._read[name] += _HEADER_BYTES + size
                yield note
