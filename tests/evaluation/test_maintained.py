"""Precision on pinned applications, from the judgements on record."""

import hashlib
import json
from pathlib import Path

import pytest

from probata.evaluation.pinned import corpora
from probata.evaluation.pinned.judgements import Judgement, Worth, finding_id, judgement_of

RUN = ("run", "maintained", "--from", "hub")


@pytest.fixture
def judge(commit, app, pinned):
    """Pins an application with findings on lines 10, 16, 22 and 28, and records judgements by line."""
    sha = commit("lab/shop", {"app.py": app(*(f'os.system("ping " + request.args["{n}"])' for n in "abcd"))})

    def record(judgements, **fields):
        rows = (
            {"repo": "shop", "id": hashlib.sha256(f"{sha}:app.py:{line}:78".encode()).hexdigest()[:16]}
            | {"judgement": judgement}
            | fields
            for line, judgement in judgements.items()
        )
        pinned("maintained", *rows, pins={"shop": sha})

    return record


def test_precision_is_given_by_severity_status_and_rule(judge, evaluate):
    judge({10: "real", 16: "intended", 22: "wrong"})
    run = evaluate(*RUN, "--format", "json").json
    counts = {"findings": 4, "real": 1, "intended": 1, "wrong": 1, "unjudged": 1}
    assert run["breakdowns"] == {
        "severity": {"high": counts},
        "status": {"CONFIRMED": counts},
        "rule": {"command-injection": counts},
        "application": {"shop": counts},
    }
    assert run["score"]["value"] == run["total"]["precision"] == 0.25


def test_a_finding_with_no_judgement_is_listed_with_the_id_that_judges_it(judge, evaluate, audits):
    judge({10: "real", 16: "real", 22: "real"})
    out = evaluate(*RUN, "--output", "before.json").out
    [line] = [line for line in out.splitlines() if "app.py:28" in line]
    with open("data/maintained/judgements.jsonl", "a") as file:
        print(json.dumps({"repo": "shop", "id": line.split()[-1], "judgement": "real"}), file=file)
    assert "100.0% (4 of 4)" in evaluate(*RUN, "--output", "after.json").out
    assert len(audits) == 1
    assert evaluate("gate", "after.json", "--baseline", "before.json").code == 0


def test_a_real_finding_that_is_lost_fails_the_gate(judge, evaluate):
    judge({10: "real", 16: "wrong"})
    evaluate(*RUN, "--output", "before.json")
    lost = evaluate(*RUN, "--disable", "command-injection", "--output", "after.json", "--format", "json").json
    assert lost["total"]["fn"] == 1
    assert (
        "true positives fell from 1 to 0" in evaluate("gate", "after.json", "--baseline", "before.json").out
    )


def test_a_run_does_not_say_where_a_real_flaw_is(judge, evaluate):
    judge({10: "real", 16: "wrong"})
    out = evaluate(*RUN, "--format", "json").out
    assert "app.py:16" in out
    assert "app.py:10" not in out


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"reason": "Anyone can."}, "takes no reason"),
        ({"path": "a.py"}, "path"),
        ({"repo": "x"}, "not pinned"),
    ],
)
def test_a_judgement_that_says_too_much_or_fits_nothing_is_refused(judge, evaluate, fields, cause):
    judge({10: "real"}, **fields)
    complaint = evaluate(*RUN).complaint
    assert "judgements.jsonl:1" in complaint
    assert cause in complaint


def test_a_judgement_holds_for_the_whole_statement_and_the_cwes_family():
    one = Judgement("shop", finding_id("c0ffee", "app.py", 11, 22), Worth.WRONG)

    def found(lines, cwe):
        return judgement_of({one.id: one}, "c0ffee", "app.py", lines, cwe)

    assert found(range(10, 13), 73) is one
    assert found(range(12, 13), 22) is None
    assert found(range(11, 12), 89) is None


def test_the_shipped_changes_are_to_the_shipped_applications():
    pins = {application.pin for application in corpora.applications()}
    assert set(corpora.CORPORA["changes"].pins(smoke=False)) <= pins


def test_judgements_that_were_saved_on_windows_give_the_same_run(judge, evaluate):
    judge({10: "real", 16: "wrong"})
    clean = evaluate(*RUN, "--format", "json").json
    file = Path("data/maintained/judgements.jsonl")
    file.write_bytes(file.read_text().replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    assert evaluate(*RUN, "--format", "json").json == clean
