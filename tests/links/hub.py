"""A GitHub Enterprise Server on the loopback address, with one real repository: `acme/shop`."""

import base64
import json
import os
import re
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

WHO = {f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        hub, url = self.server, urlsplit(self.path)
        path, sent = unquote(url.path), self.headers.get("Authorization")
        hub.requests.append(path)
        hub.credentials.add(sent)
        if hub.held in path:
            hub.open.wait()
        basic = base64.b64encode(f"x-access-token:{hub.token}".encode()).decode()
        headers = {}
        if hiccups := next((left for part, left in hub.hiccups.items() if part in path and left), None):
            status, body = hiccups.pop(), b""
            if status is None:
                return
        elif fault := next((fault for part, fault in hub.faults.items() if part in path), None):
            status, body, headers = fault
        elif hub.token and sent not in (f"Bearer {hub.token}", f"Basic {basic}"):
            status, body = 401 if sent else 404, {}
        elif path.startswith("/acme/shop.git/"):
            status, body, headers = self.serve_git(path.removeprefix("/acme/shop.git"), url.query)
        else:
            try:
                status, body = 200, self.route(hub, path)
            except (subprocess.CalledProcessError, LookupError):
                status, body = 404, {}
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(data)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = answer

    def route(self, hub, path):
        if found := re.fullmatch(r"/raw/acme/shop/(\w+)/(.+)", path):
            return hub.output("cat-file", "blob", ":".join(found.groups()))
        match path.split("/", 6)[1:]:
            case ["api", "v3", "repos", "acme", "shop"]:
                return {}
            case ["api", "v3", "repos", "acme", "shop", rest]:
                kind, _, name = rest.removeprefix("git/").partition("/")
            case _:
                raise LookupError
        if kind == "commits":
            return hub.output("rev-parse", "--verify", f"{name}^{{commit}}").strip()
        if kind == "blobs":
            return hub.output("cat-file", "blob", name)
        if kind == "pulls":
            number, _, part = name.partition("/")
            head = hub.git("rev-parse", "--verify", f"refs/pull/{number}/head")
            rows = [
                row.split()
                for row in hub.git("rev-list", "--reverse", "--parents", f"main..{head}").splitlines()
            ]
            if part == "commits":
                return [{"sha": sha, "parents": [{"sha": one} for one in parents]} for sha, *parents in rows]
            return {
                "base": {"sha": hub.git("rev-parse", "main")},
                "head": {"sha": head},
                "commits": len(rows),
            }
        if kind == "compare":
            return {"merge_base_commit": {"sha": hub.git("merge-base", *name.split("..."))}}
        rows = (row.split("\t", 1) for row in hub.git("ls-tree", "-rtlz", name).split("\0") if row)
        tree = [
            {"path": path, "mode": mode, "type": kind, "sha": sha}
            | ({} if size == "-" else {"size": int(size)})
            for facts, path in rows
            for mode, kind, sha, size in [facts.split()]
        ]
        return {"tree": tree + hub.planted, "truncated": hub.truncated}

    def serve_git(self, path, query):
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": f"/.git{path}",
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        head, _, body = self.server.output("http-backend", given=sent, **variables).partition(b"\r\n\r\n")
        return 200, body, dict(line.split(": ", 1) for line in head.decode().split("\r\n"))

    def log_message(self, *arguments):
        pass


class Hub(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        self.api, self.link = f"{self.url}/api/v3", f"{self.url}/acme/shop"
        self.requests, self.credentials, self.faults, self.planted = [], set(), {}, []
        self.token, self.truncated = None, False
        self.hiccups = {}
        """By a part of the path, statuses that are each sent once. None drops the connection."""
        self.open = threading.Event()
        """While it is clear, every request waits whose path holds `held`."""
        self.held = ""
        self.open.set()
        self.git("init", "--initial-branch=main")

    def output(self, *arguments, given=b"", **variables):
        environment = {"PATH": os.environ["PATH"], **WHO, **variables}
        options = {"cwd": self.root, "env": environment, "capture_output": True, "check": True}
        return subprocess.run(["git", *arguments], input=given, **options).stdout

    def git(self, *arguments, given=""):
        return self.output(*arguments, given=given.encode()).decode().strip()

    def commit(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        self.git("add", "--all", "--force")
        self.git("commit", "--message=change")
        return self.git("rev-parse", "HEAD")

    def pull_request(self, number, *steps):
        """The base moves on after the branch is cut."""
        self.git("switch", "--detach")
        head = [self.commit(files) for files in steps][-1]
        self.git("switch", "main")
        self.commit({f"later{number}.py": "x = 1\n"})
        merge = self.git("commit-tree", self.git("merge-tree", "main", head), "-p", "main", "-p", head, "-m.")
        self.git("update-ref", f"refs/pull/{number}/head", head)
        self.git("update-ref", f"refs/pull/{number}/merge", merge)
        return head

    def limit_rate(self, part="/api/"):
        self.faults[part] = 403, {"message": "API rate limit exceeded"}, {"X-RateLimit-Remaining": "0"}


@contextmanager
def running(root):
    with Hub(root) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.open.set()
            hub.shutdown()
