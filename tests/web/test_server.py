import ast
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from probata import web
from probata.review.llm.providers import CLOUDS
from probata.targets.links.limits import Allowance
from probata.translation.glossary import glossary
from probata.web import limits, pages


def test_a_run_tells_of_each_step_in_order_and_of_the_tree(serve, visit, hub, flaw):
    hub.commit({"old.py": flaw})
    hub.pull_request(7, {"shop/app.py": flaw})
    visitor = visit(serve())
    messages = visitor.audit("link", f"{hub.link}/pull/7")
    steps = [message["step"] for message in messages if message["type"] == "advance"]
    assert list(dict.fromkeys(steps)) == ["fetch", "index", "find", "refute", "report"]
    ((file,),) = [message["files"] for message in messages if message["type"] == "tree"]
    assert (file["path"], [one["name"] for one in file["functions"]]) == ("shop/app.py", ["view"])
    address = messages[-1]["address"]
    assert "old.py" not in visitor.get(f"{address}/rows").text
    assert "old.py" in visitor.get(f"{address}/rows?part=outside").text
    assert visitor.get(f"{address}/rows?start=-1").status_code == 400
    assert visitor.get(f"{address}/report.exe").status_code == 404


def test_secrets_are_hidden_in_the_lines_around_a_finding(serve, visit, hub, flaw):
    token = "ghp_" + "Zq8vR2mK7xT4nB9cW1yH6sD3fJ5gL0pA2eU7"
    hub.commit({"app.py": f'{flaw}    token = "{token}"\n', "keys.txt": f"{token}\nneighbour\n"})
    visitor = visit(serve())
    address = visitor.audit("folder", str(hub.root))[-1]["address"]
    for ending in ("", *(f"/report.{ending}" for ending in pages.FORMATS)):
        text = visitor.get(address + ending).text
        assert "REDACTED" in text and token[4:] not in text and "neighbour" not in text


@pytest.mark.parametrize("public", [False, True])
def test_only_its_own_name_and_its_own_page_are_answered(serve, visit, public):
    visitor = visit(serve(public=public))
    policy = visitor.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none';") and "unsafe" not in policy
    assert visitor.get("/", headers={"Host": "example.org"}).status_code == 400
    for origin in ("http://example.org", "null", "http://127.0.0.1:1"):
        assert visitor.delete("/key", headers={"Origin": origin}).status_code == 403
    assert visitor.delete("/key").status_code == 204
    assert visitor.get("/assets/..%2Fapp.py").status_code == 404
    del visitor.headers["Origin"]
    assert visitor.delete("/key").status_code == 403


def test_a_session_cannot_be_made_up(serve, visit):
    visitor = visit(serve())
    cookie = visitor.get("/").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "Set-Cookie" not in visitor.get("/").headers
    visitor.cookies.clear()
    assert "Set-Cookie" in visitor.get("/", headers={"Cookie": cookie.replace("=", "=x", 1)}).headers


def test_a_crash_shows_no_traceback(serve, visit, monkeypatch, capsys):
    monkeypatch.setattr(pages, "start_page", lambda *_, **__: {}["private"])
    response = visit(serve()).get("/")
    assert (response.status_code, response.text) == (500, "The server failed.")
    assert capsys.readouterr().err == "probata: a request failed with KeyError.\n"


@pytest.mark.parametrize(
    ("form", "status", "said"),
    [
        ({"kind": "folder", "text": "."}, 403, "only links and pasted diffs"),
        ({"kind": "link", "text": "."}, 400, "Only links to"),
        ({"kind": "link", "text": "file:///code"}, 400, "not a link"),
        ({"prove": True}, 403, "no proofs"),
        ({"base_url": "http://127.0.0.1:1"}, 400, "cannot be read"),
        ({"provider": "openai", "model": "m"}, 400, "your own key"),
        ({"provider": "bedrock", "model": "m"}, 400, "your own key"),
        ({"text": "x" * 1_000_001}, 413, "the limit is 1 MB"),
    ],
)
def test_a_public_server_refuses_what_it_does_not_offer(serve, visit, monkeypatch, key, form, status, said):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    response = visit(serve(public=True)).post("/runs", json={"kind": "patch", "text": "x"} | form)
    assert (response.status_code, said in response.text) == (status, True)


