"""One module for each vendor, which is the only place where its SDK is imported."""

from importlib import import_module
from typing import Protocol

from probata.review.llm.messages import Reply, Request
from probata.review.llm.providers import Endpoint


class Adapter(Protocol):
    """Each method makes one try, and raises `ProviderError`. None follows a redirect with the key."""

    def send(self, request: Request, seconds: float) -> Reply: ...

    def models(self, seconds: float) -> list[str]: ...

    def look_up(self, seconds: float) -> None:
        """Asks for its model by name, as an alias is in no list."""

    def close(self) -> None: ...


def adapter_for(endpoint: Endpoint, key: str) -> Adapter:
    module, _, name = endpoint.adapter.partition(".")
    adapter: Adapter = getattr(import_module(f"{__name__}.{module}"), name)(endpoint, key)
    return adapter
