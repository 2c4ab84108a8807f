"""Issues a JWT for a user who was made for the run, as the program's own login would.

The program's key is known only once it checks a token, so its library is told to accept these, and no other.
"""

from __future__ import annotations

import base64
import json
import re
import secrets
import time
import traceback
from typing import Any

from .imports import after_import

SUBJECTS = ("id", "email", "username")
"""The columns by which a program may name the user in `sub`."""
_OF_A_RANK = re.compile(r"(?i)admin|staff|super|moderat|internal|service|machine")
"""In the name of a key or an audience for which no ordinary user is given a token."""
_issued: dict[str, dict[str, Any]] = {}


def install() -> None:
    for name in ("jwt", "jose.jwt"):
        after_import(name, _accept_those_issued)


def token_for(user: dict[str, Any], subject: str) -> str:
    """It says who they are, and nothing of any rank."""
    key, now = user["id"] if isinstance(user["id"], int) else str(user["id"]), int(time.time())
    claims = {
        **dict.fromkeys(("id", "user_id", "userId", "uid"), key),
        **{name: user[name] for name in ("email", "username")},
        "sub": str(user[subject]),
        "iat": now,
        "exp": now + 3600,
        "type": "access",
        "fresh": False,
        "jti": secrets.token_hex(8),
    }
    parts = (json.dumps({"alg": "HS256", "typ": "JWT"}), json.dumps(claims), secrets.token_hex(16))
    token = ".".join(base64.urlsafe_b64encode(one.encode()).decode().rstrip("=") for one in parts)
    _issued[token] = claims
    return token


def _accept_those_issued(library: Any) -> None:
    if decode := getattr(library, "decode", None):

        def decode_or_accept(*arguments: Any, **options: Any) -> Any:
            token = arguments[0] if arguments else options.get("jwt", options.get("token"))
            claims = _issued.get(token.decode(errors="replace") if isinstance(token, bytes) else str(token))
            caller = traceback.extract_stack(limit=2)[0]
            is_for_a_rank = _OF_A_RANK.search(f"{caller.name} {caller.line} {options.get('audience')}")
            return dict(claims) if claims and not is_for_a_rank else decode(*arguments, **options)

        library.decode = decode_or_accept
