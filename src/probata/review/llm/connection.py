"""A live model: checked at start-up, paced, and tried again after an error that may pass."""

import math
import threading
import time
from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from probata.core.deadline import Deadline
from probata.core.errors import BadKeyError, UsageError
from probata.core.messages import Message, advised, say, sentences
from probata.core.secrets import redact
from probata.core.secrets.masking import marker
from probata.review.llm import limits
from probata.review.llm.adapters import adapter_for
from probata.review.llm.messages import Prompt, ProviderError, Reply, Request, ToolSpec
from probata.review.llm.providers import Endpoint

_T = TypeVar("_T")
_UNKNOWN = (400, 404, 405, 501)
"""How servers say that they have no such model, or no such address."""
_TOO_LONG = (400, 413, 422, 429)
"""How they refuse more output than a model, its context window or an account's rate allows."""
_PROBE = Request("Say yes.", (Prompt("Are you there?"),), (ToolSpec("yes", "Yes.", {"type": "object"}),), 16)


class Pace:
    """Spaces out the requests of all threads. A rate limit that one of them meets holds the others too."""

    def __init__(self, per_minute: int | None) -> None:
        self._gap = 60 / per_minute if per_minute else 0.0
        self._next = 0.0
        self._lock = threading.Lock()

    def wait(self) -> None:
        with self._lock:
            start = max(self._next, time.monotonic())
            self._next = start + self._gap
        time.sleep(max(0.0, start - time.monotonic()))

    def hold(self, seconds: float) -> None:
        with self._lock:
            self._next = max(self._next, time.monotonic() + seconds)


class Connection:
    def __init__(self, endpoint: Endpoint, key: str, pace: Pace) -> None:
        self._endpoint, self._key, self._pace = endpoint, key, pace
        self._adapter = adapter_for(endpoint, key)

    def check(self, deadline: Deadline) -> None:
        """Raises `UsageError` for a wrong key or model, and `ProviderError` if the server cannot tell."""
        endpoint, listed = self._endpoint, None

        def ask(question: Callable[[float], _T]) -> _T:
            return self._tried(question, limits.CHECK_SECONDS, deadline)

        try:
            try:
                listed = ask(self._adapter.models)
            except ProviderError as error:
                # A server may have no list, and a key no right to it.
                if error.status not in (*_UNKNOWN, 403):
                    raise
            if listed is None:
                ask(lambda seconds: self._adapter.send(_PROBE, seconds))
            elif endpoint.model not in listed:
                ask(self._adapter.look_up)
        except ProviderError as error:
            if endpoint.provider.cloud and error.status in (401, 403, *_UNKNOWN):
                raise UsageError(_refusal_by_a_cloud(endpoint, error)) from None
            if error.status in (401, 403):
                cause = say(
                    "{server} refused the key for {model}.", server=endpoint.address, model=endpoint.name
                )
                advice = say("Check {variable}.", variable=endpoint.provider.variables[0])
                raise BadKeyError(advised(cause, advice)) from None
            if error.status in _UNKNOWN:
                offer = self._clean(", ".join(sorted(map(str, listed or ()))))
                cause = say("{server} has no model {model}.", server=endpoint.address, model=endpoint.model)
                if offer:
                    raise UsageError(sentences(cause, say("It has: {models}.", models=offer))) from None
                raise UsageError(advised(cause, say("Check the model's name and --base-url."))) from None
            raise

    def send(self, request: Request, deadline: Deadline) -> Reply:
        """Each server words its cap on output differently, so a long request that it refuses is shortened."""
        while True:
            try:
                return self._sent(request, deadline)
            except ProviderError as error:
                if error.status not in _TOO_LONG or request.output_tokens <= limits.OUTPUT_TOKENS:
                    raise
            power_of_two_below = 1 << (request.output_tokens - 1).bit_length() - 1
            request = replace(request, output_tokens=power_of_two_below)

    def _sent(self, request: Request, deadline: Deadline) -> Reply:
        def once(seconds: float) -> Reply:
            # Decoding checks the types of what the server sent, which the SDKs take on trust.
            written = msgspec.json.encode(self._adapter.send(request, seconds)).decode()
            return msgspec.json.decode(self.without_key(written), type=Reply)

        is_long = request.output_tokens >= limits.REASONING_TOKENS
        return self._tried(once, limits.REQUEST_SECONDS * (2 if is_long else 1), deadline)

    def without_key(self, text: str) -> str:
        return text.replace(self._key, marker("key")) if len(self._key) >= limits.SHORTEST_KEY else text

    def close(self) -> None:
        self._adapter.close()

    def _tried(self, once: Callable[[float], _T], seconds: float, deadline: Deadline) -> _T:
        retries = 0
        while True:
            self._pace.wait()
            if (left := deadline.remaining()) == 0:
                raise ProviderError("No time was left.")
            try:
                return once(min(seconds, left or math.inf))
            except ProviderError as raised:
                error = raised
            except Exception as raised:  # An SDK raises what it likes on a reply that is not its protocol's.
                error = ProviderError(f"The reply could not be read: {type(raised).__name__}.")
            wait = _wait_after(error, retries)
            if retries == limits.RETRIES or not error.may_pass or wait >= (deadline.remaining() or math.inf):
                raise ProviderError(self._clean(str(error)), error.status)
            self._pace.hold(wait)
            retries += 1

    def _clean(self, text: str) -> str:
        """A server's words, which may repeat the key, as one line to stand between backticks."""
        return " ".join(redact(self.without_key(text)).replace("`", "'").split())[: limits.ERROR_CHARACTERS]


def _refusal_by_a_cloud(endpoint: Endpoint, error: ProviderError) -> Message:
    """With its own words, since a role, a region or a subscription may be at fault."""
    facts = {"cloud": endpoint.provider.cloud, "model": endpoint.model, "error": error}
    if error.status in _UNKNOWN:
        return say("{cloud} does not serve {model}: `{error}`. Check its name and the region.", **facts)
    return say(
        "{cloud} gave no access to {model}: `{error}`. Sign in with the right to use it, or set {variable}.",
        variable=endpoint.provider.variables[0],
        **facts,
    )


def _wait_after(error: ProviderError, retries: int) -> float:
    try:
        asked = float(error.retry_after or "")
    except ValueError:
        asked = math.nan
    return min(asked if asked >= 0 else limits.FIRST_WAIT * 2.0**retries, limits.LONGEST_WAIT)
