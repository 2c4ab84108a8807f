"""Budgets, replay, traces and the scoreboard."""

import json
import threading

import pytest

import probata
from probata.reports import render_json
from probata.review.finder.answers import SubmitClaims
from probata.review.llm import limits
from probata.review.llm.budget import Spending
from probata.review.llm.conversation import Conversation, Task
from probata.review.llm.messages import Reply, Stop

MANY = {"many.py": "".join(f"def step_{name}():\n    return '{name}'\n\n\n" for name in "abcdefghijkl")}


@pytest.mark.parametrize(
    ("options", "bound"),
    [
        ({"max_cost": 0.40, "price": "10,10"}, "cost"),
        ({"max_tokens": 40_000}, "tokens"),
        ({"max_cost": 0.4}, "cost"),
    ],
)
def test_a_run_stays_within_its_budget_and_lists_the_rest(project, model, options, bound):
    model.finder = lambda _: model.Say(calls=[("submit_claims", {"claims": []})], tokens=(2000, 1000))
    report = project.shop().write(MANY).scan(**options)

    assert report.complete
    assert 0 < len(model.of("finder")) < 12
    assert sum(usage.cost or 0 for usage in report.usage) <= 0.40
    assert sum(usage.input_tokens + usage.output_tokens for usage in report.usage) <= 40_000
    assert {skip.kind for skip in report.skipped} == {"not_reviewed"}
    assert {reason.partition(": ")[2] for reason in project.reasons(report)} == {
        f"the limit on {bound} for the run was reached"
    }
    assert project.finding(report, "command-injection").opinion
    assert report.summary


def test_a_change_is_capped_unasked(project, model):
    model.finder = lambda _: model.Say(calls=[("submit_claims", {"claims": []})], tokens=(2000, 1000))
    project.commit({})
    project.commit(MANY)
    report = project.diff(price="10,10")
    assert 0 < report.usage[0].cost <= 0.40 * limits.FINDER_SHARE
    assert "-46 not reviewed by the model: the limit on cost" in project.reasons(report)[0]
    assert project.scan(price="10,10").skipped == ()


@pytest.mark.parametrize(
    ("name", "value", "bound"), [("RUN_TURNS", 6, "turns"), ("RUN_SECONDS", 1e-9, "time")]
)
def test_a_run_is_bounded_in_turns_and_time(project, model, monkeypatch, name, value, bound):
    monkeypatch.setattr(limits, name, value)
    report = project.write(MANY).scan()
    assert len(model.heard) <= 3
    assert project.reasons(report)[0].endswith(f"the limit on {bound} for the run was reached")


@pytest.mark.parametrize(
    ("tokens", "price", "bound"),
    [((100, 10), "0,0", "turns"), ((60_000, 10), "0,0", "tokens"), ((30_000, 0), "10,10", "cost")],
)
def test_one_conversation_is_bounded(project, model, tokens, price, bound):
    model.finder = lambda _: model.Say(calls=[("list_functions", {})], tokens=tokens)
    report = project.one_function().scan(price=price)
    assert len(model.of("finder")) == {"turns": limits.TURNS, "tokens": 2, "cost": 3}[bound]
    assert model.of("finder")[-1].results[-1].endswith("Call submit_claims now.")
    assert project.reasons(report) == [
        f"not reviewed by the model: the limit on {bound} for one conversation was reached"
    ]


def test_a_slow_conversation_is_ended():
    conversation = Conversation(Task(label="", system="", opening="", answer=SubmitClaims), str)
    conversation.take(Reply(Stop.PAUSED), Spending(turns=1, time=limits.SECONDS / 4))
    assert conversation.outcome is None
    conversation.take(Reply(Stop.PAUSED), Spending(turns=1, time=limits.SECONDS / 2))
    reason, kind = conversation.outcome
    assert (str(reason), kind) == ("the limit on time for one conversation was reached", "not_reviewed")


