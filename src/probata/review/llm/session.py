"""The tool loop that all roles share, within one run's budget.

Conversations advance in rounds, and are charged in their own order. So what a budget leaves out does not
depend on which reply came first, and a replay leaves out the same.
"""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import replace

from probata.core.deadline import Deadline
from probata.core.messages import say
from probata.core.report import Role, SkipKind, Usage
from probata.core.secrets.masking import Known, without_random
from probata.core.settings import Settings
from probata.review.llm import budget, limits
from probata.review.llm.budget import Spending
from probata.review.llm.conversation import Answer, Conversation, Task, Unanswered
from probata.review.llm.ledger import Ledger
from probata.review.llm.messages import Request, Tokens
from probata.review.llm.prices import at_worst, tokens_in
from probata.review.llm.switchboard import Exchange, Switchboard
from probata.review.llm.traces import Tracer

_Item = TypeVar("_Item")
_LATE = Unanswered(say("the time limit passed"), SkipKind.DEADLINE)
DRY_RUN = Unanswered(say("it was a dry run"), SkipKind.NOT_REVIEWED)
"""No single task is listed as skipped for it: one line of the report says it for all."""
_GIVEN_UP = Unanswered(say("the model had failed too often"))


@dataclass
class _Thread:
    conversation: Conversation[Any]
    exchanges: list[Exchange] = field(default_factory=list)


