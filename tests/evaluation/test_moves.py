"""What moves between two commits, of a real copy of Probata and of small stand-ins that print a report."""

import json
import shutil
from pathlib import Path

import pytest

import probata
from probata.evaluation.pinned.judgements import finding_id

WHERE = ("--repo", "hub/lab/probata", "--from", "hub")


@pytest.fixture(autouse=True)
def shop(commit, app, pinned):
    sha = commit("lab/shop", {"app.py": app('os.system("ping " + request.args["host"])')})
    real = {"repo": "shop", "id": finding_id(sha, "app.py", 10, 78), "judgement": "real"}
    pinned("maintained", real, pins={"shop": sha})


def scanner(*rows):
    """The files of a version that reports these `(line, severity, status)` rows, and logs that it ran."""
    known = {"path": "app.py", "rule": "command-injection", "cwe": 78}
    found = [
        known | {"line": n, "end_line": n, "severity": level, "status": status} for n, level, status in rows
    ]
    report = {"complete": True, "findings": found, "refuted": []}
    main = f"open('scans.log', 'a').write('.')\nprint({json.dumps(report)!r})\n"
    return {"src/probata/__init__.py": "", "src/probata/__main__.py": main}


def test_findings_that_are_gained_lost_and_regraded_are_listed(commit, evaluate):
    same = (5, "low", "PARTIAL")
    base = commit("lab/probata", scanner(same, (10, "high", "CONFIRMED"), (20, "high", "CONFIRMED")))
    head = commit(
        "lab/probata", scanner(same, (10, "high", "REFUTED"), (20, "low", "PARTIAL"), (30, "low", "PARTIAL"))
    )
    out = evaluate("moves", base, head, *WHERE).out
    assert "Gained: 1\n  shop  app.py:30  nothing → low partial command-injection\n" in out
    assert "Lost: 1\n  shop  app.py:10  high confirmed command-injection → overruled  (judged real)\n" in out
    assert "Regraded: 1\n  shop  app.py:20  high confirmed command-injection → low partial" in out
    assert evaluate("moves", f"{base}..{head}", *WHERE).out == out


def test_the_working_tree_is_scanned_again_only_when_it_has_changed(commit, evaluate, write):
    commit("lab/probata", scanner())
    for _ in range(2):
        assert evaluate("moves", "HEAD", *WHERE, "--format", "json").json["moved"] == []
    assert Path("scans.log").read_text() == ".."
    write(scanner((1, "low", "PARTIAL")), under="hub/lab/probata")
    assert len(evaluate("moves", "HEAD", *WHERE, "--format", "json").json["moved"]) == 1
    assert Path("scans.log").read_text() == "..."


def test_a_version_that_crashes_is_named_and_loses_nothing(commit, evaluate):
    commit("lab/probata", scanner((10, "high", "CONFIRMED")))
    commit("lab/probata", {"src/probata/__main__.py": "import a_package_of_the_future\n"})
    result = evaluate("moves", "HEAD~", "HEAD", *WHERE, "--format", "json").json
    assert result["moved"] == []
    assert "a_package_of_the_future" in result["unfinished"][0]["reason"]


def test_the_real_scanner_is_run_from_the_commit(commit, evaluate):
    ignored = shutil.ignore_patterns("__pycache__", "evaluation")
    shutil.copytree(Path(probata.__file__).parent, "hub/lab/probata/src/probata", ignore=ignored)
    real = commit("lab/probata", {})
    blind = commit("lab/probata", scanner())
    moved = evaluate("moves", blind, real, *WHERE, "--format", "json").json["moved"]
    assert ("gained", "real") in [(one["way"], one["judgement"]) for one in moved]


def test_a_wrong_commit_or_folder_gets_one_line(commit, evaluate):
    commit("lab/probata", scanner())
    assert "nowhere is not a commit" in evaluate("moves", "nowhere", *WHERE).complaint
    assert "not a checkout of Probata" in evaluate("moves", "HEAD", "--repo", "hub/lab/shop").complaint
