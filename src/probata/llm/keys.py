"""Finds a provider's key."""

import os

from probata.llm.providers import PROVIDERS


def providers_with_keys() -> tuple[str, ...]:
    """Those whose key is in the environment."""
    return tuple(
        name
        for name, provider in PROVIDERS.items()
        if any(os.environ.get(variable, "").strip() for variable in provider.variables)
    )
