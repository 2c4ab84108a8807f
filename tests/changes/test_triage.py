"""A decision sets one finding aside, for the flows that were judged, until it lapses."""

import json
import os
import pty

import pytest

import probata
from probata.reports import render_markdown

FILE = "probata-triage.jsonl"
HELPER = "import os\n\ndef ping(host):\n    os.system('ping ' + host)\n"
APP = "from flask import Flask, request\nfrom tools import ping\napp = Flask(__name__)\n"
VIEW = "\n@app.get('/{0}')\ndef {0}():\n    ping(request.args['host'])\n"
WHY = ("--as", "false-positive", "--reason", "Checked by the gateway")


@pytest.fixture
def shop(repo):
    repo.commit({"tools.py": HELPER, "app.py": APP + VIEW.format("one")})
    return repo


def scan(repo, **options):
    return probata.audit(repo.root, skip=["guardrail"], **options)


def decide(repo, *options):
    done = repo.run("triage", scan(repo).findings[0].fingerprint[:6], *WHY, *options)
    assert done.returncode == 0, done.stderr


def test_a_decision_is_made_by_the_prefix_that_the_report_shows_and_is_listed(shop):
    prefix = shop.run("scan").stdout.split("\n")[0].split()[-1]
    assert shop.run("triage", prefix, *WHY, "--owner", "dana", "--until", "2999-01-01").returncode == 0
    report = scan(shop)
    assert (report.verdict, report.findings, report.ignored_suppressions) == ("pass", (), ())
    assert (
        report.suppressed[0].suppression.reason
        == "false-positive, dana, until 2999-01-01: Checked by the gateway"
    )
    assert scan(shop, untrusted=True).verdict == "block"


def test_it_does_not_cover_a_flow_that_was_not_judged(shop):
    decide(shop)
    shop.commit({})
    shop.commit({"app.py": APP + VIEW.format("one") + VIEW.format("two")})
    for report in (scan(shop), shop.diff("HEAD~1..HEAD")):
        assert (report.verdict, "not judged" in report.ignored_suppressions[0].problem) == ("block", True)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [(FILE, "2999", "2001", "lapsed"), ("tools.py", "os.system", "len", "no longer")],
)
def test_a_spent_decision_is_named_and_can_be_pruned(shop, name, old, new, words):
    decide(shop, "--until", "2999-01-01")
    shop.write({name: (shop / name).read_text().replace(old, new)})
    assert words in scan(shop).ignored_suppressions[0].problem
    assert shop.run("triage", "--prune").stdout == "Decisions deleted: 1.\n"
    assert scan(shop).ignored_suppressions == ()


def test_a_diff_reads_the_decisions_of_its_base(repo):
    repo.commit({"tools.py": "", "app.py": APP})
    repo.git("switch", "--create", "work")
    repo.commit({"tools.py": HELPER, "app.py": APP + VIEW.format("one")})
    decide(repo)
    repo.commit({})
    assert repo.diff("main..work").verdict == "block"
    repo.git("switch", "main")
    repo.git("checkout", "work", "--", FILE)
    repo.commit({})
    assert repo.diff("HEAD~1..HEAD").verdict == "pass"
    assert repo.diff("main..work").verdict == "pass"


def test_two_branches_decisions_merge(shop):
    from probata.triage.decisions import Decision, read_decisions, write_decisions

    def commit(*digits):
        facts = {"judged": "accepted", "reason": "known", "rule": "xss", "path": "a.py", "severity": "high"}
        shop.commit({FILE: write_decisions(Decision(fingerprint=one * 32, **facts) for one in digits)})

    commit()
    shop.git("switch", "--create", "work")
    commit("3")
    shop.git("switch", "main")
    commit("4")
    shop.git("merge", "work", "--no-edit")
    assert len(read_decisions((shop / FILE).read_text(), FILE)) == 2


def test_on_a_terminal_it_walks_through_the_open_findings(shop):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"a\n\nOnly on the inner network\n")
    done = shop.run("triage", "--skip", "guardrail", stdin=terminal)
    assert ("[1/1]" in done.stdout, "os.system" in done.stdout, done.returncode) == (True, True, 0)
    assert scan(shop).suppressed[0].suppression.reason == "accepted: Only on the inner network"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("ffffffff", *WHY), "No finding"),
        (("f", *WHY), "too short"),
        (("ffffffff",), "--as and --reason"),
        (("ffffffff", *WHY, "--until", "2001-01-01"), "not in the future"),
        ((), "no terminal"),
    ],
)
def test_wrong_usage_writes_nothing(shop, arguments, words):
    done = shop.run("triage", *arguments, input="")
    assert (done.returncode, words in done.stderr, (shop / FILE).exists()) == (2, True, False)


def test_a_damaged_file_is_named_with_its_line_and_is_kept(shop):
    decide(shop)
    shop.write({FILE: (damaged := (shop / FILE).read_text().replace('"false-positive"', '"fine"'))})
    done = shop.run("triage", "--prune")
    assert (done.returncode, f"{FILE}:" in done.stderr, (shop / FILE).read_text()) == (2, True, damaged)


def test_settings_give_a_rule_another_severity(shop):
    shop.write({"probata.toml": '[severity]\ncommand-injection = "medium"'})
    assert (scan(shop).verdict, scan(shop, severity=["command-injection=high"]).verdict) == ("warn", "block")
    with pytest.raises(probata.UsageError, match="no rule 'comand-injection'"):
        scan(shop, severity={"comand-injection": "low"})


def test_a_model_that_matches_nothing_is_named(shop):
    rows = [{"names": name, "sink": {"ssrf": 0}} for name in ("tools.ping", "tools.pnig")]
    shop.write({"own.yaml": json.dumps({"version": 1, "calls": rows})})
    reasons = [one.reason for one in scan(shop, rules=[shop / "own.yaml"]).skipped]
    assert reasons == ["the model `tools.pnig` matches nothing in the program"]


def test_the_comment_leads_with_the_changed_line_and_says_how_to_dismiss(repo):
    report = repo.change({"tools.py": HELPER, "app.py": APP}, {"app.py": APP + VIEW.format("one")})
    text = render_markdown(report)
    assert (
        "**Evidence**: `app.py:7` `ping(request.args['host'])` Source: `app.py:7`. Sink: `tools.py:4` `os."
        in text
    )
    assert (
        f"Rule `command-injection`. To dismiss it: `probata triage {report.findings[0].fingerprint[:8]} "
        in text
    )
    assert f" --diff {report.change.base}`, and merge that decision first." in text
    assert "Exploitable: yes" not in text
