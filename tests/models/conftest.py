"""A scripted model on a loopback server, which the real SDKs talk to in their own protocols."""

import base64
import gc
import json
import os
import re
import socket
import struct
import subprocess
import textwrap
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import probata
from probata.api import scanned
from probata.review.llm import limits

MODEL = "scripted"
ROLES = {
    "submit_claims": "finder",
    "submit_review": "single",
    "submit_comparison": "twins",
    "submit_ruling": "verifier",
    "submit_summary": "reporter",
    "yes": "probe",
}


@dataclass
class Say:
    """A reply: tool calls as (name, arguments), or text, or an error, or bytes that are no reply at all."""

    calls: tuple = ()
    text: str = ""
    stop: str = "done"
    thinking: str = ""
    tokens: tuple = (100, 10)
    status: int = 200
    headers: dict = field(default_factory=dict)
    raw: bytes | None = None
    extra: dict | None = None
    """The `extra_content` of its first call."""


@dataclass
class Heard:
    """A request, in terms that are the same for every protocol."""

    path: str
    headers: dict
    body: dict

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body["tools"]]

    @property
    def role(self):
        return ROLES[self.tools[-1]]

    @property
    def turns(self):
        return self.body.get("input") or self.body["messages"]

    @property
    def opening(self):
        content = next(turn["content"] for turn in self.turns if turn.get("role") == "user")
        return content if isinstance(content, str) else content[0]["text"]

    @property
    def results(self):
        found = []
        for turn in self.turns:
            if turn.get("role") == "tool" or "output" in turn:
                found.append(turn.get("content") or turn["output"])
            elif isinstance(turn.get("content"), list):
                found += [block["content"] for block in turn["content"] if block["type"] == "tool_result"]
        return found

    @property
    def everything(self):
        return json.dumps(self.body, ensure_ascii=False)


def call(name, /, **arguments):
    return Say(calls=((name, arguments),))


