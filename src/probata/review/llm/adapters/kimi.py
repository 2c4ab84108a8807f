"""Moonshot's Kimi, which speaks Chat Completions."""

from probata.review.llm.adapters.openai import ChatCompletions
from probata.review.llm.messages import Json, Reply


class Kimi(ChatCompletions):
    def _assistant(self, reply: Reply) -> Json:
        """A thinking model rejects a turn with tool calls that lacks its reasoning, even if it had none."""
        return ({"reasoning_content": ""} if reply.calls else {}) | super()._assistant(reply)
