"""Counts what each role has used, and traces it."""

from collections import Counter

from msgspec.structs import asdict, replace

from probata.core.report import Role, Usage
from probata.review.llm import limits
from probata.review.llm.messages import Call, Result, Tokens
from probata.review.llm.traces import Tracer


class Ledger:
    def __init__(self, opening: list[Usage], tracer: Tracer) -> None:
        self._usage = {usage.role: usage for usage in opening}
        self._milliseconds: Counter[Role] = Counter()
        self._tracer = tracer

    @property
    def usage(self) -> tuple[Usage, ...]:
        return tuple(replace(one, cost=_rounded(one.cost)) for one in self._usage.values())

    def request(self, role: Role, tokens: Tokens, cost: float | None) -> None:
        known = self._usage[role]
        self._usage[role] = replace(
            known,
            requests=known.requests + 1,
            input_tokens=known.input_tokens + tokens.input,
            output_tokens=known.output_tokens + tokens.output,
            cost=None if cost is None or known.cost is None else known.cost + cost,
        )

    def reply(self, role: Role, task: str, tokens: Tokens, cost: float | None, **facts: object) -> None:
        self.request(role, tokens, cost)
        counts = {"input_tokens": tokens.input, "output_tokens": tokens.output, "cost": _rounded(cost)}
        self._tracer.note(role, "reply", task, **facts, **counts)

    def tool(self, role: Role, task: str, call: Call, result: Result) -> None:
        self._usage[role] = replace(self._usage[role], tool_calls=self._usage[role].tool_calls + 1)
        name, arguments = (text[: limits.ERROR_CHARACTERS] for text in (call.name, call.arguments))
        self._tracer.note(role, "tool", task, name=name, arguments=arguments, error=result.is_error)

    def end(self, role: Role, task: str, outcome: str) -> None:
        self._tracer.note(role, "end", task, outcome=outcome)

    def time(self, role: Role, seconds: float) -> None:
        self._milliseconds[role] += round(seconds * 1000)

    def close(self) -> None:
        for usage in self.usage:
            facts = {name: value for name, value in asdict(usage).items() if name != "role"}
            self._tracer.note(
                usage.role, "total", None, **facts, seconds=self._milliseconds[usage.role] / 1000
            )
        self._tracer.close()


def _rounded(cost: float | None) -> float | None:
    return cost and round(cost, 6)
