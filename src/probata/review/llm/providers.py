"""The providers that a model can be asked of."""

from collections.abc import Callable
from typing import NamedTuple

from probata.core.errors import UsageError
from probata.core.report import Role
from probata.core.settings import Settings


class Provider(NamedTuple):
    variables: tuple[str, ...]
    """Those that may hold its key."""
    address_variables: tuple[str, ...]
    """Those that may name a gateway, in place of `address`."""
    address: str
    """Empty for a cloud, where it depends on the user's region or resource."""
    price_list: str
    """Its name in `genai-prices`."""
    adapter: str
    """Its module and class, under `adapters`."""
    elsewhere: str | None = None
    """The adapter for any other address, if that differs."""
    has_own_sdk: bool = True
    cloud: str = ""
    """The name of the cloud, if it is one. Without a key, its SDK signs in as the user or the machine."""


_OPENAI = Provider(
    ("OPENAI_API_KEY",), ("OPENAI_BASE_URL",), "https://api.openai.com/v1", "openai", "openai.Responses"
)

PROVIDERS = {
    "anthropic": Provider(
        ("ANTHROPIC_API_KEY",),
        ("ANTHROPIC_BASE_URL",),
        "https://api.anthropic.com",
        "anthropic",
        "anthropic.Messages",
    ),
    "openai": _OPENAI._replace(elsewhere="openai.ChatCompletions"),
    "kimi": Provider(
        ("MOONSHOT_API_KEY", "KIMI_API_KEY"),
        ("MOONSHOT_BASE_URL", "KIMI_BASE_URL"),
        "https://api.moonshot.ai/v1",
        "moonshotai",
        "kimi.Kimi",
        has_own_sdk=False,
    ),
}
"""Those that need a key and nothing else. A dashboard takes a visitor's key for no other."""

CLOUDS = {
    "azure": Provider(
        ("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"),
        ("AZURE_OPENAI_ENDPOINT",),
        "",
        "azure",
        "azure.Azure",
        has_own_sdk=False,
        cloud="Azure OpenAI",
    ),
    "bedrock": Provider(
        ("AWS_BEARER_TOKEN_BEDROCK",),
        ("ANTHROPIC_BEDROCK_BASE_URL",),
        "",
        "aws",
        "bedrock.Bedrock",
        has_own_sdk=False,
        cloud="Amazon Bedrock",
    ),
    "vertex": Provider(
        ("CLOUDSDK_AUTH_ACCESS_TOKEN",),
        ("ANTHROPIC_VERTEX_BASE_URL",),
        "",
        "google",
        "vertex.Vertex",
        has_own_sdk=False,
        cloud="Vertex AI",
    ),
}
"""Each is also the name of an extra."""

_PREFIXES = PROVIDERS | CLOUDS | {"openai-responses": _OPENAI}
"""The last is for a gateway that passes the Responses API on."""


class Endpoint(NamedTuple):
    """One model at one address."""

    name: str
    """`PROVIDER:ID`."""
    provider: Provider
    base_url: str | None
    is_usual: bool
    """It is the provider's own server, or the gateway that the provider's variable names."""

    @property
    def takes_sdk_headers(self) -> bool:
        """It is the server that its SDK's variables were set for, such as `OPENAI_ORG_ID`."""
        return self.is_usual and self.provider.has_own_sdk

    @property
    def model(self) -> str:
        return self.name.partition(":")[2]

    @property
    def address(self) -> str:
        return self.base_url or self.provider.address

    @property
    def is_elsewhere(self) -> bool:
        return self.address != self.provider.address

    @property
    def adapter(self) -> str:
        return (self.is_elsewhere and self.provider.elsewhere) or self.provider.adapter


def provider_of(name: str) -> Provider:
    if (prefix := name.partition(":")[0]) not in _PREFIXES:
        raise UsageError(
            f"{prefix!r} is not a provider. Use {', '.join(PROVIDERS | CLOUDS)}, "
            "or openai:ID with --base-url for a compatible server."
        )
    return _PREFIXES[prefix]


def endpoints_of(
    settings: Settings, gateway_of: Callable[[Provider], str | None] = lambda _: None
) -> dict[Role, Endpoint]:
    def endpoint(name: str) -> Endpoint:
        provider = provider_of(name)
        gateway = gateway_of(provider)
        is_usual = settings.base_url in (None, gateway or provider.address)
        return Endpoint(name, provider, settings.base_url or gateway, is_usual)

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
    return {role: endpoint(name or settings.model) for role, name in own.items()}
