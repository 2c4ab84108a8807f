"""Gets each request its response: from the records, or from the role's own model and no other."""

import threading
import time
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from msgspec.structs import replace

from probata.core.deadline import Deadline
from probata.core.errors import BadKeyError, UsageError
from probata.core.messages import Message, advised, say
from probata.core.report import Role
from probata.core.settings import Settings
from probata.review.llm import keys, limits
from probata.review.llm.connection import Connection, Pace
from probata.review.llm.messages import ProviderError, Request, Tokens
from probata.review.llm.prices import cost_of, tokens_in
from probata.review.llm.providers import Endpoint, Provider, endpoints_of, provider_of
from probata.review.llm.records import LATE, MISSING, TRUNCATED, Record, Records, failed_with, key_of
from probata.review.llm.truncation import was_truncated

_NO_KEY = "none"
"""The SDKs want one, though a local server does not."""


class Exchange(NamedTuple):
    key: str
    record: Record
    seconds: float = 0
    was_recorded: bool = False


class Switchboard:
    def __init__(self, settings: Settings, api_key: str | None, changed: Collection[str]) -> None:
        """Raises `UsageError` for a wrong provider or a missing key. Nothing is sent yet."""
        assert settings.model
        self._settings = settings
        main = provider_of(settings.model)
        if not all(map(find_spec, ("anthropic", "openai", "genai_prices", "dotenv"))):
            raise UsageError(
                say("--model needs the llm extra. In Probata's folder, run: pip install '.[llm]'")
            )

        def given(provider: Provider) -> str:
            return (api_key or "").strip() if provider.variables == main.variables else ""

        def gateway_of(provider: Provider) -> str | None:
            gateway = keys.gateway_in_environment(provider)
            if gateway or settings.base_url or given(provider):
                return gateway
            return keys.gateway_in_files(provider, untrusted=settings.untrusted, changed=changed)

        self.endpoints = endpoints_of(settings, gateway_of)
        self._records = Records(settings)
        self._connections: dict[Endpoint, Connection] = {}
        self._down: dict[Endpoint, Record] = {}
        if not (settings.replay or settings.dry_run):
            pace = Pace(settings.requests_per_minute)
            for endpoint in dict.fromkeys(self.endpoints.values()):
                key = self._key(endpoint, given(endpoint.provider), changed)
                self._connections[endpoint] = Connection(endpoint, key, pace)

    def _key(self, endpoint: Endpoint, given: str, changed: Collection[str]) -> str:
        """Empty if a cloud's SDK is to find the user's credentials."""
        variable = endpoint.provider.variables[0]
        key = given or keys.key_for(endpoint.provider, untrusted=self._settings.untrusted, changed=changed)
        if not key and endpoint.provider.cloud:
            _check_is_the_clouds(endpoint)
            return ""
        if not key and not endpoint.is_elsewhere:
            advice = say("Set {variable}, or put it in {file}.", variable=variable, file=keys.own_file())
            raise BadKeyError(advised(say("{model} needs a key.", model=endpoint.name), advice))
        if key and not all("!" <= character <= "~" and character not in '"\\' for character in key):
            raise BadKeyError(
                say(
                    "The key for {model} holds a character that no key has. Copy it again.",
                    model=endpoint.name,
                )
            )
        return key or _NO_KEY

    def check(self, deadline: Deadline) -> list[Message]:
        """Raises `UsageError` for a wrong key or model. Returns why any server could not be asked."""
        for endpoint, connection in self._connections.items():
            try:
                connection.check(deadline)
            except ProviderError as error:
                self._down[endpoint] = failed_with(error)
        return [record.failure for record in self._down.values()]

    def cost(self, role: Role, tokens: Tokens) -> float | None:
        return cost_of(tokens, self.endpoints[role], self._settings.price)

    def without_keys(self, text: str) -> str:
        for connection in self._connections.values():
            text = connection.without_key(text)
        return text

    def exchange(
        self, role: Role, requests: Sequence[Request], allowances: Sequence[int], deadline: Deadline
    ) -> list[Exchange]:
        """Side by side. Like requests are sent once, since one record must answer for them all.

        Each is sent with its allowance of output tokens. That depends on the budget, so it is in no key.
        """
        endpoint = self.endpoints[role]
        names = [key_of(endpoint, request) for request in requests]
        done: dict[str, Exchange] = {}
        patience = Deadline(
            min(limits.SECONDS, left) if (left := deadline.remaining()) is not None else limits.SECONDS
        )

        def ask(key: str, request: Request) -> None:
            start = time.monotonic()
            done[key] = Exchange(key, self._live(endpoint, request, patience), time.monotonic() - start)

        threads = []
        sent = (replace(one, output_tokens=most) for one, most in zip(requests, allowances, strict=True))
        for key, request in dict(zip(names, sent, strict=True)).items():
            if record := self._records.get(key):
                done[key] = Exchange(key, record, was_recorded=True)
            elif self._settings.replay or endpoint in self._down:
                done[key] = Exchange(key, self._down.get(endpoint, MISSING))
            else:
                # Not a pool, which would wait at exit for a server that never finishes its reply.
                threads.append(threading.Thread(target=ask, args=(key, request), daemon=True))
                threads[-1].start()
        for thread in threads:
            thread.join(patience.remaining())
        ended = {key: self._kept(role, done.get(key, Exchange(key, LATE))) for key in dict.fromkeys(names)}
        return [ended[key] for key in names]

    def disown(self, exchanges: Sequence[Exchange]) -> None:
        """Those of a conversation that failed, so that the next run does not fail from memory."""
        for exchange in exchanges:
            self._records.put(exchange.key, replace(exchange.record, failed=True))

    def close(self) -> None:
        for connection in self._connections.values():
            connection.close()

    def _live(self, endpoint: Endpoint, request: Request, deadline: Deadline) -> Record:
        try:
            reply = self._connections[endpoint].send(request, deadline)
        except ProviderError as error:
            return failed_with(error)
        if endpoint.is_elsewhere and not endpoint.provider.cloud and was_truncated(request, reply):
            return TRUNCATED
        tokens = reply.tokens
        # A server that counts nothing must not make the budget endless.
        if min(tokens.input - 1, tokens.output, tokens.cache_read, tokens.cache_written) < 0:
            reply = replace(reply, tokens=Tokens(tokens_in(request), tokens_in(reply)))
        return Record(reply=reply)

    def _kept(self, role: Role, exchange: Exchange) -> Exchange:
        record = exchange.record
        if exchange.was_recorded:
            return exchange
        if record.reply:
            record = replace(record, cost=self.cost(role, record.reply.tokens))
        self._records.put(exchange.key, record)
        return exchange._replace(record=record)


def _check_is_the_clouds(endpoint: Endpoint) -> None:
    """A cloud identity opens far more than a model, and `--base-url` is the server of every provider."""
    if not endpoint.is_usual:
        raise UsageError(
            say(
                "Your cloud credentials are not sent to --base-url. "
                "Name the server in {address}, or set {key}.",
                address=endpoint.provider.address_variables[0],
                key=endpoint.provider.variables[0],
            )
        )
