"""Every adapter, through its real SDK."""

import ast
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

import probata
from probata.core.settings import Settings
from probata.review.llm import limits
from probata.review.llm.providers import endpoints_of


def test_a_whole_audit_runs_through_all_three_roles(project, model, provider, key):
    model.claims("checkout", project.price_claim)
    report = project.shop().scan(api_key=key)

    assert (report.verdict, report.complete, report.skipped) == ("block", True, ())
    found = {(one.rule, one.status, one.evidence) for one in report.findings if one.severity == "high"}
    assert found >= {
        ("command-injection", "CONFIRMED", "traced"),
        ("policy-client-sets-terms", "CONFIRMED", "reasoned"),
    }
    assert report.summary == "Mend `shop.py:14` first."
    paths = {"anthropic": "/v1/messages", "openai-responses": "/responses"}
    assert {heard.path for heard in model.heard} == {paths.get(provider, "/chat/completions")}
    for heard in model.heard:
        assert key in (heard.headers.get("x-api-key") or heard.headers["authorization"])
        assert not {"temperature", "tool_choice"} & heard.body.keys()
        assert heard.body.get("store") is (False if provider == "openai-responses" else None)
    for usage in report.usage:
        asked = len(model.of(usage.role))
        assert (usage.requests, usage.input_tokens, usage.output_tokens) == (asked, 100 * asked, 10 * asked)


def test_reasoning_is_echoed_with_the_tools_result(project, model, provider):
    look = model.Say(calls=(("read_file", {"path": "app.py"}),), thinking="pondering")
    model.finder = model.in_turn(look, model.call("submit_claims", claims=[]))
    assert project.one_function().scan().complete
    first, second = model.of("finder")
    assert "pondering" not in first.everything
    assert "pondering" in second.everything
    assert ('"signed"' in second.everything) is (provider == "anthropic")
    assert "5|     return hashlib.md5(password)" in second.results[0]


def test_kimi_is_sent_reasoning_on_a_tool_turn_that_had_none(project, model):
    model.finder = model.in_turn(model.call("list_functions"), model.call("submit_claims", claims=[]))
    project.one_function().scan(model="kimi:scripted")
    assert model.of("finder")[1].turns[2]["reasoning_content"] == ""


def test_a_paused_turn_is_sent_again(project, model):
    model.finder = model.in_turn(
        model.Say(text="So far", stop="paused"), model.call("submit_claims", claims=[])
    )
    assert project.one_function().scan(model="anthropic:scripted").complete
    assert model.of("finder")[1].turns[-1] == {
        "role": "assistant",
        "content": [{"type": "text", "text": "So far"}],
    }


def test_a_server_that_wants_the_newer_limit_gets_it(project, model):
    refusal = model.Say(status=400, text="Use max_completion_tokens instead.")
    model.finder = lambda heard: (
        refusal if "max_tokens" in heard.body else model.call("submit_claims", claims=[])
    )
    assert project.one_function().scan().complete
    assert model.heard[-1].body["max_completion_tokens"] == limits.OUTPUT_TOKENS


def test_openais_own_address_is_given_the_responses_api():
    assert {one.adapter for one in endpoints_of(Settings(model="openai:any")).values()} == {
        "openai.Responses"
    }