def test_a_finders_claim_that_there_was_no_room_to_verify_does_not_block(project, model):
    claim = project.price_claim
    model.finder = lambda heard: model.Say(calls=[("submit_claims", {"claims": [claim]})], tokens=(90_000, 0))
    report = project.shop().scan(max_tokens=100_000)
    assert project.finding(report, claim["rule"]).status == "UNVERIFIABLE"
    assert (
        "the claim at line 22 was not verified: the limit on tokens for the run was reached"
        in project.reasons(report)
    )


def test_a_server_that_never_answers_meets_the_deadline(project, model):
    released = threading.Event()
    project.shop().scan(dry_run=True)  # So that the time is not spent on imports.
    model.finder = lambda _: released.wait() and model.Say(status=500)
    report = project.scan(timeout=2)
    released.set()
    assert report.exit_code == 3
    assert "deadline" in {skip.kind for skip in report.skipped}


def test_conversations_run_side_by_side(project, model):
    meeting = threading.Barrier(limits.CONCURRENCY, timeout=30)
    model.finder = lambda _: (meeting.wait(), model.call("submit_claims", claims=[]))[1]
    assert project.write(MANY).scan().complete


def test_a_model_that_keeps_failing_is_given_up_on(project, model):
    model.finder = lambda _: model.Say(status=400)
    report = project.write(MANY).scan()
    assert len(model.heard) == limits.FAILURES
    assert any("failed too often" in reason for reason in project.reasons(report))


def test_the_price_is_listed_given_or_unknown(project, model):
    project.one_function()
    listed = project.scan(model="anthropic:claude-sonnet-4-5").usage[0].cost
    assert listed == pytest.approx((60 * 3 + 40 * 0.3 + 10 * 15) / 1e6)
    assert project.scan(price=(1, 2), cache=False).usage[0].cost == pytest.approx(120 / 1e6)
    unknown = project.scan()
    assert unknown.usage[0].cost is None
    assert unknown.coverage.sources[-1].endswith("at an unknown cost.")


def test_a_replay_is_identical_and_offline(project, model, provider, tmp_path):
    def finder(heard):
        if " charge\n" in heard.opening:
            return model.Say(stop="refused")
        claims = [project.price_claim] * (" checkout\n" in heard.opening)
        return model.call("submit_claims", claims=claims) if heard.results else model.call("list_functions")

    model.finder = finder
    options = {"responses": tmp_path / "kept", "max_tokens": 40_000, "price": "1,2"}
    live = project.shop().write(MANY).scan(**options)
    assert ([skip.kind for skip in live.skipped], bool(live.summary)) == (["model_failed"], True)
    asked = len(model.heard), len(model.checks)
    project.root = project.root.rename(tmp_path / "moved")
    assert render_json(project.scan(replay=True, **options)) == render_json(live)
    assert (len(model.heard), len(model.checks)) == asked
    assert {json.loads(file.read_text())["version"] for file in (tmp_path / "kept").iterdir()} == {1}


def test_a_miss_is_an_error(project, model):
    project.shop().scan()
    project.write({"names.py": project.NAMES.replace("isalnum", "isalpha")})
    model.heard.clear()
    report = project.scan(replay=True)
    assert (report.exit_code, model.heard) == (3, [])
    assert project.reasons(report) == [
        "lines 12-13 not reviewed by the model: no response is recorded for the request"
    ]
    assert not project.scan(replay=True, model="openai:other").summary


def test_a_second_run_asks_only_what_failed_or_was_damaged(project, model, user_cache):
    model.verifier, confirm = (lambda _: model.Say(stop="refused")), model.verifier
    assert not project.shop().scan().complete
    model.verifier, model.heard = confirm, []
    whole = project.scan()
    assert whole.complete
    assert {heard.role for heard in model.heard} == {"verifier", "reporter"}

    for file, damage in zip(
        user_cache.rglob("responses/*"), [b"", b"{}", b'{"version": 2}', b"\xff["] * 9, strict=False
    ):
        file.write_bytes(damage)
    assert project.scan() == whole


