"""Opens the dashboard's port, works out the names that it answers to, and serves it."""

import ipaddress
import os
import re
import socket
from collections.abc import Callable

import uvicorn

from probata.core.errors import UsageError
from probata.web.app import Dashboard

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}


def serve(host: str, port: int, origin: str | None, announce: Callable[[str], None], *, public: bool) -> None:
    if origin and not public:
        raise UsageError("--origin is for a shared server. Add --public, or drop it.")
    named = [_origin(origin)] if origin else []
    family, address = _place(host, port)
    bound = ipaddress.ip_address(address)
    if not public and not bound.is_loopback:
        raise UsageError(f"On {host}, others could read this machine's files. Add --public, or drop --host.")
    if bound.is_unspecified and not origin:
        raise UsageError("Name the address that visitors will use, as in --origin https://audit.example.org.")
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} of {host} cannot be opened: {cause}. Choose another --port.") from None
    with listener:
        hosts = (f"[{host}]" if ":" in host else host, "localhost", "127.0.0.1", "[::1]")
        own = [_origin(f"http://{name}:{listener.getsockname()[1]}") for name in hosts]
        config = uvicorn.Config(
            Dashboard([*own, *named], public=public).app,
            # The log would hold the addresses of visitors and of their results.
            log_level="critical",
            access_log=False,
            server_header=False,
            ws="none",
            proxy_headers=public,
            timeout_graceful_shutdown=1,
        )
        announce([*named, *own][0])
        uvicorn.Server(config).run([listener])


def _place(host: str, port: int) -> tuple[socket.AddressFamily, str]:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    except (OSError, ValueError):
        raise UsageError(f"--host: {host!r} is not an address. Use one such as 127.0.0.1.") from None
    return family, str(address[0])


def _origin(text: str) -> str:
    """As a browser writes it."""
    found = _ORIGIN.fullmatch(text.strip().lower())
    if not found or int(found[3] or 0) >= 2**16:
        raise UsageError(f"{text!r} is not a site's address. Use one such as https://audit.example.org.")
    scheme, host, port = found.groups()
    return f"{scheme}://{host}" + (f":{int(port)}" if port and int(port) != _USUAL_PORTS[scheme] else "")
