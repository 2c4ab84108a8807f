"""What is kept of each summary's making, and the book of all that is kept."""

from collections.abc import Iterable

from msgspec import Struct

from probata.flow.domain.summary import Context, Input, Placeholders, Summary
from probata.flow.domain.values import Value
from probata.flow.solve.journal.likeness import alike
from probata.program.entities import FunctionInfo

Exchange = tuple[str, tuple[object, ...], object]
"""A method of `flow/interpret/questions.py` by its name, its arguments, and the answer."""
VariablesSeen = dict[tuple[int, str], Value | None]
"""The variables that others read while it was under way, each after so many exchanges."""


class Record(Struct, frozen=True):
    function: FunctionInfo
    given: Context
    exchanges: list[Exchange]
    variables_seen: VariablesSeen
    widened: list[str]
    summary: Summary


class Journal:
    """The records of an earlier analysis, and those of the present one."""

    def __init__(self, records: Iterable[Record] = (), inputs: Iterable[Input] = ()) -> None:
        self.placeholders = Placeholders(inputs)
        self.records: list[Record] = []
        self.redone = 0
        """How many of those no earlier record could stand in for."""
        self.distinct: dict[Exchange, Exchange] = {}
        """Most exchanges are had again and again, and each is kept once."""
        self._earlier: dict[tuple[FunctionInfo, Context], list[Record]] = {}
        for record in records:
            self._earlier.setdefault((record.function, record.given), []).append(record)

    def take(self, function: FunctionInfo, given: Context) -> Record | None:
        """A summary that is revised has a record for each time."""
        records = self._earlier.get((function, given))
        record = records.pop(0) if records else None
        return record if record and (not given.shapes or alike(record.given, given)) else None
