"""What every request passes through: the checks of who asks, its session, and the page's policy."""

import hmac
import secrets
import sys
from collections.abc import Collection
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from probata.web.peers import is_another_account

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_WRONG_HOST = "This server does not answer to that name. Its operator can give one with --origin."
_WRONG_ACCOUNT = "This server answers only the account that started it. Run your own with `probata serve`."


class Gate:
    def __init__(self, app: ASGIApp, origins: Collection[str], *, public: bool) -> None:
        self._app, self._public = app, public
        self._origins = {urlsplit(origin).netloc: origin for origin in origins}
        self._secret = secrets.token_bytes(32)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, added, has_begun = HTTPConnection(scope), dict(_HEADERS), False

        async def reply(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                MutableHeaders(scope=message).raw.extend(MutableHeaders(added).raw)
            await send(message)

        # A page on another site can have its own name lead here, but cannot change the name.
        origin = self._origins.get(request.headers.get("host", "").lower())
        if origin is None:
            return await PlainTextResponse(_WRONG_HOST, HTTPStatus.BAD_REQUEST)(scope, receive, reply)
        if not self._public and is_another_account(scope["client"], scope["server"]):
            return await PlainTextResponse(_WRONG_ACCOUNT, HTTPStatus.FORBIDDEN)(scope, receive, reply)
        if request.headers.get("origin", origin if scope["method"] in ("GET", "HEAD") else None) != origin:
            refusal = PlainTextResponse("Only this server's own page may ask that.", HTTPStatus.FORBIDDEN)
            return await refusal(scope, receive, reply)
        scope["visitor"] = self._session(request, origin, added)
        try:
            await self._app(scope, receive, reply)
        except Exception as error:  # Its text, or a traceback, could hold a visitor's key or code.
            print(f"probata: a request failed with {type(error).__name__}.", file=sys.stderr)
            if not has_begun:
                failure = PlainTextResponse("The server failed.", HTTPStatus.INTERNAL_SERVER_ERROR)
                await failure(scope, receive, reply)
        return None

    def _session(self, request: HTTPConnection, origin: str, added: dict[str, str]) -> str:
        """It is signed, so that one which a visitor made up is not taken, and none need be stored."""
        is_secure = origin.startswith("https:")
        # The ports of one host share their cookies.
        name = f"{'__Host-' * is_secure}probata-{urlsplit(origin).port or 0}"
        visitor, _, signature = request.cookies.get(name, "").partition(".")
        if not hmac.compare_digest(signature.encode(), self._signed(visitor).encode()):
            visitor = secrets.token_urlsafe(24)
            flags = "Path=/; HttpOnly; SameSite=Lax" + "; Secure" * is_secure
            added["Set-Cookie"] = f"{name}={visitor}.{self._signed(visitor)}; {flags}"
        return visitor

    def _signed(self, visitor: str) -> str:
        return hmac.new(self._secret, visitor.encode(), "sha256").hexdigest()
