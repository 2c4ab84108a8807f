"""An audit's progress as one long response, a line of JSON for each message."""

from collections.abc import AsyncIterator, Callable

import msgspec
from starlette.responses import StreamingResponse

from probata.translation import in_words
from probata.web.live import LiveRun


def progress_response(run: LiveRun, lang: str, told: Callable[[LiveRun], None]) -> StreamingResponse:
    """`told` is called once the page has been sent the run's end."""

    async def messages() -> AsyncIterator[object]:
        yield {"type": "begun", "address": f"/live/{run.name}", "title": run.title, "fetches": run.fetches}
        async for message in run.progress():
            yield message or {"type": "heartbeat"}
        if failure := run.failure:
            yield {"type": "failure", "message": in_words(failure.message, lang), "about": failure.about}
        else:
            yield {"type": "done", "address": f"/runs/{run.name}"}
        told(run)

    lines = (msgspec.json.encode(message) + b"\n" async for message in messages())
    return StreamingResponse(lines, media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
