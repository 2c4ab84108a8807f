from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

DRAFTS = Path("/srv/drafts")


@dataclass
class Draft:
    key: str
    title: str
    text: str


async def read_draft(request):
    body = await request.json()
    return Draft(key=uuid4().hex, title=body["title"], text=body["text"])


async def save_letter(request):
    draft = await read_draft(request)
    (DRAFTS / f"{draft.key}.txt").write_text(draft.text)
    return Response(status_code=204)


async def save_memo(request):
    draft = await read_draft(request)
    (DRAFTS / f"{draft.title}.txt").write_text(draft.text)
    return Response(status_code=204)


app = Starlette(
    routes=[Route("/letters", save_letter, methods=["POST"]), Route("/memos", save_memo, methods=["POST"])]
)
