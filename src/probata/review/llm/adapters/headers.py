"""Keeps the headers that an SDK takes from the environment away from any server that they were not set for.

The SDKs add an organisation, a project and `*_CUSTOM_HEADERS`, which may hold another key, to every request.
"""

from collections.abc import Callable, Mapping
from typing import Any

from probata.core.secrets.masking import marker
from probata.review.llm import limits
from probata.review.llm.providers import Endpoint

_PROTOCOL = ("host", "accept", "content-", "connection", "user-agent", "anthropic-version", "x-stainless-")


def hooks_for(
    endpoint: Endpoint, credentials: Callable[[], Mapping[str, str]]
) -> dict[str, list[Callable[[Any], None]]]:
    """For the HTTP client. They keep what the protocol needs, so a header that a later SDK adds goes too."""

    def strip(request: Any) -> None:
        for name in [name for name in request.headers if not name.startswith(_PROTOCOL)]:
            del request.headers[name]
        request.headers.update(credentials())

    return {} if endpoint.takes_sdk_headers else {"request": [strip]}


def without_credentials(text: str, sent: Mapping[str, str]) -> str:
    """A server's error may repeat a token that a cloud's SDK got for itself, which only the request shows."""
    for name in ("authorization", "x-amz-security-token"):
        if len(token := sent.get(name, "").removeprefix("Bearer ")) >= limits.SHORTEST_KEY:
            text = text.replace(token, marker("key"))
    return text