def test_with_no_cache_nothing_is_written(project, user_cache):
    assert project.shop().scan(cache=False).summary
    assert list(user_cache.rglob("*")) == []


def test_the_trace_has_each_step_and_each_roles_totals(project, model, tmp_path):
    model.finder = model.in_turn(model.call("search", text="md5"), model.call("submit_claims", claims=[]))
    project.one_function().scan(trace=tmp_path / "trace.jsonl", price="1,2")
    lines = [json.loads(line) for line in (tmp_path / "trace.jsonl").read_text().splitlines()]
    own = [line for line in lines if line["role"] == "finder"]
    assert [line["event"] for line in own] == ["reply", "tool", "reply", "tool", "end", "total"]
    assert (own[1]["name"], own[1]["task"]) == ("search", "app.py:4 sign")
    assert own[-1].items() >= {"requests": 2, "tool_calls": 2, "input_tokens": 200, "cost": 0.00024}.items()
    assert own[-1]["seconds"] > 0
    assert {line["version"] for line in lines} == {1}


def test_verbose_streams_the_steps_to_standard_error(project, model, command):
    model.finder = model.in_turn(model.call("search", text="\x1b[2J"), model.call("submit_claims", claims=[]))
    arguments = ("scan", project.one_function().root, "--model", "openai:scripted", "--format", "json")
    code, out, err = command(*arguments, "--verbose", "--lang", "zh")
    assert (code, json.loads(out)["complete"]) == (0, True)
    assert "finder app.py:4 sign tool name=search" in err
    assert "\x1b" not in err
    assert "Simplified Chinese" in model.of("reporter")[0].everything
    assert command(*arguments)[2] == ""


def test_a_dry_run_estimates_and_sends_nothing(project, model):
    report = project.shop().scan(dry_run=True, model="anthropic:claude-sonnet-4-5")
    assert (model.heard, model.checks) == ([], [])
    assert report.findings == probata.audit(project.root).findings
    assert [(usage.estimated, usage.cost > 0) for usage in report.usage] == [(True, True)] * 3
    assert report.usage[0].requests == 6 * limits.TYPICAL_TURNS
    assert project.reasons(report) == ["not reviewed by the model: it was a dry run"]
    assert "would use about" in report.coverage.sources[-1]


def test_the_scoreboard_sweeps_models_and_replays_the_sweep(project, model, command, tmp_path):
    def verifier(heard):
        line = heard.body["model"] == "other" and "os.system" in heard.opening
        defences = [dict(zip(("path", "line", "code"), project.SCRUB, strict=True))] * line
        return model.call(
            "submit_ruling", status="REFUTED" if line else "CONFIRMED", reason="So.", defences=defences
        )

    model.verifier = verifier
    label = {"repo": "shop", "file": "shop.py", "line_start": 14, "line_end": 14, "cwe": 78, "label": "vuln"}
    labels = project.shop().root.with_name("labels.jsonl")
    labels.write_text(json.dumps(label))
    sweep = (
        "eval",
        "sweep",
        labels,
        "--models",
        "openai:scripted",
        "--models",
        "openai:other",
        "--both-modes",
    )
    sweep += ("--price", "1,1", "--only", "injection")
    code, out, _ = command(*sweep, "--output", tmp_path / "sweep.json")
    runs = json.loads((tmp_path / "sweep.json").read_text())["runs"]
    assert code == 0
    assert {name: run["total"]["tp"] for name, run in runs.items()} == {
        "no model": 1,
        "openai:scripted": 1,
        "openai:scripted, single agent": 1,
        "openai:other": 0,
        "openai:other, single agent": 1,
    }
    assert [len(run["usage"]) for run in runs.values()] == [0, 3, 2, 3, 2]
    assert model.url not in json.dumps(runs)
    model.heard.clear()
    assert (command(*sweep, "--replay")[1], model.heard) == (out, [])
