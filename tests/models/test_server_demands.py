"""What particular servers refuse, want back, or drop in silence."""

import json
import shutil
from pathlib import Path

import pytest

from probata.reports import render_json
from probata.review.llm import limits

EARLIER = Path(__file__).with_name("earlier-cut-offs")
"""As the first release recorded and traced `one_function`: a tool's call, two cut-offs, and the answer."""
EARLIER_SERVER = "http://127.0.0.1:44639"


def allowance(heard):
    return heard.body.get("max_tokens") or heard.body["max_output_tokens"]


def answer(model, **facts):
    return model.Say(calls=(("submit_claims", {"claims": []}),), **facts)


def objects_in(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from objects_in(child)


@pytest.mark.parametrize("single_agent", [False, True])
def test_every_enum_that_moonshot_is_sent_has_a_type(project, model, single_agent):
    assert project.shop().scan(model="kimi:scripted", single_agent=single_agent).complete
    enums = [one for heard in model.heard for one in objects_in(heard.body["tools"]) if "enum" in one]
    assert {one.get("type") for one in enums} == {"string"}


@pytest.mark.parametrize("reasons", [True, False])
def test_encrypted_reasoning_is_asked_only_of_a_model_that_has_it(project, model, reasons):
    def finder(heard):
        if "include" in heard.body and not reasons:
            return model.Say(status=400, text="Encrypted content is not supported with this model.")
        return answer(model) if heard.results else model.call("list_functions")

    model.finder = finder
    assert project.one_function().scan(model="openai-responses:scripted").complete
    assert ["include" in heard.body for heard in model.of("finder")] == (
        [True, True] if reasons else [True, False, False]
    )


def test_geminis_signature_goes_back_on_the_call_that_bore_it(project, model):
    signed = {"google": {"thought_signature": "c2lnbmVk"}}
    look = model.Say(calls=(("list_functions", {}), ("read_file", {"path": "app.py"})), extra=signed)
    model.finder = model.in_turn(look, answer(model))
    assert project.one_function().scan().complete
    calls = model.of("finder")[1].turns[2]["tool_calls"]
    assert [call.get("extra_content") for call in calls] == [signed, None]


def test_a_model_that_reasons_at_length_gets_room_and_replays(project, model, provider):
    model.finder = lambda heard: answer(model, stop="done" if allowance(heard) >= 25_000 else "cut")
    report = project.one_function().scan()
    assert report.complete
    assert list(map(allowance, model.of("finder"))) == [limits.OUTPUT_TOKENS, limits.REASONING_TOKENS]
    assert render_json(project.scan(replay=True)) == render_json(report)


@pytest.mark.parametrize("cap", [8192, 16_384])
def test_a_model_with_a_lower_cap_is_given_all_that_it_takes(project, model, provider, cap):
    def finder(heard):
        if allowance(heard) > cap:
            return model.Say(status=400, text="That is more than this model can write.")
        return answer(model, stop="done" if allowance(heard) == cap else "cut")

    model.finder = finder
    assert project.one_function().scan().complete
    assert allowance(model.of("finder")[-1]) == cap


@pytest.mark.parametrize(
    "options", [{"max_cost": 0.4, "price": "1,10"}, {"max_tokens": 40_000}, {"price": "1,50"}]
)
def test_room_to_reason_never_passes_a_budget_or_ends_a_review(project, model, options):
    model.finder = model.in_turn(answer(model, stop="cut"), answer(model))
    assert project.one_function().scan(**options).skipped == ()
    assert list(map(allowance, model.of("finder"))) == [limits.OUTPUT_TOKENS, 2 * limits.OUTPUT_TOKENS]


@pytest.mark.parametrize(("window", "is_whole"), [(100_000, True), (2048, False)])
def test_a_prompt_that_the_server_cut_short_is_no_review(project, model, provider, window, is_whole):
    def finder(heard):
        """As Ollama does, it keeps half a window of a prompt that does not fit."""
        size = len(heard.everything) // 4
        return answer(model, tokens=(size if size <= window else window // 2, 10))

    model.finder = finder
    body = "".join(f"    total = total * {n} + rate[{n}]\n" for n in range(100))
    report = project.write({"app.py": f"def compound(total, rate):\n{body}"}).scan()
    cut = "not reviewed by the model: the server cut the prompt short, and needs a larger context window"
    assert (report.complete, project.reasons(report)) == (is_whole, [] if is_whole else [cut])
    assert project.reasons(project.scan(replay=True)) == project.reasons(report)


def test_a_server_that_drops_an_earlier_turn_is_noticed(project, model):
    look = model.Say(calls=(("list_functions", {}),), tokens=(4000, 10))
    model.finder = model.in_turn(look, answer(model, tokens=(2050, 10)))
    assert "cut the prompt short" in project.reasons(project.one_function().scan())[0]


def test_the_first_releases_records_replay_and_its_trace_is_the_same(project, provider, tmp_path):
    trace = Path(shutil.copy(EARLIER / "trace.jsonl", tmp_path))
    earlier = trace.read_text().splitlines()
    report = project.one_function().scan(
        base_url=EARLIER_SERVER, responses=EARLIER, replay=True, price="1,2", trace=trace
    )
    assert (report.complete, report.skipped, report.usage[0].requests) == (True, (), 4)

    def steps(lines):
        return [json.loads(line) | {"seconds": 0, "recorded": True, "model": ""} for line in lines]

    lines = trace.read_text().splitlines()
    assert lines[: len(earlier)] == earlier
    assert steps(lines[len(earlier) :]) == steps(earlier)
