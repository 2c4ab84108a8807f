"""Where a key may come from, and where neither it nor the code's secrets may go."""

import os

import pytest

import probata
from probata.reports import render_json
from probata.review.llm import providers_with_keys
from probata.review.llm.keys import key_for, own_file
from probata.review.llm.providers import PROVIDERS


def sent_keys(model):
    return {heard.headers["authorization"].removeprefix("Bearer ") for heard in model.heard}


def test_the_providers_with_a_key_are_told(monkeypatch, key):
    assert providers_with_keys() == ()
    monkeypatch.setenv("KIMI_API_KEY", key)
    monkeypatch.setenv("OPENAI_API_KEY", " ")
    assert providers_with_keys() == ("kimi",)


def test_an_argument_wins_over_the_environment_which_wins_over_a_file(
    project, model, key, monkeypatch, tmp_path
):
    project.one_function()
    (tmp_path / ".env").write_text(f"OPENAI_API_KEY={key}-file\n")
    before = dict(os.environ)
    project.scan(cache=False)
    assert os.environ == before
    monkeypatch.setenv("OPENAI_API_KEY", f"{key}-variable")
    project.scan(cache=False)
    project.scan(cache=False, api_key=f"{key}-argument")
    used = [heard.headers["authorization"].rpartition("-")[2] for heard in model.of("finder")]
    assert used == ["file", "variable", "argument"]


def test_a_key_goes_only_to_its_own_provider(project, model, key):
    project.shop().scan(api_key=key, verifier_model="kimi:other")
    assert (
        [key in heard.headers["authorization"] for heard in model.of("verifier")]
        == [False] * len(model.of("verifier"))
        != []
    )


def test_a_missing_key_is_told_before_any_adapter_is_made(project, monkeypatch):
    monkeypatch.setattr("probata.review.llm.switchboard.Connection", None)
    with pytest.raises(probata.UsageError, match=r"needs a key\. Set ANTHROPIC_API_KEY"):
        project.one_function().scan(model="anthropic:any", base_url=None)


def test_a_key_that_came_with_the_code_is_not_used(project, model, key, monkeypatch):
    monkeypatch.chdir(project.root)
    project.commit({})
    project.one_function().commit({".env": f"OPENAI_API_KEY={key}\n"})
    project.diff(cache=False)
    project.scan(cache=False)
    assert sent_keys(model) == {"none"}

    own_file().parent.mkdir(parents=True)
    own_file().write_text(f"export OPENAI_API_KEY='{key}-own'\n")
    model.heard.clear()
    project.diff()
    assert sent_keys(model) == {f"{key}-own"}


def test_an_untracked_file_counts_unless_it_is_changed_untrusted_or_a_link(tmp_path, key):
    def found(untrusted=False, changed=()):
        return key_for(PROVIDERS["openai"], untrusted=untrusted, changed=changed)

    (tmp_path / ".env").write_text(f"OPENAI_API_KEY={key}\n")
    assert (found(), found(untrusted=True), found(changed=["api/.env"])) == (key, None, None)
    (tmp_path / ".env").rename(tmp_path / "notes")
    (tmp_path / ".env").symlink_to("notes")
    assert found() is None


def test_a_refused_key_is_not_repeated(project, model, provider, key):
    model.listing_status = 401
    with pytest.raises(probata.UsageError, match="refused the key") as raised:
        project.one_function().scan(api_key=key)
    assert key not in str(raised.value)
    assert raised.value.__cause__ is None


def test_a_key_that_a_server_repeats_reaches_no_report_file_or_log(
    project, model, provider, key, tmp_path, user_cache, caplog
):
    caplog.set_level("DEBUG")
    model.finder = model.in_turn(model.call("search", text=key), model.Say(status=400, text=f"Bad {key}"))
    model.reporter = lambda _: model.call("submit_summary", summary=f"Use {key}.")
    report = project.one_function().scan(api_key=key, trace=tmp_path / "trace.jsonl")

    assert "Bad <REDACTED:key>" in project.reasons(report)[0]
    written = [file.read_text() for file in (tmp_path / "trace.jsonl", *user_cache.rglob("responses/*.json"))]
    assert len(written) == 4
    assert key not in "".join([render_json(report), caplog.text, *written, *os.environ.values()])


def test_no_secret_in_the_code_is_sent(project, model, key):
    token = "ghp_" + "x7Kq2mVb9LtR4wZp8NcY3hJd6FsG1aQe5UoB"
    password, plain = "Vt7" + "qLz93Kd0pWx2", "over" + "thehill"
    before = {"app.py": f'TOKEN = "{token}"\n\n\ndef enter():\n    return connect("{password}", "{key}")\n'}
    project.commit(before | {"config.yaml": f"db_password: {password}\n", ".env.local": f"PHRASE={plain}\n"})
    project.commit(
        {"app.py": before["app.py"].replace(token, token[::-1][:-4].join(["ghp_", ""])) + "    pass\n"}
    )
    reads = [("read_file", {"path": name}) for name in ("app.py", "config.yaml", ".env.local")]
    reads += [("search", {"text": secret[:9]}) for secret in (token, password, plain)]
    model.finder = lambda heard: (
        model.call("submit_claims", claims=[]) if heard.results else model.Say(calls=reads)
    )
    project.scan(api_key=key)
    project.diff(api_key=key)

    sent = "".join(heard.everything for heard in model.heard)
    assert [secret for secret in (token, token[:3:-1], password, plain, key) if secret in sent] == []
    assert "PHRASE=<REDACTED:value>" in sent
    assert {result for heard in model.heard for result in heard.results[3:]} == {"None."}


def test_no_random_literal_is_sent_though_nothing_shows_it_to_be_a_secret(project, model):
    literal, name = "c9Tq3Lx7WbZ1" + "mKd5RvY8nHf2", "7f3a9c1e5b2d8f4a6c0e_orders.py"
    guarded = f'    if name.startswith("{literal}"):\n        os.system(name)\n'
    source = (
        f'import os\nfrom flask import request\n\n\ndef run():\n    name = request.args["name"]\n{guarded}'
    )
    project.commit({name: f'{source}    sync("{literal[::-1]}")\n', "notes.csv": f"shop,{literal}\n"})
    project.commit({name: source})
    reads = [("read_file", {"path": "notes.csv"}), ("search", {"text": literal[:9]})]
    model.finder = lambda heard: (
        model.call("submit_claims", claims=[]) if heard.results else model.Say(calls=reads)
    )
    project.scan()
    project.diff()

    sent = "".join(heard.everything for heard in model.heard)
    assert [text for text in (literal, literal[::-1]) if text in sent] == []
    assert all(text in sent for text in ("shop,<REDACTED:random>", name))
    assert model.of("verifier")
