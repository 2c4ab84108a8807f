"""One conversation: what to send next, and what to make of each reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from probata.core import messages
from probata.core.messages import say
from probata.core.report import SkipKind
from probata.review.llm import budget, limits
from probata.review.llm.budget import Spending
from probata.review.llm.messages import (
    UNKEYED_TOOLS,
    Call,
    Message,
    Prompt,
    Reply,
    Request,
    Result,
    Results,
    Stop,
)
from probata.review.llm.tools import Tool, ToolError, spec_of

Answer = TypeVar("Answer", bound=Struct)


@dataclass(frozen=True, kw_only=True)
class Task(Generic[Answer]):
    label: str
    """What it is about, for the trace."""
    system: str
    opening: str
    tools: Sequence[Tool] = ()
    answer: type[Answer]
    """The tool whose call ends it."""
    objection: Callable[[Answer], str | None] = lambda _: None
    """What is wrong with an answer. The model is told once, and its next answer is handed over as it is."""


class Unanswered(NamedTuple):
    reason: messages.Message
    kind: SkipKind = SkipKind.MODEL_FAILED


_FAULTS = {Stop.REFUSED: say("the model refused"), Stop.CUT_OFF: say("the reply was cut off")}
_MALFORMED = say("the reply was malformed")


class Conversation(Generic[Answer]):
    def __init__(self, task: Task[Answer], scrub: Callable[[str], str]) -> None:
        """Whatever is sent that the model did not write goes through `scrub`."""
        self.task, self._scrub = task, scrub
        self.outcome: Answer | Unanswered | None = None
        self.spent = Spending()
        self._messages: list[Message] = [Prompt(scrub(task.opening))]
        self._tools = {spec_of(tool.arguments).name: tool for tool in task.tools}
        self._closing = spec_of(task.answer)
        self._output_tokens = limits.OUTPUT_TOKENS
        self._mends = 0
        self._contested: Answer | None = None

    def request(self) -> Request:
        specs = (*(spec_of(tool.arguments) for tool in self.task.tools), self._closing)
        return Request(self.task.system, tuple(self._messages), specs, self._output_tokens, self._mends)

    def take(self, reply: Reply, spent: Spending) -> list[tuple[Call, Result]]:
        """Runs the tools that it calls, and returns those calls."""
        self.spent = self.spent.plus(spent)
        served = []
        if reply.stop in _FAULTS:
            self._output_tokens *= 2 if reply.stop is Stop.CUT_OFF else 1
            self._fault(_FAULTS[reply.stop])
        elif reply.calls:
            served = self._serve(reply)
        elif reply.stop is Stop.PAUSED:
            self._messages.append(reply)
        else:
            self._take_text(reply)
        if self.outcome is None and (bound := self._bound_within(1)):
            self.stop(Unanswered(budget.CONVERSATION_LIMITS[bound], SkipKind.NOT_REVIEWED))
        return served

    def stop(self, why: Unanswered) -> None:
        """An answer that there was no room to improve on is still an answer."""
        has_answer = self._contested is not None and why.kind is SkipKind.NOT_REVIEWED
        self.outcome = self._contested if has_answer else why

    def _serve(self, reply: Reply) -> list[tuple[Call, Result]]:
        results, is_malformed = [], False
        for position, call in enumerate(reply.calls):
            try:
                if position >= limits.CALLS and call.name != self._closing.name:
                    raise ToolError(f"Make at most {limits.CALLS} calls at a time.")
                text, is_error = self._run(call), False
            except ToolError as error:
                text, is_error = str(error), True
            except (msgspec.DecodeError, RecursionError) as error:
                text, is_error, is_malformed = f"The call is malformed: {error}", True, True
            results.append(Result(call.id, _clipped(self._scrub(text)), is_error))
            if self.outcome is not None:
                return list(zip(reply.calls, results, strict=False))
        if self._bound_within(2):
            last = results.pop()
            results.append(Result(last.call, f"{last.text}\n\nCall {self._closing.name} now.", last.is_error))
        self._messages += (reply, Results(tuple(results)))
        if is_malformed:
            self._fault(_MALFORMED)
        return list(zip(reply.calls, results, strict=True))

    def _run(self, call: Call) -> str:
        arguments = call.arguments.strip() or "{}"
        if call.name == self._closing.name:
            return self._answer(arguments)
        if (tool := self._tools.get(call.name)) is None:
            # This text is part of the next request's key.
            names = [name for name in (*self._tools, self._closing.name) if name not in UNKEYED_TOOLS]
            raise msgspec.DecodeError(f"the only tools are {', '.join(names)}.")
        return tool.run(msgspec.json.decode(arguments, type=tool.arguments, strict=False))

    def _answer(self, arguments: str) -> str:
        answer = msgspec.json.decode(arguments, type=self.task.answer, strict=False)
        if self._contested is None and (objection := self.task.objection(answer)):
            self._contested = answer
            raise ToolError(f"{objection} Call {self._closing.name} again.")
        self.outcome = answer
        return "Received."

    def _take_text(self, reply: Reply) -> None:
        """A model whose server has no tools may still write the answer's JSON."""
        try:
            self._answer(reply.text.strip().removeprefix("```json").strip("`"))
        except ToolError as error:
            self._messages += (reply, Prompt(self._scrub(str(error))))
        except (msgspec.DecodeError, RecursionError):
            if reply.text.strip():
                self._messages += (reply, Prompt(f"Give your answer by calling {self._closing.name}."))
            self._fault(_MALFORMED)

    def _fault(self, reason: messages.Message) -> None:
        self._mends += 1
        if self._mends > limits.MENDS:
            self.outcome = Unanswered(reason)

    def _bound_within(self, turns: int) -> str | None:
        """The bound that so many more turns, at its average so far, would pass."""
        foreseen = self.spent.plus(self.spent.share(turns / self.spent.turns))
        return foreseen._replace(turns=self.spent.turns + turns).passes(budget.for_a_conversation())


def _clipped(text: str) -> str:
    most = limits.RESULT_CHARACTERS
    return text if len(text) <= most else f"{text[:most]}\n(cut short)"