FAULTS = {
    "error": ({"status": 500, "text": "Out of order."}, "the provider failed"),
    "rate limit": ({"status": 429, "headers": {"Retry-After": "0"}}, "the provider failed"),
    "refusal": ({"stop": "refused"}, "the model refused"),
    "cut-off": ({"stop": "cut", "calls": (("submit_claims", {"claims": []}),)}, "the reply was cut off"),
    "prose": ({"text": "It all looks fine."}, "the reply was malformed"),
    "nothing": ({}, "the reply was malformed"),
    "wrong arguments": ({"calls": (("submit_claims", {"claims": 3}),)}, "the reply was malformed"),
    "broken arguments": ({"calls": (("submit_claims", '{"cl'),)}, "the reply was malformed"),
    "no protocol": ({"raw": b"<html>Sign in</html>"}, "the provider failed"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_lasts_leaves_the_audit_unfinished_and_the_findings_intact(
    project, model, provider, fault
):
    reply, reason = FAULTS[fault]
    model.finder = lambda _: model.Say(**reply)
    report = project.one_function().scan()

    assert (report.exit_code, report.verdict) == (3, "block")
    assert report.findings == probata.audit(project.root).findings != ()
    (skip,) = report.skipped
    assert (skip.path, skip.kind) == ("app.py", "model_failed")
    assert skip.reason.startswith(f"not reviewed by the model: {reason}")
    assert len(model.of("finder")) == 3


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_passes_is_mended(project, model, provider, fault):
    model.finder = model.in_turn(model.Say(**FAULTS[fault][0]), model.call("submit_claims", claims=[]))
    assert project.one_function().scan().complete
    first, second = model.of("finder")
    assert (str(limits.REASONING_TOKENS) in second.everything) is (fault == "cut-off")
    assert first.opening == second.opening


@pytest.mark.parametrize("role", ["verifier", "reporter"])
def test_the_other_roles_fail_closed_too(project, model, role):
    setattr(model, role, lambda _: model.Say(stop="refused"))
    report = project.shop().scan(fail_on="never")
    assert report.exit_code == 3
    assert project.finding(report, "command-injection").status == "CONFIRMED"


def test_a_stream_that_breaks_off_is_no_answer(project, model):
    model.finder = lambda _: model.Say(calls=(("submit_claims", {"claims": []}),), stop="broken")
    assert not project.one_function().scan(model="anthropic:scripted").complete


def test_a_request_that_is_wrong_is_not_sent_again(project, model, provider):
    model.finder = lambda _: model.Say(status=400, text="Too long.")
    assert "Too long." in project.reasons(project.one_function().scan())[0]
    assert len(model.of("finder")) == 1


def test_a_redirect_is_not_followed_with_the_key(project, model, provider):
    model.finder = lambda _: model.Say(status=307, headers={"Location": f"{model.url}/elsewhere/messages"})
    assert not project.one_function().scan().complete
    assert not any("elsewhere" in heard.path for heard in model.heard)


def test_a_servers_wish_to_wait_is_capped(project, model, monkeypatch):
    waits = []
    monkeypatch.setattr("probata.review.llm.connection.Pace.hold", lambda _, seconds: waits.append(seconds))
    slow = [model.Say(status=429, headers={"Retry-After": wait}) for wait in ("86400", "2")]
    model.finder = model.in_turn(*slow, model.call("submit_claims", claims=[]))
    assert project.one_function().scan().complete
    assert waits == [limits.LONGEST_WAIT, 2]


def test_requests_keep_to_the_rate_limit(project, model):
    start = time.monotonic()
    project.shop().scan(requests_per_minute=1200)
    assert time.monotonic() - start >= 0.05 * len(model.heard)


def test_each_role_has_its_own_model(project, model):
    report = project.shop().scan(verifier_model="anthropic:other")
    asked = {(heard.role, heard.body["model"], heard.path) for heard in model.heard}
    chat = "/chat/completions"
    assert asked == {
        ("finder", "scripted", chat),
        ("verifier", "other", "/v1/messages"),
        ("reporter", "scripted", chat),
    }
    assert [usage.model for usage in report.usage] == [
        "openai:scripted",
        "anthropic:other",
        "openai:scripted",
    ]


def test_an_unknown_model_is_refused_at_start_up_and_no_other_is_used(project, model, provider):
    stages = []
    with pytest.raises(probata.UsageError, match=r"has no model missing\. It has: .*scripted"):
        project.shop().scan(reporter_model=f"{provider}:missing", on_progress=stages.append)
    assert (model.heard, stages) == ([], [])


def test_an_alias_is_looked_up(project, provider):
    assert project.one_function().scan(model=f"{provider}:alias").complete


def test_a_server_with_no_list_of_models_is_asked_a_word(project, model, provider):
    model.listing_status = 404
    assert project.one_function().scan().complete
    assert len(model.of("probe")) == 1


def test_a_server_that_is_down_costs_only_the_review(project, model):
    model.listing_status = 503
    report = project.shop().scan()
    assert (report.exit_code, model.heard) == (3, [])
    assert report.findings == probata.audit(project.root).findings


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"model": "gemini:x"}, "is not a provider"),
        ({"model": "scripted"}, "Write PROVIDER:ID"),
        ({"base_url": "127.0.0.1"}, "not a server's address"),
        ({"base_url": "http://me:secret@127.0.0.1"}, "no login or query"),
        ({"max_cost": "-1"}, "is not a cost"),
        ({"price": "3"}, "IN,OUT"),
        ({"model": None, "replay": True}, "--replay needs a model"),
        ({"replay": True, "cache": False}, "Drop --no-cache"),
        ({"replay": True, "responses": "nowhere"}, "is not a folder"),
        ({"single_agent": True, "verifier_model": "openai:other"}, "has one model"),
        ({"trace": "no/such/folder"}, "cannot be written"),
        ({"embeddings": "."}, "cannot be loaded"),
        ({"api_key": "two\nlines"}, "a character that no key has"),
    ],
)
def test_wrong_usage_gets_one_line(project, options, words):
    with pytest.raises(probata.UsageError, match=words):
        project.one_function().scan(**options)


@pytest.mark.parametrize("name", ["model", "base-url", "responses", "trace", "embeddings", "max-cost"])
def test_the_audited_tree_chooses_no_model_address_or_path(project, name):
    project.one_function().write({"probata.toml": f'{name} = "1"'})
    with pytest.raises(probata.UsageError, match="cannot be set by the audited tree"):
        probata.audit(project.root)


def test_each_sdk_is_imported_by_its_adapter_alone():
    package = Path(probata.__file__).parent
    importers = set()
    for file in package.rglob("*.py"):
        text = file.read_text(encoding="utf-8", errors="replace")
        if "data" not in file.relative_to(package).parts and ("anthropic" in text or "openai" in text):
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    names = (
                        [node.module]
                        if isinstance(node, ast.ImportFrom)
                        else [one.name for one in node.names]
                    )
                    sdks = {name.partition(".")[0] for name in names} & {"anthropic", "openai"}
                    importers |= {(sdk, file.relative_to(package).as_posix()) for sdk in sdks}
    assert importers == {
        ("anthropic", "review/llm/adapters/anthropic.py"),
        ("anthropic", "review/llm/adapters/bedrock.py"),
        ("anthropic", "review/llm/adapters/vertex.py"),
        ("openai", "review/llm/adapters/openai.py"),
    }


def test_an_audit_with_no_model_loads_nothing_of_the_roles(project):
    script = "import json, sys, probata; probata.audit(sys.argv[1]); print(json.dumps(list(sys.modules)))"
    done = subprocess.run(
        [sys.executable, "-c", script, project.shop().root], capture_output=True, check=True
    )
    ours = ("probata.review", "anthropic", "openai")
    assert [name for name in json.loads(done.stdout) if name.startswith(ours)] == []
