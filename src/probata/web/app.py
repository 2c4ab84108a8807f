"""The dashboard's routes. They serve its own page, and are no API."""

import asyncio
import os
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from http import HTTPStatus

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from probata.core.errors import UsageError
from probata.core.messages import say, without_advice
from probata.core.secrets import redact
from probata.review.llm import PROVIDERS, providers_with_keys
from probata.targets.links.address import chosen_site
from probata.translation import in_words
from probata.web import limits, pages
from probata.web.admission import Admission
from probata.web.forms import AuditForm, KeyForm, read_form
from probata.web.gate import Gate
from probata.web.limits import Caps
from probata.web.live import LiveRuns
from probata.web.refusal import RefusalError
from probata.web.results import Query, Result
from probata.web.streaming import progress_response
from probata.web.visitors import Visitors

_KEY_FORM_BYTES = 10_000
_TITLE_CHARACTERS = 300
_NO_SUCH_PAGE = say("There is no such page.")


class Dashboard:
    def __init__(self, origins: Collection[str], *, public: bool, caps: Caps | None = None) -> None:
        self._public, self._caps = public, caps or (limits.PUBLIC if public else limits.LOCAL)
        self._visitors, self._admission = Visitors(), Admission(self._caps)
        self._live = LiveRuns(self._admission, self._visitors)
        self._site = chosen_site()
        self._own_keys = () if public else providers_with_keys()
        self._own_model = "" if public else os.environ.get("PROBATA_MODEL", "").strip()
        self.app = Starlette(
            routes=[
                Route("/", self._start),
                Route("/assets/{name}", self._asset),
                Route("/key", self._key, methods=["PUT", "DELETE"]),
                Route("/runs", self._run, methods=["POST"]),
                Route("/live/{name}", self._live_run, methods=["GET", "DELETE"]),
                Route("/live/{name}/progress", self._progress),
                Route("/runs/{name}", self._result),
                Route("/runs/{name}/rows", self._rows),
                Route("/runs/{name}/report.{ending}", self._download),
            ],
            middleware=[Middleware(Gate, origins, public=public)],
            exception_handlers=dict.fromkeys((RefusalError, UsageError, HTTPStatus.NOT_FOUND), self._refuse),
            lifespan=self._sweeping,
        )

    async def _start(self, request: Request) -> Response:
        return self._start_page(request)

    async def _asset(self, request: Request) -> Response:
        if (asset := pages.assets().get(request.path_params["name"])) is None:
            raise RefusalError(HTTPStatus.NOT_FOUND, _NO_SUCH_PAGE)
        return Response(asset[0], media_type=asset[1])

    async def _key(self, request: Request) -> Response:
        if request.method == "DELETE":
            self._visitors.clear_key(request["visitor"])
        else:
            key = (await read_form(request, KeyForm, _KEY_FORM_BYTES)).checked()
            self._admission.count(_address(request), "key")
            self._visitors.keep_key(request["visitor"], key)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _run(self, request: Request) -> Response:
        form, visitor = await read_form(request, AuditForm, self._caps.request_bytes), request["visitor"]
        key = self._visitors.key(visitor)
        job = form.job(key, pages.language_of(request), self._caps, public=self._public)
        if key and job.api_key:
            self._visitors.keep_key(visitor, key)
        title = None if form.kind == "patch" else redact(form.target[:_TITLE_CHARACTERS])
        run = self._live.start(job, title, visitor, _address(request))
        return progress_response(run, job.lang, self._live.forget)

    async def _live_run(self, request: Request) -> Response:
        """Its page, which then asks for its progress; or its end, on DELETE."""
        run = self._live.find(request["visitor"], name := request.path_params["name"])
        if request.method == "DELETE":
            if run:
                self._live.cancel(run)
            return Response(status_code=HTTPStatus.NO_CONTENT)
        if run is None:
            self._own(request)
            return RedirectResponse(f"/runs/{name}", HTTPStatus.SEE_OTHER)
        return self._start_page(request)

    async def _progress(self, request: Request) -> Response:
        if run := self._live.find(request["visitor"], name := request.path_params["name"]):
            return progress_response(run, pages.language_of(request), self._live.forget)
        self._own(request)
        return PlainTextResponse(msgspec.json.encode({"type": "done", "address": f"/runs/{name}"}) + b"\n")

    async def _result(self, request: Request) -> Response:
        name, lang = request.path_params["name"], pages.language_of(request)
        return HTMLResponse(await run_in_threadpool(pages.result_page, self._own(request), name, lang))

    async def _rows(self, request: Request) -> Response:
        result, lang = self._own(request), pages.language_of(request)
        try:
            query = msgspec.convert(dict(request.query_params), Query, strict=False)
        except msgspec.ValidationError:
            raise UsageError(say("The request cannot be read. Reload the page, and try again.")) from None
        return HTMLResponse(await run_in_threadpool(pages.rows_page, result, query, lang))

    async def _download(self, request: Request) -> Response:
        result, ending = self._own(request), request.path_params["ending"]
        if (form := pages.FORMATS.get(ending)) is None:
            raise RefusalError(HTTPStatus.NOT_FOUND, _NO_SUCH_PAGE)
        text = await run_in_threadpool(form.render, result, pages.language_of(request))
        headers = {"Content-Disposition": f'attachment; filename="probata-report.{ending}"'}
        return Response(text, media_type=form.media_type, headers=headers)

    async def _refuse(self, request: Request, error: Exception) -> Response:
        if not isinstance(error, RefusalError | UsageError):
            error = RefusalError(HTTPStatus.NOT_FOUND, _NO_SUCH_PAGE)
        status = error.status if isinstance(error, RefusalError) else HTTPStatus.BAD_REQUEST
        told = without_advice(error.message) if self._public else error.message
        message = in_words(told, pages.language_of(request))
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            return self._start_page(request, message, status)
        return PlainTextResponse(message, status)

    def _start_page(self, request: Request, problem: str = "", status: int = HTTPStatus.OK) -> Response:
        key = self._visitors.key(request["visitor"])
        provider, _, model = self._own_model.partition(":")
        page = pages.start_page(
            pages.language_of(request),
            public=self._public,
            site=self._site.web,
            providers=list(dict.fromkeys(filter(None, (*(self._own_keys or PROVIDERS), provider)))),
            provider=key.provider if key else provider,
            model=model,
            has_own_key=bool(self._own_keys),
            has_key=key is not None,
            problem=problem,
            running=self._live.of(request["visitor"]),
            results=self._visitors.results(request["visitor"]),
            most_results=limits.RESULTS_EACH,
        )
        return HTMLResponse(page, status)

    def _own(self, request: Request) -> Result:
        return self._visitors.result(request["visitor"], request.path_params["name"])

    @asynccontextmanager
    async def _sweeping(self, app: Starlette) -> AsyncIterator[None]:
        """What has expired leaves memory even if no one comes, and no audit outlives the server."""

        async def sweep() -> None:
            while True:
                await asyncio.sleep(limits.SWEEP_SECONDS)
                self._visitors.sweep()
                self._live.sweep()

        task = asyncio.create_task(sweep())
        try:
            yield
        finally:
            task.cancel()
            self._live.close()


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
