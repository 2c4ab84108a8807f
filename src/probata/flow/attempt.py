"""One working-out of a summary, into which the functions that it calls may look while it is under way."""

from collections.abc import Callable

from probata.flow.entities import FunctionInfo
from probata.flow.questions import Analysis
from probata.flow.statements import Interpreter
from probata.flow.summary import Given, Summary
from probata.flow.values import Value

Work = Callable[[Interpreter], Summary]


class Attempt:
    def __init__(self, analysis: Analysis, function: FunctionInfo, given: Given, work: Work) -> None:
        self.analysis, self.function, self.given, self.work = analysis, function, given, work
        self.frame: Interpreter | None = None

    def made(self) -> Summary:
        self.frame = Interpreter(self.analysis, self.function, self.given)
        return self.work(self.frame)

    def variable(self, name: str) -> Value | None:
        """As it stands at this moment."""
        return self.frame.state.variables.get(name) if self.frame else None
