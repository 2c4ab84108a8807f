import json
import os
import runpy
import shutil
import socket
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
import uvicorn

from probata.review.llm import PROVIDERS
from probata.web.app import Dashboard

_links = runpy.run_path(str(Path(__file__).parents[1] / "links/conftest.py"))
hub, scratch, flaw = _links["hub"], _links["scratch"], _links["flaw"]

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


def _until(condition):
    """The bound only keeps a failure from hanging."""
    end = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return value


@pytest.fixture
def until():
    return _until


@pytest.fixture
def key():
    return "made-up-" + "q4Zr" * 8


@pytest.fixture
def processes(scratch):
    """The folders in /proc of the processes that were given this test's temporary folder."""

    def find():
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                found += [entry] * (os.fsencode(scratch) in (entry / "cmdline").read_bytes())
        return found

    return find


@pytest.fixture
def serve(hub, scratch, monkeypatch):
    """Starts the dashboard on a free port, and gives its address. Any model would be asked at the hub."""
    for name in (name for provider in PROVIDERS.values() for name in provider.variables):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PROBATA_BASE_URL", f"{hub.url}/model")

    @contextmanager
    def serving(public=False, **options):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            app = Dashboard([url], public=public, **options).app
            server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            yield url
            server.should_exit = True
            thread.join()

    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(serving(**options))
    _until(lambda: not any(scratch.iterdir()))


class Visitor(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, headers={"Origin": url}, timeout=60, trust_env=False)

    def begin(self, kind, text, **form):
        request = self.build_request("POST", "/runs", json={"kind": kind, "text": text, **form})
        return self.send(request, stream=True)

    def cancel(self, run):
        self.delete(json.loads(next(run.iter_lines()))["address"]).raise_for_status()

    def audit(self, kind, text, **form):
        """Every message of the run."""
        return [json.loads(line) for line in self.begin(kind, text, **form).raise_for_status().iter_lines()]


@pytest.fixture
def visit():
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(Visitor(url))


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while it lasts, no other event loop can run on this thread."""
    from playwright.sync_api import expect, sync_playwright

    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)("chromium is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def open_page(browser, serve):
    """A new visitor's page. No page may fail, break its policy, or ask anything of another site."""
    faults = []

    def open_(url, **options):
        context = stack.enter_context(browser.new_context(**{"locale": "en-US"} | options))
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(url) or faults.append(request.url),
        )
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield open_
    assert faults == []
