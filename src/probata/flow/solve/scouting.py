"""Works ahead of a solver that another process runs too, so that the two share the work by their records.

A scout solves the program exactly as the other does. But first it tries each batch of work in another order,
on a copy of its solver that it then throws away. The other finds those results done when it comes to them.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from probata.flow.solve.engine import Engine

_Item = TypeVar("_Item")


class Scout(Engine):
    def __init__(self, *arguments: Any, is_alone: bool) -> None:
        """One scout starts from the far end. Several would meet there."""
        super().__init__(*arguments)
        self._is_alone = is_alone

    def each(self, items: Sequence[_Item], work: Callable[[Engine, _Item], object]) -> None:
        self.copy().each(items[::-1] if self._is_alone else random.sample(items, len(items)), work)
        super().each(items, work)
