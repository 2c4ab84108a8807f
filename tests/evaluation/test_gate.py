"""Stored runs: comparing them, folding them, and gating on them."""

import json
from pathlib import Path

import pytest

SHOP, MILL = ("shop/app.py", 10, 89), ("mill/app.py", 10, 78)
CONTROL, STRAY = ("shop/app.py", 30, 89), ("mill/app.py", 90, 22)


@pytest.fixture
def save(label, score):
    label((*SHOP, "vuln"), (*CONTROL, "safe"), (*MILL, "vuln"))

    def run(name, *rows, options=(), **run_fields):
        score(*rows, options=["--output", name, *options], **run_fields)
        return name

    return run


def test_a_comparison_sums_up_and_lists_the_cases_that_moved(evaluate, save):
    lines = evaluate("compare", save("a.json", SHOP, CONTROL), save("b.json", SHOP, MILL)).out.splitlines()
    assert lines[0].startswith("+1 TP / -1 FP, recall 0.50 → 1.00")
    assert lines[-2:] == ["mill  fn → tp  mill/app.py:10 CWE-78", "shop  control → tn  shop/app.py:30 CWE-89"]


def test_equal_runs_have_no_case_that_moved(evaluate, save):
    assert "No case moved." in evaluate("compare", save("a.json", SHOP), save("b.json", SHOP)).out


def test_a_baseline_keeps_the_worst_of_each_figure_and_names_unstable_cases(evaluate, save):
    runs = save("a.json", SHOP), save("b.json", SHOP, MILL, STRAY), save("c.json", SHOP, MILL)
    baseline = evaluate("baseline", *runs, "--format", "json").json
    assert baseline["floors"] == {"tp": 1, "precision": 2 / 3, "recall": 0.5, "f1": 2 / 3, "score": 0.5}
    assert (baseline["ceilings"]["fn"], baseline["ceilings"]["unmatched"]) == (1, 1)
    assert baseline["unstable"] == ["mill"]


def test_every_run_that_was_folded_passes_its_baseline(evaluate, save):
    runs = save("a.json", SHOP), save("b.json", SHOP, MILL, STRAY)
    evaluate("baseline", *runs, "--output", "base.json")
    assert [evaluate("gate", run, "--baseline", "base.json").code for run in runs] == [0, 0]


@pytest.mark.parametrize(
    ("rows", "failure", "case"),
    [
        ([SHOP], "true positives fell from 2 to 1", "mill: missed flaws 0 → 1"),
        ([SHOP, MILL, CONTROL], "negative controls rose from 0 to 1", "shop: findings on negative controls"),
        ([SHOP, MILL, STRAY], "unmatched findings rose from 0 to 1", "mill: unmatched findings"),
        ([SHOP, MILL, MILL], "duplicate findings rose from 0 to 1", "mill: duplicate findings"),
    ],
)
def test_a_regression_fails_the_gate_whatever_the_tolerance(evaluate, save, rows, failure, case):
    before = save("a.json", SHOP, MILL)
    ended = evaluate("gate", save("b.json", *rows), "--baseline", before, "--tolerance", 1)
    assert ended.code == 1
    assert failure in ended.out
    assert case in ended.out


def test_a_fall_in_f1_is_a_failure_only_past_the_tolerance(evaluate, save):
    gate = ("gate", save("b.json", SHOP, MILL, STRAY), "--baseline", save("a.json", SHOP, MILL))
    assert "F1 fell from 1.000 to 0.800" in evaluate(*gate, "--tolerance", 0.19).out
    assert "F1 fell" not in evaluate(*gate, "--tolerance", 0.2).out


def test_a_run_that_did_not_finish_fails_the_gate(evaluate, save):
    broken = save("b.json", SHOP, invocations=[{"executionSuccessful": False}])
    ended = evaluate("gate", broken, "--baseline", save("a.json", SHOP))
    assert ended.code == 1
    assert "unfinished cases rose from 0 to 2" in ended.out


def test_an_improvement_passes_the_gate(evaluate, save):
    assert evaluate("gate", save("b.json", SHOP, MILL), "--baseline", save("a.json", SHOP, STRAY)).code == 0


@pytest.mark.parametrize(
    "command", ["gate a.json --baseline b.json", "compare a.json b.json", "baseline a.json b.json"]
)
def test_runs_that_measured_different_things_are_refused(evaluate, save, write, command):
    save("a.json", SHOP)
    save("b.json", SHOP, options=["--within", 50])
    assert "different rules" in evaluate(*command.split()).complaint
    write({"shop/new.py": "pass\n"})
    save("b.json", SHOP)
    assert "fingerprints differ" in evaluate(*command.split()).complaint


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"schema_version": 2}, "Upgrade Probata"),
        ({"schema_version": 0}, "Measure again"),
        ({"kind": "report"}, "$.kind"),
        ({"total": {}}, "`tp`"),
    ],
)
def test_a_stored_file_of_another_version_or_shape_is_refused(evaluate, save, write, change, cause):
    write({"b.json": json.dumps(json.loads(Path(save("a.json", SHOP)).read_text()) | change)})
    complaint = evaluate("gate", "a.json", "--baseline", "b.json").complaint
    assert "b.json" in complaint
    assert cause in complaint


def test_a_baseline_given_as_a_run_is_refused_and_left_as_it_was(evaluate, save):
    evaluate("baseline", save("a.json", SHOP), "--output", "base.json")
    before = Path("base.json").read_bytes()
    assert "is a baseline" in evaluate("baseline", "base.json", "--output", "base.json").complaint
    assert Path("base.json").read_bytes() == before


def test_a_run_from_before_the_breakdowns_still_opens(label, score, evaluate, write):
    label(("shop/app.py", 10, 89, "vuln"))
    run = score(("shop/app.py", 10, 89))
    older = {field: value for field, value in run.items() if field not in ("breakdowns", "absent")}
    write({"new.json": json.dumps(run), "old.json": json.dumps(older)})
    assert evaluate("gate", "new.json", "--baseline", "old.json").code == 0
    assert "No case moved." in evaluate("compare", "old.json", "new.json").out
