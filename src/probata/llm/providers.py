"""The providers that a model can be asked of."""

from typing import NamedTuple


class Provider(NamedTuple):
    variables: tuple[str, ...]
    """Those that may hold its key."""
    address: str
    adapter: str
    """Its module and class, under `adapters`."""
    elsewhere: str | None = None
    """The adapter for any other address, if that differs."""


_OPENAI = Provider(("OPENAI_API_KEY",), "https://api.openai.com/v1", "openai.Responses")

PROVIDERS = {
    "anthropic": Provider(("ANTHROPIC_API_KEY",), "https://api.anthropic.com", "anthropic.Messages"),
    "openai": _OPENAI._replace(elsewhere="openai.ChatCompletions"),
    "kimi": Provider(("MOONSHOT_API_KEY", "KIMI_API_KEY"), "https://api.moonshot.ai/v1", "kimi.Kimi"),
}
