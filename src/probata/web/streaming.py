"""An audit as one long response. The run lasts only while someone is there to hear it."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from probata.translation import in_words
from probata.web.messages import Failure, Job, Outcome, Reply
from probata.web.runs import Run

_HEARTBEAT_SECONDS = 10
"""A proxy closes a connection that is silent for long, and only sending shows that a peer is gone."""
_HEADERS = [(b"content-type", b"application/x-ndjson"), (b"x-accel-buffering", b"no")]


class ProgressResponse(Response):
    def __init__(
        self,
        job: Job,
        seat: AbstractContextManager[None],
        keep: Callable[[Outcome, int], str],
        *,
        public: bool,
    ) -> None:
        """`keep` stores the outcome, and gives the address of its page."""
        self._job, self._seat, self._keep, self._public = job, seat, keep, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, heard = asyncio.get_running_loop(), asyncio.Queue[tuple[Reply, int]]()
        ended = asyncio.Event()

        def hear(message: Reply, size: int) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(heard.put_nowait, (message, size))
                if isinstance(message, Outcome | Failure):
                    loop.call_soon_threadsafe(ended.set)

        with self._seat:
            run = Run(self._job, hear, public=self._public)
            telling = asyncio.create_task(self._tell(heard, send))
            # With the body read, all that can still be received is that the visitor has gone.
            leaving, ending = asyncio.ensure_future(receive()), asyncio.create_task(ended.wait())
            try:
                await asyncio.wait((telling, leaving, ending), return_when=asyncio.FIRST_COMPLETED)
            finally:
                run.stop()
        # The seat is free by now, so a visitor who does not read holds none.
        try:
            await asyncio.wait((telling, leaving), return_when=asyncio.FIRST_COMPLETED)
            if telling.done():
                telling.result()
        finally:
            for task in (telling, leaving, ending):
                task.cancel()

    async def _tell(self, heard: asyncio.Queue[tuple[Reply, int]], send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
        goes_on = True
        while goes_on:
            try:
                message, size = await asyncio.wait_for(heard.get(), _HEARTBEAT_SECONDS)
            except TimeoutError:
                told: object = {"type": "heartbeat"}
            else:
                told, goes_on = self._for_the_page(message, size), not isinstance(message, Outcome | Failure)
            line = msgspec.json.encode(told) + b"\n"
            await send({"type": "http.response.body", "body": line, "more_body": goes_on})

    def _for_the_page(self, message: Reply, size: int) -> object:
        if isinstance(message, Outcome):
            return {"type": "done", "address": self._keep(message, size)}
        if isinstance(message, Failure):
            return {"type": "failure", "message": in_words(message.message, self._job.lang)}
        return message