@pytest.mark.parametrize("cloud", CLOUDS)
def test_no_key_of_a_visitors_opens_the_operators_cloud(serve, visit, key, cloud):
    visitor = visit(serve(public=True))
    assert cloud not in visitor.get("/").text
    assert visitor.put("/key", json={"provider": cloud, "key": key}).status_code == 400
    visitor.put("/key", json={"provider": "openai", "key": key}).raise_for_status()
    response = visitor.post("/runs", json={"kind": "patch", "text": "x", "provider": cloud, "model": "m"})
    assert (response.status_code, "your own key" in response.text) == (400, True)


def test_a_local_server_offers_the_cloud_that_its_owner_chose(serve, visit, monkeypatch):
    monkeypatch.setenv("PROBATA_MODEL", "bedrock:m")
    assert "<option selected>bedrock<" in visit(serve()).get("/").text


def test_a_public_audit_has_nothing_of_the_servers(
    serve, visit, hub, monkeypatch, key, processes, until, scratch
):
    for name in ("GITHUB_TOKEN", "ANTHROPIC_API_KEY", "ANY_OTHER_SECRET"):
        monkeypatch.setenv(name, key)
    hub.open.clear()
    visitor = visit(serve(public=True))
    assert 'id="key-panel"' in visitor.get("/").text
    run = visitor.begin("link", hub.link)
    until(lambda: hub.requests)
    (process,) = processes()
    variables = dict(row.split("=", 1) for row in (process / "environ").read_text().split("\0") if row)
    assert key not in variables.values() and not any(name.startswith("PROBATA_") for name in variables)
    assert Path(variables["HOME"]).parent == (process / "cwd").readlink().parent == scratch
    assert hub.credentials == {None}
    run.close()


