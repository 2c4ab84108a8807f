"""Tells a client how far its call has come. Many clients end a call that stays silent for a minute."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from mcp.server.mcpserver import Context

from probata.core.events import Listener, Progress, Stage
from probata.core.messages import Message, say
from probata.translation.prose import in_words

_PAUSE = 2.0
"""Seconds after which a stage is told of again, whether it has moved or not."""


@asynccontextmanager
async def notifying(context: Context, lang: str) -> AsyncIterator[Listener]:
    """The listener may be called on any thread. The SDK sends nothing to a client that has not asked."""
    loop = asyncio.get_running_loop()
    opened: asyncio.Queue[Progress] = asyncio.Queue()
    latest: Progress | None = None

    def listen(event: Progress) -> None:
        nonlocal latest
        if latest is None or event.stage is not latest.stage:
            loop.call_soon_threadsafe(opened.put_nowait, event)
        latest = event

    async def notify() -> None:
        event = None
        # The protocol wants a number that only grows, and a diff goes through some stages twice.
        for step in count():
            await context.report_progress(step, message=in_words(_described(event), lang))
            try:
                async with asyncio.timeout(_PAUSE):
                    event = await opened.get()
            except TimeoutError:
                event = latest

    task = asyncio.create_task(notify())
    try:
        yield listen
    finally:
        task.cancel()


def _described(event: Progress | None) -> Message:
    match event:
        case Progress(Stage.INDEX, done, total):
            return say("Reading files: {done} of {total}", done=done, total=total)
        case Progress(Stage.FIND, done, total):
            return say("Looking for flaws: {done} of {total}", done=done, total=total)
        case Progress(Stage.HISTORY, done, total):
            return say("Searching commits: {done} of {total}", done=done, total=total)
        case Progress(Stage.REFUTE):
            return say("Trying to refute the claims")
        case Progress(Stage.DECIDE):
            return say("Deciding the verdict")
    return say("Starting the audit")
