"""Takes a summary from its record if every answer is still the same, and otherwise works it out."""

from contextlib import suppress
from typing import NoReturn, cast

from probata.flow.domain import bounds
from probata.flow.domain.summary import Summary
from probata.flow.domain.values import Value
from probata.flow.interpret.questions import Analysis
from probata.flow.interpret.statements import Interpreter
from probata.flow.solve.journal.likeness import alike
from probata.flow.solve.journal.recorder import Answerers, Recorder
from probata.flow.solve.journal.records import Exchange, Journal, Record, VariablesSeen
from probata.flow.solve.summarise import Attempt


class _Halt(BaseException):
    """Stops a frame that was run only to see its variables."""


class Replay(Attempt):
    def __init__(self, plain: Attempt, journal: Journal, answerers: Answerers) -> None:
        super().__init__(plain.analysis, plain.function, plain.given, plain.work)
        self._journal, self._answerers = journal, answerers
        self._record = journal.take(self.function, self.given)
        self._recorder: Recorder | None = None
        self._answered = 0
        self._variables_seen: VariablesSeen = {}

    def made(self) -> Summary:
        record = self._record
        had = self._until_a_change(record.exchanges) if record else []
        if record and had is record.exchanges:
            bounds.reached().extend(record.widened)
        else:
            record = self._worked_out(had)
            self._journal.redone += 1
        self._journal.records.append(record)
        return record.summary

    def _until_a_change(self, exchanges: list[Exchange]) -> list[Exchange]:
        """Asks again. The list itself if no answer has changed, or else as far as the first that has."""
        answerers = self._answerers
        for self._answered, (question, arguments, expected) in enumerate(exchanges):
            answer = answerers[question](*arguments)
            if answer is not expected and not (answer == expected or alike(answer, expected)):
                return [*exchanges[: self._answered], (question, arguments, answer)]
        return exchanges

    def _worked_out(self, had: list[Exchange]) -> Record:
        recorder = self._recorder = Recorder(self.analysis, self._answerers, self._journal, had)
        self.frame = Interpreter(cast("Analysis", recorder), self.function, self.given)
        summary = self.work(self.frame)
        return Record(self.function, self.given, had, self._variables_seen, recorder.widened(), summary)

    def variable(self, name: str) -> Value | None:
        moment = (self._recorder.answered if self._recorder else self._answered, name)
        if self._recorder or not self._record:
            value = super().variable(name)
        elif moment in self._record.variables_seen:
            value = self._record.variables_seen[moment]
        else:
            value = self._variables_after(self._record.exchanges[: self._answered]).get(name)
        self._variables_seen[moment] = value
        return value

    def _variables_after(self, had: list[Exchange]) -> dict[str, Value]:
        """Runs the function on those answers, and up to its next question."""
        variables: dict[str, Value] = {}

        def halt(*_: object) -> NoReturn:
            variables.update(frame.state.variables)
            raise _Halt

        with bounds.counting(), suppress(_Halt):
            recorder = Recorder(self.analysis, dict.fromkeys(self._answerers, halt), self._journal, had)
            frame = Interpreter(cast("Analysis", recorder), self.function, self.given)
            self.work(frame)
        return variables