def test_a_key_in_the_environment_hides_the_panel(serve, visit, monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    monkeypatch.setenv("PROBATA_MODEL", "openai:my-model")
    page = visit(serve()).get("/").text
    assert 'value="my-model"' in page and "key-panel" not in page and key not in page


def test_a_pasted_key_is_in_no_environment_argument_or_error(serve, visit, hub, key, processes, until):
    visitor, model = visit(serve()), {"provider": "openai", "model": "m"}
    refusal = visitor.put("/key", json={"provider": "openai", "key": f"{key} {key}"})
    assert refusal.status_code == 400 and key not in refusal.text
    visitor.put("/key", json={"provider": "openai", "key": key}).raise_for_status()
    message = visitor.audit("folder", f"nowhere/{key}", **model)[-1]["message"]
    assert message.startswith("nowhere/<REDACTED:api-key> does not exist")

    hub.open.clear()
    run = visitor.begin("link", hub.link, **model)
    until(lambda: hub.requests)
    (process,) = processes()
    assert key not in (process / "environ").read_text() + (process / "cmdline").read_text()
    run.close()


def test_runs_are_capped_at_once_and_in_rate_but_refused_input_is_free(serve, visit, hub):
    hub.open.clear()
    visitor = visit(url := serve(public=True, caps=replace(limits.PUBLIC, runs_each=1, starts=2)))
    first = visitor.begin("link", hub.link)
    second = visit(url).begin("link", hub.link)
    assert (first.status_code, second.status_code) == (200, 429)
    assert b"other audits running" in second.read()
    visitor.cancel(first)
    for _ in range(2):
        assert "not a unified diff" in visitor.audit("patch", "x")[-1]["message"]
    assert visitor.audit("patch", "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-1\n+2\n")[-1]["type"] == "done"
    assert b"too often" in visit(url).begin("patch", "x").read()


def test_a_run_is_its_visitors_alone(serve, visit, hub, flaw):
    hub.commit({"app.py": flaw})
    hub.open.clear()
    one, other = visit(url := serve(public=True)), visit(url)
    address = json.loads(next(one.begin("link", hub.link).iter_lines()))["address"]
    assert address in one.get("/").text and address not in other.get("/").text
    assert [other.get(address + part).status_code for part in ("", "/progress")] == [404, 404]
    other.delete(address)
    hub.open.set()
    assert json.loads(one.get(f"{address}/progress").text.splitlines()[-1])["type"] == "done"
    assert one.get(address).headers["Location"] == address.replace("live", "runs")


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("link", ["https://example.org/a/b", "https://me:word@example.org/a/b"])
def test_only_the_operator_is_told_to_set_a_variable(serve, visit, public, link):
    refusal = visit(serve(public=public)).post("/runs", json={"kind": "link", "text": link})
    assert (refusal.status_code, "GITHUB_" in refusal.text) == (400, not public)


@pytest.mark.parametrize(
    ("cap", "said"),
    [({"link": Allowance(9, 10)}, "acme/shop is too large"), ({"result_bytes": 500}, "too large to show")],
)
def test_what_is_too_large_is_refused(serve, visit, hub, flaw, cap, said):
    hub.commit({"app.py": flaw})
    visitor = visit(serve(public=True, caps=replace(limits.PUBLIC, **cap)))
    assert said in visitor.audit("link", hub.link)[-1]["message"]


def test_a_run_that_hangs_is_killed(serve, visit, hub, monkeypatch, processes):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    hub.open.clear()
    visitor = visit(serve(public=True, caps=replace(limits.PUBLIC, seconds=0.2)))
    assert "took too long" in visitor.audit("link", hub.link)[-1]["message"]
    assert processes() == []


def test_a_process_that_dies_is_reported(serve, visit, hub, processes, until):
    hub.open.clear()
    run = visit(serve()).begin("link", hub.link)
    until(lambda: hub.requests)
    os.kill(int(processes()[0].name), signal.SIGKILL)
    assert b"ended without a result" in run.read()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_command_leaves_nothing_however_it_ends(hub, visit, scratch, processes, until, how):
    hub.limit_rate()
    hub.held = ".git/"
    hub.open.clear()
    command = [sys.executable, "-m", "probata", "serve", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[3]
            run = visit(url).begin("link", hub.link)
            until(lambda: len(processes()) > 1)
        finally:
            server.send_signal(how)
        assert (url.startswith("http://127.0.0.1:"), server.stderr.read()) == (True, "")
    run.close()
    until(lambda: not processes() and not any(scratch.iterdir()))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--host=0.0.0.0", "Add --public"),
        ("--host=0.0.0.0 --public", "--origin"),
        ("--public --origin=example.org/x", "not a site's address"),
        ("--port={taken}", "Choose another --port"),
    ],
)
def test_the_command_refuses_what_is_unsafe_or_wrong(hub, options, said):
    command = [sys.executable, "-m", "probata", "serve", *options.format(taken=hub.server_port).split()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, said in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_every_refusal_has_a_chinese_form():
    # Those of `server` are for a terminal.
    files = [file for file in Path(web.__file__).parent.glob("*.py") if file.name != "server.py"]
    calls = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    messages = [
        call.args[-1]
        for call in calls
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("UsageError", "RefusalError", "Failure")
    ]
    assert not any(isinstance(message, ast.Constant | ast.JoinedStr) for message in messages)
    templates = [one.args[0].value for one in messages if ast.unparse(one).startswith("say(")]
    assert len(templates) > 15
    assert set(templates) <= glossary("zh").phrases.keys()


@pytest.mark.parametrize("is_pasted", [True, False])
def test_the_key_reaches_the_provider_and_not_the_page(serve, visit, hub, flaw, key, monkeypatch, is_pasted):
    hub.commit({"app.py": flaw})
    hub.faults["/model"] = 401, {"error": {"message": f"Wrong key: {key}"}}, {}
    if not is_pasted:
        monkeypatch.setenv("OPENAI_API_KEY", key)
    visitor = visit(serve())
    if is_pasted:
        visitor.put("/key", json={"provider": "openai", "key": key}).raise_for_status()
    assert visitor.audit("folder", str(hub.root))[-1]["type"] == "done"
    assert hub.credentials == set()
    messages = visitor.audit("folder", str(hub.root), provider="openai", model="m")
    assert hub.credentials == {f"Bearer {key}"}
    assert "key" in messages[-1]["message"] and key not in str(messages)


@pytest.mark.skipif(
    sys.platform != "linux" or os.getuid() != 0, reason="only root can act as another account"
)
@pytest.mark.parametrize(("public", "status"), [(False, 403), (True, 200)])
def test_only_a_shared_server_answers_another_account_on_the_machine(serve, visit, public, status):
    url = serve(public=public)
    client = (
        "import encodings.idna, http.client, os, sys; os.setuid(65534); "
        "server = http.client.HTTPConnection(sys.argv[1]); server.request('GET', '/'); "
        "print(server.getresponse().status)"
    )
    command = [sys.executable, "-c", client, url.removeprefix("http://")]
    assert int(subprocess.run(command, capture_output=True, check=True).stdout) == status
    assert visit(url).get("/").status_code == 200
