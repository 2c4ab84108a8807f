"""The scoreboard with the real pipeline."""

import json
import subprocess
from pathlib import Path

import pytest

import probata

APP = """\
import os

from flask import Flask, request

app = Flask(__name__)


@app.get("/a")
def a():
    os.system("ping " + request.args["host"])
    return ""


@app.get("/b")
def b():
    os.system(f"sleep {int(request.args['seconds'])}")
    return ""
"""

RUN = ("run", "labels.jsonl", "--format", "json")


@pytest.fixture
def corpus(write, label):
    write({"mill/app.py": APP, "shop/app.py": APP})
    rows = [(10, 78, "vuln"), (16, 78, "safe")]
    label(*((f"{repo}/app.py", *row) for repo in ("mill", "shop") for row in rows))


def test_the_pipeline_is_scored_after_each_stage(corpus, evaluate):
    run = evaluate(*RUN).json
    stages = {stage: (row["tp"], row["fp"]) for stage, row in run["stages"].items()}
    assert stages == {"found": (2, 2), "survived": (2, 0), "proved": (0, 0)}
    assert run["total"] == run["stages"]["survived"]
    assert "was refuted" in run["log"][1]["reason"]


def test_two_runs_of_our_own_corpus_are_identical(evaluate):
    first, second = (evaluate("run", "own", "--format", "json", "--jobs", jobs).json for jobs in (1, 2))
    assert first == second
    assert first["total"]["tp"] > 0
    assert first["unfinished"] == []


def test_repeated_passes_are_kept_and_folded(corpus, evaluate):
    assert "No case is unstable." in evaluate("run", "labels.jsonl", "--runs", 3, "--output", "a.json").out
    assert evaluate("baseline", "a.json", "--format", "json").json["runs"] == 3


def test_a_regression_injected_into_the_pipeline_fails_the_gate(corpus, evaluate):
    evaluate(*RUN, "--output", "a.json")
    evaluate(*RUN, "--output", "b.json", "--skip", "injection")
    assert evaluate("gate", "a.json", "--baseline", "a.json").code == 0
    ended = evaluate("gate", "b.json", "--baseline", "a.json")
    assert ended.code == 1
    assert "true positives fell from 2 to 0" in ended.out
    assert 'skip = ["injection"]' in ended.out


def test_settings_from_the_environment_are_recorded(corpus, evaluate, monkeypatch):
    monkeypatch.setenv("PROBATA_SKIP", "xss")
    assert evaluate(*RUN, "--library").json["settings"] == ['skip = ["xss"]', "library = true"]


def test_the_repository_around_a_corpus_and_its_work_folder_changes_nothing(corpus, evaluate, write):
    alone = evaluate(*RUN).json
    subprocess.run(["git", "init", "--quiet"], check=True)
    write({"probata.toml": 'skip = ["injection"]\n', ".gitignore": "*.py\n", "shop/.gitignore": "*\n"})
    assert evaluate(*RUN, "--work-dir", "work").json == alone


def test_reports_and_copies_are_kept_when_asked_for(corpus, evaluate):
    evaluate(*RUN, "--case", "shop", "--report-dir", "reports", "--work-dir", "work")
    assert [path.name for path in Path("reports").iterdir()] == ["shop.json"]
    assert [f["line"] for f in json.loads(Path("reports/shop.json").read_text())["findings"]] == [10]
    assert [path.read_text() for path in Path("work").glob("*/*/app.py")] == [APP]


def test_nothing_is_written_into_the_audited_code(corpus, evaluate):
    assert "lies inside the code" in evaluate(*RUN, "--report-dir", "shop/reports").complaint
    assert [path.name for path in Path("shop").iterdir()] == ["app.py"]


def test_a_case_that_passes_its_deadline_is_counted_and_shown(corpus, evaluate):
    out = evaluate("run", "labels.jsonl", "--timeout", 1e-9).out
    assert "Unfinished cases: 2" in out


def test_a_crash_in_one_case_costs_the_others_nothing(corpus, evaluate, monkeypatch):
    audit = probata.audit

    def failing_in_the_mill(target, **options):
        if target.name == "mill":
            raise RuntimeError("out of flour")
        return audit(target, **options)

    monkeypatch.setattr(probata, "audit", failing_in_the_mill)
    run = evaluate(*RUN).json
    assert run["unfinished"] == [{"case": "mill", "reason": "mill: RuntimeError: out of flour"}]
    assert (run["total"]["tp"], run["total"]["fn"]) == (1, 1)


def test_a_language_that_is_not_analysed_scores_zero(evaluate, label, write):
    write({"shop/Main.cob": "STOP RUN.\n"})
    label(("shop/Main.cob", 1, 89, "vuln"))
    assert evaluate(*RUN).json["total"]["fn"] == 1


@pytest.mark.parametrize("option", [("--skip", "nonsense"), ("--disable", "nonsense")])
def test_a_wrong_scan_option_is_an_error_and_not_an_unfinished_case(corpus, evaluate, option):
    assert "nonsense" in evaluate(*RUN, *option).complaint


def test_low_findings_can_be_left_out(evaluate, label, write):
    logged = APP.replace('os.system("ping " + ', 'app.logger.info("ping " + ')
    write({"mill/app.py": APP, "shop/app.py": logged})
    label(("mill/app.py", 10, 78, "vuln"), ("shop/app.py", 10, 117, "vuln"))
    assert evaluate(*RUN).json["total"]["tp"] == 2
    run = evaluate(*RUN, "--ignore-low").json
    assert (run["total"]["tp"], run["total"]["fn"], run["settings"]) == (1, 1, ["--ignore-low"])
    assert "--ignore-low" in evaluate(*RUN, "--ignore-low", "--sarif", "other.sarif").complaint