class Session:
    def __init__(
        self, settings: Settings, deadline: Deadline, api_key: str | None, changed: Collection[str] | None
    ) -> None:
        """`changed` are the paths of the audited change, if it is one."""
        self._settings, self._deadline, self._is_change = settings, deadline, changed is not None
        self._board = board = Switchboard(settings, api_key, changed or ())
        try:
            self.outages = board.check(deadline)
            tracer = Tracer(settings.trace)
        except BaseException:
            board.close()
            raise
        opening = [
            Usage(role, endpoint.name, cost=board.cost(role, Tokens()), estimated=settings.dry_run)
            for role, endpoint in board.endpoints.items()
        ]
        self.ledger = Ledger(opening, tracer)
        self.secrets = Known(())
        """The audited code's, to be hidden even where nothing around them says what they are."""
        self.names: Collection[str] = ()
        """What looks random in the names of its files and functions, by which a model asks for them."""
        self._spent = Spending()
        self._bound: Spending | None = None
        self._start = 0.0

    def run(
        self,
        role: Role,
        items: Sequence[_Item],
        task_for: Callable[[_Item], Task[Answer]],
        *,
        share: float = 1,
        on_done: Callable[[int], None] = lambda _: None,
    ) -> list[Answer | Unanswered]:
        """An outcome for each item, which are taken in order until the run has used `share` of its budget."""
        start = time.monotonic()
        if self._bound is None:
            seconds, self._start = self._deadline.remaining(), start
            self._bound = budget.for_a_run(self._settings, is_change=self._is_change, seconds=seconds)
        bound = self._bound.share(share)
        threads: list[_Thread] = []
        active: list[_Thread] = []
        failures, end = 0, None
        while not end and (active or len(threads) < len(items)):
            for item in items[len(threads) : len(threads) + limits.CONCURRENCY - len(active)]:
                threads.append(_Thread(Conversation(task_for(item), self.scrub)))
                active.append(threads[-1])
            end = self._round(role, active, bound)
            for thread in active:
                if (outcome := thread.conversation.outcome) is not None:
                    failures = failures + 1 if self._has_failed(role, thread, outcome) else 0
            active = [thread for thread in active if thread.conversation.outcome is None]
            end = end or (_GIVEN_UP if failures >= limits.FAILURES else None)
            on_done(len(threads) - len(active))
        for thread in active:
            thread.conversation.stop(end or _GIVEN_UP)
        self.ledger.time(role, time.monotonic() - start)
        outcomes: list[Any] = [thread.conversation.outcome for thread in threads]
        return outcomes + [end] * (len(items) - len(threads))

    def close(self) -> None:
        self.ledger.close()
        self._board.close()

    def _round(self, role: Role, active: list[_Thread], bound: Spending) -> Unanswered | None:
        """One turn for as many as fit, even at their dearest. If not one does, says why."""
        if self._deadline.has_passed():
            return _LATE
        reserved = self._spent._replace(time=time.monotonic() - self._start)
        admitted = []
        for thread in active:
            reserved = reserved.plus(self._at_worst(role, thread.conversation.request()))
            if passed := reserved.passes(bound):
                break
            admitted.append(thread)
        if passed and not admitted:
            return Unanswered(budget.RUN_LIMITS[passed], SkipKind.NOT_REVIEWED)
        if self._settings.dry_run:
            self._estimate(role, admitted[0].conversation)
            return None
        requests = [thread.conversation.request() for thread in admitted]
        allowances = list(self._allowances(role, admitted, reserved, bound))
        exchanges = self._board.exchange(role, requests, allowances, self._deadline)
        for thread, exchange in zip(admitted, exchanges, strict=True):
            thread.exchanges.append(exchange)
            self._take(role, thread.conversation, exchange)
        return None

    def _allowances(
        self, role: Role, admitted: list[_Thread], reserved: Spending, bound: Spending
    ) -> Iterator[int]:
        """The output tokens of each. One that was cut off gets room to reason, out of what is left over."""
        for conversation in (thread.conversation for thread in admitted):
            request = conversation.request()
            roomy = self._at_worst(role, replace(request, output_tokens=limits.REASONING_TOKENS))
            wanted = reserved.plus(roomy).minus(self._at_worst(role, request))
            is_too_dear = wanted.passes(bound) or conversation.spent.plus(roomy).passes(
                budget.for_a_conversation()
            )
            if request.output_tokens > limits.OUTPUT_TOKENS and not is_too_dear:
                reserved = wanted
                yield limits.REASONING_TOKENS
            else:
                yield request.output_tokens

    def _at_worst(self, role: Role, request: Request) -> Spending:
        tokens = at_worst(request)
        return Spending.on(tokens, self._board.cost(role, tokens))

    def _take(self, role: Role, conversation: Conversation[Any], exchange: Exchange) -> None:
        reply, cost, label = exchange.record.reply, exchange.record.cost, self.scrub(conversation.task.label)
        if reply is None:
            conversation.stop(_LATE if self._deadline.has_passed() else Unanswered(exchange.record.failure))
            return
        facts = {"stop": reply.stop, "seconds": round(exchange.seconds, 3), "recorded": exchange.was_recorded}
        self.ledger.reply(role, label, reply.tokens, cost, **facts)
        spent = Spending.on(reply.tokens, cost, exchange.seconds)
        self._spent = self._spent.plus(spent)
        for call, result in conversation.take(reply, spent):
            self.ledger.tool(role, label, call, result)

    def _has_failed(self, role: Role, thread: _Thread, outcome: object) -> bool:
        said = str(outcome.reason) if isinstance(outcome, Unanswered) else "answered"
        self.ledger.end(role, self.scrub(thread.conversation.task.label), said)
        has_failed = isinstance(outcome, Unanswered) and outcome.kind is SkipKind.MODEL_FAILED
        if has_failed:
            self._board.disown(thread.exchanges)
        return has_failed

    def _estimate(self, role: Role, conversation: Conversation[Any]) -> None:
        opening, growth = tokens_in(conversation.request()), limits.TYPICAL_REPLY + limits.TYPICAL_RESULT
        for turn in range(limits.TYPICAL_TURNS if conversation.task.tools else 1):
            tokens = Tokens(opening + turn * growth, limits.TYPICAL_REPLY)
            cost = self._board.cost(role, tokens)
            self.ledger.request(role, tokens, cost)
            self._spent = self._spent.plus(Spending.on(tokens, cost))
        conversation.stop(DRY_RUN)

    def scrub(self, text: str) -> str:
        text = self._board.without_keys(self.secrets.hidden_in(text))
        return without_random(text, self.names).encode(errors="replace").decode()
