"""Anthropic's Messages API."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anthropic

from probata.review.llm.adapters.headers import hooks_for, without_credentials
from probata.review.llm.messages import (
    Call,
    Json,
    Message,
    Prompt,
    ProviderError,
    Reply,
    Request,
    Stop,
    Tokens,
)
from probata.review.llm.providers import Endpoint

_STOPS = {
    "max_tokens": Stop.CUT_OFF,
    "model_context_window_exceeded": Stop.CUT_OFF,
    "pause_turn": Stop.PAUSED,
    "refusal": Stop.REFUSED,
}
_CACHED: Json = {"cache_control": {"type": "ephemeral"}}
_ECHOED = {
    "text": ("type", "text"),
    "tool_use": ("type", "id", "name", "input"),
    "thinking": ("type", "thinking", "signature"),
    "redacted_thinking": ("type", "data"),
}


Client = anthropic.Anthropic | anthropic.AnthropicBedrock | anthropic.AnthropicVertex


class Messages:
    def __init__(self, endpoint: Endpoint, key: str) -> None:
        self._model = endpoint.model
        self._client = self._connect(endpoint, key)

    def _connect(self, endpoint: Endpoint, key: str) -> Client:
        hooks = hooks_for(endpoint, lambda: {"X-Api-Key": key})
        return anthropic.Anthropic(
            api_key=key,
            base_url=endpoint.address,
            max_retries=0,
            http_client=anthropic.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
        )

    def send(self, request: Request, seconds: float) -> Reply:
        messages = list(map(_message, request.messages))
        if messages[-1]["role"] == "user":
            messages[-1]["content"][-1] |= _CACHED
        body: dict[str, Any] = {
            "model": self._model,
            "max_tokens": request.output_tokens,
            "system": [{"type": "text", "text": request.system} | _CACHED],
            "messages": messages,
            "tools": [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
                for tool in request.tools
            ],
        }
        # The SDK refuses a call that may take long unless it is streamed.
        with _errors(), self._client.messages.stream(**body, timeout=seconds) as stream:
            return _reply(stream.get_final_message().to_dict(warnings=False))

    def models(self, seconds: float) -> list[str] | None:
        if not isinstance(self._client, anthropic.Anthropic):
            return None
        with _errors():
            return [model.id for model in self._client.models.list(limit=1000, timeout=seconds).data]

    def look_up(self, seconds: float) -> None:
        assert isinstance(self._client, anthropic.Anthropic)
        with _errors():
            self._client.models.retrieve(self._model, timeout=seconds)

    def close(self) -> None:
        self._client.close()


class CloudMessages(Messages):
    _sign_in_errors: tuple[type[Exception], ...]
    """What the cloud's own library raises when it finds no credentials, or cannot renew them."""

    def send(self, request: Request, seconds: float) -> Reply:
        try:
            return super().send(request, seconds)
        except self._sign_in_errors as error:
            raise ProviderError(str(error), 401) from None


def cloud_options(endpoint: Endpoint) -> dict[str, Any]:
    """The headers that were set for Anthropic are left out here, since a hook would break a signature."""
    headers = os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").split("\n")
    return {
        "base_url": endpoint.base_url,
        "max_retries": 0,
        "default_headers": {
            line.partition(":")[0].strip(): anthropic.omit for line in headers if ":" in line
        },
        "http_client": anthropic.DefaultHttpxClient(follow_redirects=False),
    }


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except anthropic.APIStatusError as error:
        wait = error.response.headers.get("retry-after")
        message = without_credentials(error.message, error.request.headers)
        raise ProviderError(message, error.status_code, wait) from None
    except anthropic.APIError as error:
        raise ProviderError(error.message) from None


def _message(message: Message) -> Json:
    if isinstance(message, Prompt):
        return {"role": "user", "content": [{"type": "text", "text": message.text}]}
    if isinstance(message, Reply):
        return {"role": "assistant", "content": list(message.echo)}
    results = [
        {"type": "tool_result", "tool_use_id": one.call, "content": one.text, "is_error": one.is_error}
        for one in message.results
    ]
    return {"role": "user", "content": results}


def _reply(message: Json) -> Reply:
    if not message.get("stop_reason"):
        raise ProviderError("The stream ended early.")
    # The API rejects an empty text block when it is sent back.
    blocks = [block for block in message["content"] if block["type"] != "text" or block["text"].strip()]
    usage = message.get("usage") or {}
    read, written = (usage.get(f"cache_{kind}_input_tokens") or 0 for kind in ("read", "creation"))
    return Reply(
        _STOPS.get(message["stop_reason"], Stop.DONE),
        "".join(block["text"] for block in blocks if block["type"] == "text"),
        tuple(
            Call(block["id"], block["name"], json.dumps(block["input"]))
            for block in blocks
            if block["type"] == "tool_use"
        ),
        Tokens(
            (usage.get("input_tokens") or 0) + read + written, usage.get("output_tokens") or 0, read, written
        ),
        tuple({name: block.get(name, "") for name in _ECHOED.get(block["type"], block)} for block in blocks),
    )
