"""Stands between a frame and the engine, and writes down what passes."""

from collections.abc import Callable
from typing import Any

from probata.flow.domain import bounds
from probata.flow.interpret.questions import Analysis, OfTheEngine, OfTheProgram
from probata.flow.solve.journal.records import Exchange, Journal

Answerers = dict[str, Callable[..., object]]


def _questions(protocol: type) -> list[str]:
    return [name for name in vars(protocol) if not name.startswith("_")]


def answerers(analysis: Analysis) -> Answerers:
    """By the name of the question."""
    pairs = ((OfTheEngine, analysis), (OfTheProgram, analysis.program))
    return {name: getattr(owner, name) for protocol, owner in pairs for name in _questions(protocol)}


class Recorder:
    """An `Analysis`. `exchanges` have been had already, and their answers are given without asking again."""

    def __init__(
        self, analysis: Analysis, answerers: Answerers, journal: Journal, exchanges: list[Exchange]
    ) -> None:
        self.libraries, self.rules, self.placeholders = (
            analysis.libraries,
            analysis.rules,
            analysis.placeholders,
        )
        self.hides_arrays, self.large_call_tree = analysis.hides_arrays, analysis.large_call_tree
        self.exchanges = exchanges
        self.answered = 0
        self._answerers, self._distinct = answerers, journal.distinct
        self._widened: list[str] = []
        self._reached = bounds.reached()
        self._noted = len(self._reached)

    @property
    def program(self) -> "Recorder":
        return self

    def widened(self) -> list[str]:
        """The bounds that the frame has reached itself. Those behind an answer are reached again with it."""
        return self._widened + self._reached[self._noted :]


def _passing_on(question: str) -> Callable[..., Any]:
    def ask(self: Recorder, *arguments: object) -> object:
        exchanges, reached = self.exchanges, self._reached
        if self.answered < len(exchanges):
            asked, _, answer = exchanges[self.answered]
            if asked == question:
                self.answered += 1
                return answer
            del exchanges[self.answered :]
        if self._noted < len(reached):
            self._widened += reached[self._noted :]
        answer = self._answerers[question](*arguments)
        self._noted = len(reached)
        self.answered += 1
        exchange = (question, arguments, answer)
        exchanges.append(self._distinct.setdefault(exchange, exchange))
        return answer

    return ask


for _name in (*_questions(OfTheEngine), *_questions(OfTheProgram)):
    setattr(Recorder, _name, _passing_on(_name))
