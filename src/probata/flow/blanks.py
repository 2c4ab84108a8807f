"""Gives each input of a function a character that stands for its text, until a caller fills that in."""

from collections.abc import Iterable

from probata.flow import context
from probata.flow.summary import Input
from probata.flow.values import Value


class Blanks:
    """The numbering has no bearing on any result, so an analysis may take over that of an earlier one."""

    def __init__(self, inputs: Iterable[Input] = ()) -> None:
        self.inputs: list[Input] = []
        self._values: dict[Input, Value] = {}
        for source in inputs:
            self.untracked(source)

    def untracked(self, source: Input) -> Value:
        """An input of which nothing is known."""
        if (value := self._values.get(source)) is None:
            value = self._values[source] = Value(text=context.blank(len(self.inputs)), home=source)
            self.inputs.append(source)
        return value

    def input_of(self, blank: int) -> Input | None:
        return self.inputs[blank] if blank < len(self.inputs) else None
