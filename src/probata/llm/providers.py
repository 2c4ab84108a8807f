"""The providers that a model can be asked of."""

from typing import NamedTuple

from probata.core.errors import UsageError
from probata.core.report import Role
from probata.core.settings import Settings


class Provider(NamedTuple):
    variables: tuple[str, ...]
    """Those that may hold its key."""
    address: str
    price_list: str
    """Its name in `genai-prices`."""
    adapter: str
    """Its module and class, under `adapters`."""
    elsewhere: str | None = None
    """The adapter for any other address, if that differs."""


_OPENAI = Provider(("OPENAI_API_KEY",), "https://api.openai.com/v1", "openai", "openai.Responses")

PROVIDERS = {
    "anthropic": Provider(
        ("ANTHROPIC_API_KEY",), "https://api.anthropic.com", "anthropic", "anthropic.Messages"
    ),
    "openai": _OPENAI._replace(elsewhere="openai.ChatCompletions"),
    "kimi": Provider(
        ("MOONSHOT_API_KEY", "KIMI_API_KEY"), "https://api.moonshot.ai/v1", "moonshotai", "kimi.Kimi"
    ),
}

_PREFIXES = PROVIDERS | {"openai-responses": _OPENAI}
"""The last is for a gateway that passes the Responses API on."""


class Endpoint(NamedTuple):
    """One model at one address."""

    name: str
    """`PROVIDER:ID`."""
    provider: Provider
    base_url: str | None

    @property
    def model(self) -> str:
        return self.name.partition(":")[2]

    @property
    def address(self) -> str:
        return self.base_url or self.provider.address

    @property
    def adapter(self) -> str:
        is_elsewhere = self.address != self.provider.address
        return (is_elsewhere and self.provider.elsewhere) or self.provider.adapter


def endpoint_named(name: str, base_url: str | None) -> Endpoint:
    if (prefix := name.partition(":")[0]) not in _PREFIXES:
        raise UsageError(
            f"{prefix!r} is not a provider. Use {', '.join(PROVIDERS)}, "
            "or openai:ID with --base-url for a compatible server."
        )
    return Endpoint(name, _PREFIXES[prefix], base_url)


def endpoints_of(settings: Settings) -> dict[Role, Endpoint]:
    assert settings.model
    own = {
        Role.FINDER: settings.finder_model,
        Role.VERIFIER: settings.verifier_model,
        Role.REPORTER: settings.reporter_model,
    }
    if settings.single_agent:
        if any(own.values()):
            raise UsageError("--single-agent has one model. Drop it, or the models of the roles.")
        del own[Role.VERIFIER]
    return {role: endpoint_named(name or settings.model, settings.base_url) for role, name in own.items()}
