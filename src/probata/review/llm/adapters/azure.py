"""Azure OpenAI, whose v1 API takes OpenAI's own client, with a key or a token of Microsoft Entra ID."""

from collections.abc import Callable

from azure.core.exceptions import ClientAuthenticationError
from azure.identity import DefaultAzureCredential, get_bearer_token_provider

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.review.llm.adapters.openai import Responses
from probata.review.llm.messages import ProviderError
from probata.review.llm.providers import Endpoint

_SCOPE = "https://cognitiveservices.azure.com/.default"


class Azure(Responses):
    def __init__(self, endpoint: Endpoint, key: str) -> None:
        if not endpoint.address:
            raise UsageError(
                say("Azure OpenAI needs the address of your resource. Set AZURE_OPENAI_ENDPOINT.")
            )
        # The portal shows a resource's address both with this path and without.
        resource = endpoint.address.removesuffix("/v1").removesuffix("/openai")
        super().__init__(endpoint._replace(base_url=f"{resource}/openai/v1"), key or _tokens())

    def models(self, seconds: float) -> None:
        """Its list is of the models that could be deployed, and a request names a deployment."""


def _tokens() -> Callable[[], str]:
    fetch = get_bearer_token_provider(DefaultAzureCredential(), _SCOPE)

    def token() -> str:
        try:
            return fetch()
        except ClientAuthenticationError as error:
            raise ProviderError(str(error), 401) from None

    return token
