"""Reads what the page sends, and holds it to what this server offers."""

import asyncio
import re
from http import HTTPStatus
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct
from starlette.requests import ClientDisconnect, Request

from probata.core.errors import UsageError
from probata.core.messages import say
from probata.review.llm import PROVIDERS
from probata.targets.links.address import is_link, read_link
from probata.targets.links.source import megabytes
from probata.web import limits
from probata.web.limits import Caps
from probata.web.messages import Job
from probata.web.pasting import pasted_diff, pasted_path
from probata.web.refusal import RefusalError
from probata.web.visitors import Key

_Form = TypeVar("_Form")

# None of these is escaped in JSON, so a key can be found again in whatever is sent back.
_KEY = re.compile(r"[\w.~+/=:-]{12,500}", re.ASCII)


class KeyForm(Struct, frozen=True, forbid_unknown_fields=True):
    provider: str
    key: str

    def checked(self) -> Key:
        if self.provider not in PROVIDERS or not _KEY.fullmatch(self.key.strip()):
            raise UsageError(
                say("That does not look like a key. Copy it again, whole and with nothing around it.")
            )
        return Key(self.provider, self.key.strip())


class AuditForm(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["folder", "link", "patch"]
    text: str
    library: bool = False
    prove: bool = False
    provider: str = ""
    model: str = ""
    max_cost: str = ""

    @property
    def target(self) -> str:
        """The folder or the link."""
        return pasted_path(self.text) if self.kind == "folder" else self.text.strip().strip("\"'")

    def job(self, key: Key | None, lang: str, caps: Caps, *, public: bool) -> Job:
        if public and (self.kind == "folder" or self.prove):
            raise RefusalError(
                HTTPStatus.FORBIDDEN,
                say("This server audits only links and pasted diffs, and runs no proofs."),
            )
        if not self.text.strip():
            raise UsageError(say("There is nothing to audit. Fill in the field above."))
        if self.kind == "folder" and "\0" in self.target:
            raise UsageError(say("That is not the name of a folder."))
        model = self.model.strip().removeprefix(f"{self.provider}:")
        # A key goes only to the provider that it was pasted for.
        secret = key.secret if model and key and key.provider == self.provider else None
        if model and public and not secret:
            raise UsageError(
                say("A model needs your own key for its provider. Paste one, or leave the model empty.")
            )
        kind = "link" if self.kind == "folder" and is_link(self.target) else self.kind
        return Job(
            folder=self.target if kind == "folder" else None,
            link=read_link(self.target) if kind == "link" else None,
            patch=pasted_diff(self.text) if kind == "patch" else None,
            library=self.library,
            prove=self.prove,
            model=f"{self.provider}:{model}" if model else None,
            max_cost=self.max_cost.strip() if model else None,
            api_key=secret,
            lang=lang,
            caps=caps,
            public=public,
        )


async def read_form(request: Request, form: type[_Form], most: int) -> _Form:
    body, size = bytearray(), 0
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            # The rest is read and dropped: a browser that is cut off while it sends shows no answer.
            async for chunk in request.stream():
                size += len(chunk)
                body += chunk if size <= most else b""
        if size <= most:
            return msgspec.json.decode(body, type=form)
    except (msgspec.DecodeError, ValueError, RecursionError, TimeoutError, ClientDisconnect):
        raise UsageError(say("The request cannot be read. Reload the page, and try again.")) from None
    raise RefusalError(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        say(
            "That is too large: the limit is {bound}. Run probata diff on your own machine.",
            bound=megabytes(most),
        ),
    )
