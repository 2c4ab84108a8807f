"""One module for each vendor or cloud. No SDK is imported anywhere else."""

from importlib import import_module
from typing import Protocol

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.review.llm.messages import Reply, Request
from probata.review.llm.providers import Endpoint


class Adapter(Protocol):
    """Each method makes one try, and raises `ProviderError`. None follows a redirect with the key."""

    def send(self, request: Request, seconds: float) -> Reply: ...

    def models(self, seconds: float) -> list[str] | None:
        """None if its protocol has no list of them."""

    def look_up(self, seconds: float) -> None:
        """Asks for its model by name, as an alias is in no list."""

    def close(self) -> None: ...


def adapter_for(endpoint: Endpoint, key: str) -> Adapter:
    module, _, name = endpoint.adapter.partition(".")
    try:
        vendor = import_module(f"{__name__}.{module}")
    except ModuleNotFoundError:
        extra = module if endpoint.provider.cloud else "llm"
        raise UsageError(
            say(
                "{model} needs an extra. In Probata's folder, run: pip install '.[{extra}]'",
                model=endpoint.name,
                extra=extra,
            )
        ) from None
    adapter: Adapter = getattr(vendor, name)(endpoint, key)
    return adapter
