"""Trades records with the other processes that are solving the same program, or its other side."""

import time
from collections.abc import Iterator
from typing import Any

from probata.core import limits
from probata.core.board import Board, Correspondent
from probata.flow.solve.memo.encoding import Encoding, Reader


class Exchange:
    def __init__(self, board: Board, encoding: Encoding) -> None:
        self._encoding, self._post = encoding, Correspondent(board)
        self._writer = encoding.writer()
        self._readers: dict[str, Reader] = {}
        self._next, self._bytes = 0.0, 0

    def is_due(self) -> bool:
        """The clock decides only who does a piece of work, and not what comes of it."""
        if (now := time.monotonic()) < self._next:
            return False
        self._next = now + limits.EXCHANGE_SECONDS
        return True

    @property
    def has_company(self) -> bool:
        return self._post.has_company

    @property
    def is_spent(self) -> bool:
        return self._bytes > limits.EXCHANGE_BYTES

    def send(self, data: object) -> None:
        if (note := self._writer.encoded(data)) is not None:
            self._bytes += len(note)
            self._post.post(note)

    def received(self) -> Iterator[tuple[str, Any]]:
        """Each with a name for its sender."""
        for sender, note in self._post.news():
            self._bytes += len(note)
            if sender not in self._readers:
                self._readers[sender] = self._encoding.reader()
            if (data := self._readers[sender].decoded(note)) is not None:
                yield sender, data
