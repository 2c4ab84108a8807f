"""What has been spent, and how much may be."""

import math
from typing import NamedTuple

from probata.core.messages import say
from probata.core.settings import Settings
from probata.review.llm import limits
from probata.review.llm.messages import Tokens
from probata.review.llm.prices import at_price


class Spending(NamedTuple):
    turns: float = 0
    tokens: float = 0
    cost: float = 0
    time: float = 0

    @classmethod
    def on(cls, tokens: Tokens, cost: float | None, seconds: float = 0) -> "Spending":
        """One request. An unknown price is not a free one."""
        dollars = at_price(tokens, limits.ASSUMED_PRICE) if cost is None else cost
        return cls(1, tokens.input + tokens.output, dollars, seconds)

    def plus(self, other: "Spending") -> "Spending":
        return Spending(*map(sum, zip(self, other, strict=True)))

    def minus(self, other: "Spending") -> "Spending":
        return self.plus(other.share(-1))

    def share(self, fraction: float) -> "Spending":
        return Spending(*(amount * fraction for amount in self))

    def passes(self, bound: "Spending") -> str | None:
        """The name of the first amount that is above its bound."""
        return next(
            (name for name, own, most in zip(self._fields, self, bound, strict=True) if own > most), None
        )


CONVERSATION_LIMITS = {
    "turns": say("the limit on turns for one conversation was reached"),
    "tokens": say("the limit on tokens for one conversation was reached"),
    "cost": say("the limit on cost for one conversation was reached"),
    "time": say("the limit on time for one conversation was reached"),
}
RUN_LIMITS = {
    "turns": say("the limit on turns for the run was reached"),
    "tokens": say("the limit on tokens for the run was reached"),
    "cost": say("the limit on cost for the run was reached"),
    "time": say("the limit on time for the run was reached"),
}
"""Both are by the name that `Spending.passes` gives."""


def for_a_conversation() -> Spending:
    return Spending(limits.TURNS, limits.TOKENS, limits.COST, limits.SECONDS)


def for_a_run(settings: Settings, *, is_change: bool, seconds: float | None) -> Spending:
    """`seconds` are left until the audit's deadline, if it has one."""
    return Spending(
        limits.RUN_TURNS,
        settings.max_tokens or limits.RUN_TOKENS,
        settings.max_cost or (limits.DIFF_COST if is_change else math.inf),
        limits.RUN_SECONDS if seconds is None else seconds,
    )
