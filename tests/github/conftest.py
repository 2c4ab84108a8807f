import io
import json
import os
import re
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

FLAW = """\
import os
from flask import request

def view():
    os.system("ls " + request.args["folder"])
"""
ADVISORY = {
    "id": "TEST-1",
    "modified": "2024-03-01T10:00:00Z",
    "affected": [{"package": {"ecosystem": "PyPI", "name": "leaky"}, "versions": ["1.0"]}],
    "database_specific": {"severity": "HIGH"},
}


@pytest.fixture
def flaw():
    return FLAW


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    """These tests may themselves run in a workflow or a hook, whose variables must not reach them."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GIT_", "PROBATA_", "RUNNER_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PROBATA_LANG", "en")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


class Checkout:
    def __init__(self, root):
        self.root = root
        root.mkdir()
        self.git("init", "--initial-branch=main")
        self.first = self.commit({"app.py": "x = 1\n"})

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True, check=True)
        return done.stdout.strip()

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, "utf-8")

    def commit(self, files):
        self.write(files)
        self.git("add", "--all")
        self.git("commit", "--message=change")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "checkout")


class Handler(BaseHTTPRequestHandler):
    """As much of GitHub Enterprise Server's API as a comment needs, and a mirror of OSV."""

    def answer(self):
        hub, url = self.server, urlsplit(self.path)
        sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        hub.requests.append((self.command, url.path))
        status, body = hub.fault or self.route(hub, url, sent)
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Location", f"{hub.url}/elsewhere")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def route(self, hub, url, sent):
        path = url.path.removeprefix("/api/v3/repos/acme/shop/")
        if path == "/osv/PyPI/all.zip":
            data = io.BytesIO()
            with zipfile.ZipFile(data, "w") as archive:
                archive.writestr("TEST-1.json", json.dumps(ADVISORY))
            return 200, data.getvalue()
        if self.headers["Authorization"] != f"Bearer {hub.token}":
            return 401, {}
        if (self.command, path) == ("POST", "/api/graphql"):
            return 200, {"data": {"viewer": {"databaseId": hub.account}}}
        if (self.command, path) == ("GET", "pulls/7"):
            return 200, hub.pull
        if (self.command, path) == ("GET", "issues/7/comments"):
            page, size = (int(parse_qs(url.query)[name][0]) for name in ("page", "per_page"))
            return 200, hub.comments[(page - 1) * size : page * size]
        if hub.read_only:
            return 403, {"message": "Resource not accessible by integration"}
        if (self.command, path) == ("POST", "issues/7/comments"):
            return 201, hub.add(hub.account, sent["body"])
        if self.command == "PATCH" and path.startswith("issues/comments/"):
            comment = hub.comments[int(path.rpartition("/")[2])]
            comment["body"] = sent["body"]
            return 200, comment
        return 404, {}

    do_GET = do_POST = do_PATCH = answer

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    token = "made-up-for-these-tests"
    account = 41
    read_only = False
    fault = pull = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments, self.requests = [], []

    def add(self, account, body):
        self.comments.append({"id": len(self.comments), "user": account and {"id": account}, "body": body})
        return self.comments[-1]

    @property
    def bodies(self):
        return [comment["body"] for comment in self.comments]


@pytest.fixture
def hub(monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GITHUB_API_URL", f"{server.url}/api/v3")
        monkeypatch.setenv("PROBATA_OSV_URL", f"{server.url}/osv")
        yield server
        server.shutdown()


class Job:
    """Sets the variables and files that a runner gives a step."""

    def __init__(self, folder, checkout, hub, patch):
        self.folder, self.checkout, self.hub, self.patch = folder, checkout, hub, patch
        folder.mkdir()
        patch.chdir(checkout.root)
        self.set(RUNNER_TEMP=folder, GITHUB_EVENT_PATH=folder / "event.json", GITHUB_TOKEN=hub.token)
        self.set(GITHUB_OUTPUT=folder / "output", GITHUB_STEP_SUMMARY=folder / "summary")
        self.set(GITHUB_REPOSITORY="acme/shop", GITHUB_SERVER_URL=hub.url, GITHUB_RUN_ID=5)

    def set(self, **variables):
        for name, value in variables.items():
            self.patch.setenv(name, str(value))

    def on(self, name, payload, ref="refs/heads/main"):
        (self.folder / "event.json").write_text(json.dumps(payload))
        self.set(GITHUB_EVENT_NAME=name, GITHUB_REF=ref, GITHUB_SHA=self.checkout.git("rev-parse", "HEAD"))

    def on_pull_request(self, files, start="main"):
        """Checks out the trial merge of a new commit, as GitHub does."""
        git = self.checkout.git
        git("checkout", "--detach", start)
        head = self.checkout.commit(files)
        self.hub.pull = {"number": 7, "base": {"sha": git("rev-parse", start)}, "head": {"sha": head}}
        git("checkout", "--detach", "main")
        git("merge", "--no-ff", "--message=merge", head)
        self.on("pull_request", {"pull_request": self.hub.pull}, "refs/pull/7/merge")
        return head

    def on_push(self, before, branch="main", **more):
        ref, after = f"refs/heads/{branch}", self.checkout.git("rev-parse", "HEAD")
        payload = {"ref": ref, "before": before, "after": after, "repository": {"default_branch": "main"}}
        self.on("push", payload | more, ref)

    def step(self, run):
        """`run` gives the exit code and the log."""
        for name in ("output", "summary"):
            (self.folder / name).write_text("")
        code, log = run()
        written = (self.folder / "output").read_text("utf-8")
        outputs = {name: value for name, _, value in re.findall(r"(?s)([\w-]+)<<(\w+)\n(.*?)\n\2\n", written)}
        summary = (self.folder / "summary").read_text("utf-8")
        return SimpleNamespace(code=code, log=log, outputs=outputs, summary=summary, commands=obeyed(log))


def obeyed(log):
    """The lines that a runner would take for commands."""
    commands, resume = [], None
    for line in re.split("[\r\n]", log):
        if resume:
            resume = None if line == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.removeprefix('::stop-commands::')}::"
        elif line.lstrip().startswith("::") or "##[" in line:
            commands.append(line)
    assert resume is None
    return commands


@pytest.fixture
def job(tmp_path, checkout, hub, monkeypatch):
    return Job(tmp_path / "runner", checkout, hub, monkeypatch)


@pytest.fixture
def github(job, capsys):
    """Runs `probata github` as a step."""
    from probata.cli import main

    def run(arguments):
        with pytest.raises(SystemExit) as end:
            main(["github", *arguments])
        return end.value.code, "".join(capsys.readouterr())

    return lambda *arguments: job.step(lambda: run(arguments))