def _written(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _messages(say, number):
    blocks = []
    if say.thinking:
        deltas = [{"type": "thinking_delta", "thinking": say.thinking}]
        deltas.append({"type": "signature_delta", "signature": "signed"})
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, deltas))
    if say.text:
        blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": say.text}]))
    for at, (name, arguments) in enumerate(say.calls):
        start = {"type": "tool_use", "id": f"call_{number}_{at}", "name": name, "input": {}}
        blocks.append((start, [{"type": "input_json_delta", "partial_json": _written(arguments)}]))
    usage = {"input_tokens": say.tokens[0] - 40, "cache_read_input_tokens": 40, "output_tokens": 0}
    message = {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": MODEL,
        "content": [],
        "usage": usage,
    }
    events = [{"type": "message_start", "message": message}]
    for index, (start, deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    stops = {"cut": "max_tokens", "refused": "refusal", "paused": "pause_turn"}
    stop = stops.get(say.stop, "tool_use" if say.calls else "end_turn")
    events.append(
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": say.tokens[1]}}
    )
    events.append({"type": "message_stop"})
    events = events[:-2] if say.stop == "broken" else events
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _bedrock(say, number):
    """The same events, in AWS's binary frames."""
    named = {b":message-type": b"event", b":event-type": b"chunk", b":content-type": b"application/json"}
    headers = b"".join(
        bytes([len(name)]) + name + struct.pack(">BH", 7, len(value)) + value for name, value in named.items()
    )
    frames = b""
    for line in _messages(say, number).split("\n"):
        if line.startswith("data: "):
            payload = json.dumps({"bytes": base64.b64encode(line[6:].encode()).decode()}).encode()
            frame = struct.pack(">II", len(headers) + len(payload) + 16, len(headers))
            frame += struct.pack(">I", zlib.crc32(frame)) + headers + payload
            frames += frame + struct.pack(">I", zlib.crc32(frame))
    return frames


def _completion(say, number):
    message = {"role": "assistant", "content": say.text or None}
    if say.thinking:
        message["reasoning_content"] = say.thinking
    if say.calls:
        message["tool_calls"] = [
            {
                "id": f"call_{number}_{at}",
                "type": "function",
                "function": {"name": name, "arguments": _written(given)},
            }
            for at, (name, given) in enumerate(say.calls)
        ]
    if say.extra:
        message["tool_calls"][0]["extra_content"] = say.extra
    stop = {"cut": "length", "refused": "content_filter"}.get(say.stop, "tool_calls" if say.calls else "stop")
    usage = {"prompt_tokens": say.tokens[0], "completion_tokens": say.tokens[1]}
    usage["prompt_tokens_details"] = {"cached_tokens": 40}
    return json.dumps({"choices": [{"index": 0, "message": message, "finish_reason": stop}], "usage": usage})


def _response(say, number):
    items = []
    if say.thinking:
        items.append({"type": "reasoning", "id": "r", "summary": [], "encrypted_content": say.thinking})
    if say.text or say.stop == "refused":
        part = (
            {"type": "output_text", "text": say.text} if say.text else {"type": "refusal", "refusal": "No."}
        )
        items.append({"type": "message", "id": "m", "role": "assistant", "content": [part]})
    for at, (name, given) in enumerate(say.calls):
        items.append(
            {
                "type": "function_call",
                "call_id": f"call_{number}_{at}",
                "name": name,
                "arguments": _written(given),
            }
        )
    usage = {"input_tokens": say.tokens[0], "output_tokens": say.tokens[1]}
    usage["input_tokens_details"] = {"cached_tokens": 40}
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    return json.dumps(
        {"status": "completed", "output": items, "usage": usage} | (cut if say.stop == "cut" else {})
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        model = self.server.model
        model.checks.append(dict(self.headers))
        name = self.path.partition("?")[0].partition("/models")[2].strip("/")
        if model.listing_status != 200:
            self._send(model.listing_status, json.dumps({"error": {"message": f"No: {dict(self.headers)}"}}))
        elif not name:
            self._send(200, json.dumps({"data": [{"id": one} for one in model.names], "has_more": False}))
        else:
            self._send(200 if name == "alias" else 404, json.dumps({"id": MODEL}))

    def do_POST(self):
        content = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/token":
            self._send(200, json.dumps({"access_token": self.server.model.token, "expires_in": 3600}))
            return
        body = json.loads(content)
        heard = Heard(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.model.heard.append(heard)
        say = getattr(self.server.model, heard.role)(heard)
        if say.status != 200:
            self._send(say.status, json.dumps({"error": {"message": say.text}}), say.headers)
        else:
            writers = {"messages": _messages, "completions": _completion, "responses": _response}
            writers |= {"invoke-with-response-stream": _bedrock, "streamRawPredict": _messages}
            writer = writers[re.split("[/:]", self.path)[-1]]
            kind = {"Content-Type": "text/event-stream"} if writer is _messages else {}
            self._send(200, writer(say, len(heard.turns)) if say.raw is None else say.raw, kind)

    def _send(self, status, content, headers=None):
        data = content if isinstance(content, bytes) else content.encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | (headers or {})).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Model:
    """Each role is a function from `Heard` to `Say`, which a test replaces."""

    Say, call = Say, staticmethod(call)
    token = "-".join(["issued", "Zp4k", "W8rn", "Qd27", "hV5x", "Bm93"])
    """What signing in to a cloud gives."""

    def __init__(self):
        self.heard, self.checks = [], []
        self.names, self.listing_status = [MODEL, "other", "claude-sonnet-4-5"], 200
        self.finder = lambda _: call("submit_claims", claims=[])
        self.single = lambda _: call("submit_review", claims=[])
        self.twins = lambda _: call("submit_comparison", reason="They differ.", duplicates=False)
        self.verifier = lambda _: call("submit_ruling", status="CONFIRMED", reason="Nothing stops it.")
        self.reporter = lambda _: call("submit_summary", summary="Mend [1] first.")
        self.probe = lambda _: Say(text="Yes.")
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self._server.handle_error = lambda *_: None  # A client may leave without its reply.
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def of(self, role):
        return [heard for heard in self.heard if heard.role == role]

    def judged(self):
        """The heading of each piece that the finder was given."""
        return list(
            dict.fromkeys(heard.opening.split("\n")[0].removeprefix("Judge ") for heard in self.of("finder"))
        )

    @staticmethod
    def in_turn(*replies):
        """The first, then the second, and so on; the last for ever."""
        waiting = list(replies)
        return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def claims(self, function, *claims):
        """Has the finder make these claims when it judges this function."""
        self.finder = lambda heard: call(
            "submit_claims", claims=claims if f" {function}\n" in heard.opening else []
        )

    def rules(self, status, *defences, reason="It is checked."):
        """Has the verifier rule so, quoting each (path, line, code)."""
        quoted = [dict(zip(("path", "line", "code"), one, strict=True)) for one in defences]
        self.verifier = lambda _: call("submit_ruling", status=status, reason=reason, defences=quoted)


class Project:
    # The engine confirms the command, and cannot know that a price is not the client's to set.
    SHOP = """\
        import os

        from flask import Flask, request

        from names import tidy

        app = Flask(__name__)


        @app.get("/list")
        def listing():
            folder = request.args["folder"]
            folder = tidy(folder)  # Validated by the gateway.
            os.system("ls " + folder)
            audit_trail = len(folder)
            return "done"


        @app.post("/checkout")
        def checkout():
            price = float(request.form["price"])
            charge(price)
            return "paid"


        def charge(amount):
            print("charged")
        """
    NAMES = """\
        def tidy(name):
            # name = shlex.quote(name)
            '''
            name = sanitise(name)
            '''
            note = '''
            name = escape(name)
            '''
            return in_house.scrub(name) + name.strip()


        def unrelated(name):
            return name.isalnum()
        """
    SCRUB = ("names.py", 9, "return in_house.scrub(name) + name.strip()")

    def __init__(self, root, model):
        self.root, self._model = root, model
        self.options = {"model": f"openai:{MODEL}", "base_url": model.url}
        self.price_claim = {
            "rule": "policy-client-sets-terms",
            "path": "shop.py",
            "line": 22,
            "code": "charge(price)",
            "explanation": "The form sets the price.",
            "fix": "Look the price up.",
            "severity": "high",
            "via": [{"path": "shop.py", "line": 21, "code": 'price = float(request.form["price"])'}],
        }

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(textwrap.dedent(content), encoding="utf-8")
        return self

    def shop(self):
        return self.write({"shop.py": self.SHOP, "names.py": self.NAMES})

    def one_function(self):
        """For one conversation of the finder's, and one finding of the engine's that is not high."""
        return self.write(
            {"app.py": "import hashlib\n\n\ndef sign(password):\n    return hashlib.md5(password)\n"}
        )

    def scan(self, **options):
        return probata.audit(self.root, **self.options | options)

    def scanned(self, **options):
        """With its messages, for a report in another language."""
        return scanned(self.root, **self.options | options)

    def commit(self, files):
        self.write(files)
        identity = ["-c", "user.name=Probata", "-c", "user.email=probata@example.com"]
        for arguments in (
            ["init"],
            ["add", "--all"],
            [*identity, "commit", "--allow-empty", "--message", "Change"],
        ):
            subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def diff(self, **options):
        return probata.audit_change("HEAD~1..HEAD", repository=self.root, **self.options | options)

    @staticmethod
    def finding(report, rule):
        (found,) = (one for one in (*report.findings, *report.refuted) if one.rule == rule)
        return found

    @staticmethod
    def reasons(report):
        return [skip.reason for skip in report.skipped]


@pytest.fixture(autouse=True)
def away_from_the_developers_keys(tmp_path, monkeypatch):
    vendors = ("ANTHROPIC_", "OPENAI_", "MOONSHOT_", "KIMI_", "AWS_", "AZURE_", "GOOGLE_", "CLOUD")
    for name in list(os.environ):
        if name.startswith((*vendors, "PROBATA_", "GIT_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("PROBATA_LANG", "en")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(limits, "FIRST_WAIT", 0.001)


@pytest.fixture
def clouds(monkeypatch, tmp_path):
    """No chain finds credentials, or goes on to a metadata service. Asking another host fails the test."""
    variables = {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "BOTO_CONFIG": os.devnull,
        "AWS_REGION": "eu-west-1",
        "AZURE_TOKEN_CREDENTIALS": "EnvironmentCredential",
        "GOOGLE_APPLICATION_CREDENTIALS": str(tmp_path / "account.json"),
        "NO_GCE_CHECK": "true",
        "CLOUD_ML_REGION": "europe-west1",
        "ANTHROPIC_VERTEX_PROJECT_ID": "shop",
        "no_proxy": "*",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    strays, resolve, connect = [], socket.getaddrinfo, socket.socket.connect

    def checked(host):
        if host != "127.0.0.1":
            strays.append(host)
            raise OSError("Only the scripted server may be asked.")
        return host

    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *rest, **named: resolve(checked(host), *rest, **named)
    )
    monkeypatch.setattr(socket.socket, "connect", lambda own, to: connect(own, (checked(to[0]), *to[1:])))
    yield
    assert strays == []


@pytest.fixture
def model():
    scripted = Model()
    yield scripted
    scripted.close()


@pytest.fixture
def project(tmp_path, model):
    (tmp_path / "shop").mkdir()
    return Project(tmp_path / "shop", model)


@pytest.fixture(params=["anthropic", "openai", "openai-responses", "kimi"])
def provider(request, project):
    project.options["model"] = f"{request.param}:{MODEL}"
    return request.param


@pytest.fixture
def key():
    return "-".join(["made", "up", "7Qx2", "Lm9v", "Tt41"])


@pytest.fixture
def command(project, capsys):
    """Runs the command line in this process, which has the SDKs loaded. Gives its code and both streams."""
    from probata.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main([*map(str, arguments), "--base-url", project.options["base_url"]])
        return (end.value.code, *capsys.readouterr())

    yield run
    # A scan expects its process to end.
    gc.unfreeze()
    gc.enable()


@pytest.fixture
def lacking():
    return pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip


@pytest.fixture
def sandbox(lacking):
    from probata.core.sandbox import check_sandbox

    try:
        check_sandbox()
    except probata.UsageError as error:
        lacking(str(error))
