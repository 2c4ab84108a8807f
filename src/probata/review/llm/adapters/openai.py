"""OpenAI's Responses API, and the Chat Completions that compatible servers speak."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import repeat
from typing import Any

import openai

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
    ToolSpec,
)
from probata.review.llm.providers import Endpoint

_STOPS = {"length": Stop.CUT_OFF, "content_filter": Stop.REFUSED}
_TYPES = {str: "string", int: "integer"}
_ECHOED = ("reasoning_content", "extra_content")
"""Of a turn or a call. Gemini signs its thoughts in the second, and wants them back."""


class _Client:
    def __init__(self, endpoint: Endpoint, key: str | Callable[[], str]) -> None:
        """A key that expires is given as a function."""
        self._model = endpoint.model
        self._sent: dict[str, str] = {}

        def credentials() -> dict[str, str]:
            self._sent["authorization"] = f"Bearer {key() if callable(key) else key}"
            return self._sent

        hooks = hooks_for(endpoint, credentials)
        self._client = openai.OpenAI(
            api_key=key,
            base_url=endpoint.address,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
        )

    def models(self, seconds: float) -> list[str] | None:
        with _errors(self._sent):
            return [model.id for model in self._client.models.list(timeout=seconds).data]

    def look_up(self, seconds: float) -> None:
        with _errors(self._sent):
            self._client.models.retrieve(self._model, timeout=seconds)

    def close(self) -> None:
        self._client.close()


class Responses(_Client):
    _reasons = True
    """Until it says otherwise, since neither a model's name nor a deployment's tells."""

    def send(self, request: Request, seconds: float) -> Reply:
        body: dict[str, Any] = {
            "model": self._model,
            "instructions": request.system,
            "input": [item for message in request.messages for item in _items(message)],
            "tools": [{"type": "function", "strict": False} | _function(tool) for tool in request.tools],
            "max_output_tokens": request.output_tokens,
            # Nothing is kept on the server, so the reasoning has to travel with the conversation.
            "store": False,
        }
        if self._reasons:
            try:
                return self._create(body | {"include": ["reasoning.encrypted_content"]}, seconds)
            except ProviderError as error:
                if error.status != 400 or "encrypted" not in str(error).lower():
                    raise
        reply = self._create(body, seconds)
        self._reasons = False
        return reply

    def _create(self, body: Json, seconds: float) -> Reply:
        with _errors(self._sent):
            return _response(self._client.responses.create(**body, timeout=seconds).to_dict(warnings=False))


class ChatCompletions(_Client):
    _limit = "max_tokens"
    """Every server knows this name, and one that wants the newer one says so."""

    def send(self, request: Request, seconds: float) -> Reply:
        limit = self._limit
        body: dict[str, Any] = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": request.system},
                *(turn for message in request.messages for turn in self._turns(message)),
            ],
            "tools": [{"type": "function", "function": _function(tool)} for tool in request.tools],
            limit: request.output_tokens,
        }
        try:
            with _errors(self._sent):
                completion = self._client.chat.completions.create(**body, timeout=seconds)
        except ProviderError as error:
            if error.status != 400 or limit != "max_tokens" or "max_completion_tokens" not in str(error):
                raise
            self._limit = "max_completion_tokens"
            return self.send(request, seconds)
        return _completion(completion.to_dict(warnings=False))

    def _turns(self, message: Message) -> list[Json]:
        if isinstance(message, Prompt):
            return [{"role": "user", "content": message.text}]
        if isinstance(message, Reply):
            return [self._assistant(message)]
        return [{"role": "tool", "tool_call_id": one.call, "content": one.text} for one in message.results]

    def _assistant(self, reply: Reply) -> Json:
        of_turn, *of_calls = reply.echo or ({},)
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": _sound(call)}}
            | echo
            for call, echo in zip(reply.calls, of_calls or repeat({}), strict=False)
        ]
        turn: Json = {"role": "assistant", "content": reply.text, **of_turn}
        return turn | {"tool_calls": calls} if calls else turn


@contextmanager
def _errors(sent: Mapping[str, str]) -> Iterator[None]:
    try:
        yield
    except openai.APIStatusError as error:
        wait = error.response.headers.get("retry-after")
        message = without_credentials(error.message, sent)
        raise ProviderError(message, error.status_code, wait) from None
    except openai.APIError as error:
        raise ProviderError(error.message) from None


def _function(tool: ToolSpec) -> Json:
    return {"name": tool.name, "description": tool.description, "parameters": _typed(tool.schema)}


def _typed(schema: Any) -> Any:
    """JSON Schema lets an `enum` go without a `type`, and Moonshot does not."""
    if isinstance(schema, list):
        return list(map(_typed, schema))
    if not isinstance(schema, dict):
        return schema
    choices = schema.get("enum")
    kind = {"type": _TYPES[type(choices[0])]} if isinstance(choices, list) else {}
    return kind | {key: _typed(value) for key, value in schema.items()}


def _sound(call: Call) -> str:
    """Some servers parse the history's arguments, and would fail on their own model's mistake."""
    try:
        json.loads(call.arguments)
    except ValueError:
        return "{}"
    return call.arguments


def _items(message: Message) -> list[Json]:
    if isinstance(message, Prompt):
        return [{"role": "user", "content": message.text}]
    if isinstance(message, Reply):
        return list(message.echo)
    return [
        {"type": "function_call_output", "call_id": one.call, "output": one.text} for one in message.results
    ]


def _response(response: Json) -> Reply:
    if error := response.get("error"):
        raise ProviderError(str(error.get("message")))
    items, usage = response["output"], response.get("usage") or {}
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    stop = Stop.REFUSED if any(part["type"] == "refusal" for part in parts) else Stop.DONE
    if response.get("status") == "incomplete":
        stop = _STOPS.get((response.get("incomplete_details") or {}).get("reason", ""), Stop.CUT_OFF)
    details = usage.get("input_tokens_details") or {}
    return Reply(
        stop,
        "".join(part["text"] for part in parts if part["type"] == "output_text"),
        tuple(
            Call(item["call_id"], item["name"], item["arguments"])
            for item in items
            if item["type"] == "function_call"
        ),
        Tokens(
            usage.get("input_tokens") or 0,
            usage.get("output_tokens") or 0,
            details.get("cached_tokens") or 0,
            details.get("cache_write_tokens") or 0,
        ),
        tuple(items),
    )


def _completion(completion: Json) -> Reply:
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    message = choice["message"]
    cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or usage.get("cached_tokens")
    calls = message.get("tool_calls") or ()
    of_turn, *of_calls = ({name: one[name] for name in _ECHOED if one.get(name)} for one in (message, *calls))
    return Reply(
        Stop.REFUSED if message.get("refusal") else _STOPS.get(choice.get("finish_reason"), Stop.DONE),
        message.get("content") or "",
        tuple(
            Call(
                call.get("id") or f"call_{at}", call["function"]["name"], _text(call["function"]["arguments"])
            )
            for at, call in enumerate(calls)
        ),
        Tokens(usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0, cached or 0),
        (of_turn, *of_calls) if of_turn or any(of_calls) else (),
    )


def _text(arguments: object) -> str:
    """Some servers hand them over parsed."""
    return arguments if isinstance(arguments, str) else json.dumps(arguments)
