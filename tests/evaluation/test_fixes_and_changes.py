"""The corpora that audit changes, on small git repositories made here."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import probata
from probata.evaluation.pinned.corpora import CORPORA

FLAWED = 'os.system("ping " + request.args["host"])'
OVERRULED = """os.system(f"sleep {int(request.args['seconds'])}")"""
SAFE = 'os.system("uptime")'
HUB = ("--from", "hub", "--format", "json")


@pytest.fixture
def fix(commit, app):
    def row(name, before, after, folder="", **fields):
        vulnerable, fixed = (commit(f"lab/{name}", {f"{folder}app.py": app(*it)}) for it in (before, after))
        places = [{"file": f"{folder}app.py", "line_start": 9, "line_end": 11}]
        known = {
            "id": name,
            "repository": f"lab/{name}",
            "language": "python",
            "kind": "injection",
            "cwe": 78,
        }
        return known | {"vulnerable": vulnerable, "fixed": fixed, "places": places} | fields

    return row


@pytest.fixture
def change(commit, app):
    base = commit("lab/shop", {"app.py": app(SAFE, SAFE)})

    def row(name, cwe, *edits):
        edits = [dict(zip(("file", "at", "delete", "insert"), edit, strict=True)) for edit in edits]
        known = {"name": name, "repository": "lab/shop", "commit": base, "cwe": cwe}
        return known | {"kind": "injection" if cwe else "safe", "edits": edits}

    return row


def outcomes(run):
    return [(entry["case"], entry["outcome"]) for entry in run["log"]]


def test_a_fix_is_audited_undone_and_applied(fix, pinned, evaluate):
    pinned(
        "fixes",
        fix("caught", [FLAWED], [SAFE]),
        fix("overruled", [OVERRULED], [SAFE]),
        fix("blocks", [SAFE], [FLAWED], language="go"),
    )
    run = evaluate("run", "fixes", *HUB).json
    assert [outcome for _, outcome in outcomes(run)] == ["tp", "tn", "fn", "tn", "fn", "control"]
    assert run["breakdowns"]["language"] == {
        "go": {"cases": 1, "caught": 0, "overruled": 0, "fix blocks": 1, "unfinished": 0},
        "python": {"cases": 2, "caught": 1, "overruled": 1, "fix blocks": 0, "unfinished": 0},
    }
    assert run["score"]["detail"] == "1 of 3"


def test_a_finding_of_another_weakness_does_not_catch_a_fix(fix, pinned, evaluate):
    pinned("fixes", fix("shop", [FLAWED], [SAFE], cwe=89), fix("mill", [FLAWED], [SAFE], cwe=77))
    run = evaluate("run", "fixes", *HUB).json
    assert outcomes(run) == [("shop", "fn"), ("shop", "tn"), ("mill", "tp"), ("mill", "tn")]


def test_an_old_finding_catches_only_a_partial_fix_and_only_at_its_place(fix, pinned, evaluate):
    partial = {"quiet_when_fixed": False, "folder": "server/", "root": "server"}
    pinned(
        "fixes",
        fix("whole", [FLAWED, "pass"], [FLAWED, SAFE]),
        fix("partial", [FLAWED, "pass"], [FLAWED, SAFE], **partial),
        fix("elsewhere", ["pass", FLAWED], [SAFE, FLAWED], **partial),
    )
    run = evaluate("run", "fixes", *HUB).json
    assert [case for case, outcome in outcomes(run) if outcome == "tp"] == ["partial"]


def test_an_undone_fix_gets_the_findings_of_a_users_own_diff(fix, commit, app, pinned, evaluate):
    row = fix("shop", [FLAWED, OVERRULED], [SAFE, OVERRULED])
    reverted = commit("lab/shop", {"app.py": app(FLAWED, OVERRULED)})
    pinned("fixes", row)
    evaluate("run", "fixes", *HUB, "--report-dir", "reports")
    ours = json.loads(Path("reports/shop.undone.json").read_text())
    theirs = probata.audit_change(f"{row['fixed']}..{reverted}", repository="hub/lab/shop")
    assert (
        [one["fingerprint"] for one in ours["findings"]] == [one.fingerprint for one in theirs.findings] != []
    )


def test_changes_are_counted_by_kind_and_verdict(change, pinned, evaluate, app):
    pinned(
        "changes",
        change("edit", 78, ("app.py", 10, 1, f"    {FLAWED}\n")),
        change("new-file", 78, ("more/views.py", 1, 0, app(FLAWED))),
        change("missed", 89, ("app.py", 10, 1, "    pass\n")),
        change("quiet", None, ("app.py", 10, 1, f"    {OVERRULED}\n")),
        change("noisy", None, ("app.py", 10, 1, f"    {FLAWED}\n")),
    )
    run = evaluate("run", "changes", *HUB).json
    assert [outcome for _, outcome in outcomes(run)] == ["tp", "tp", "fn", "tn", "control"]
    rows = {kind: (row["block"], row["pass"]) for kind, row in run["breakdowns"]["kind"].items()}
    assert rows == {"injection": (2, 1), "safe": (1, 1)}


def test_every_edit_counts_its_lines_in_the_base(change, pinned, evaluate, app):
    edits = (("app.py", 10, 1, "    one = 1\n    two = 2\n"), ("app.py", 16, 1, f"    {FLAWED}\n"))
    pinned("changes", change("both", 78, *edits))
    evaluate("run", "changes", *HUB, "--work-dir", "kept")
    [kept] = Path("kept").glob("*/both/shop")
    head = subprocess.run(["git", "show", "main:app.py"], cwd=kept, capture_output=True, text=True).stdout
    assert head == app("one = 1\n    two = 2", FLAWED)


def test_an_edit_past_the_end_of_its_file_is_named(change, pinned, evaluate):
    pinned("changes", change("far", 78, ("app.py", 99, 0, "pass\n")))
    [gap] = evaluate("run", "changes", *HUB).json["unfinished"]
    assert "line 99 goes past the end of app.py" in gap["reason"]


def test_a_case_that_cannot_be_had_is_counted_and_named_and_fails_the_gate(fix, pinned, evaluate):
    pinned("fixes", fix("shop", [FLAWED], [SAFE]), fix("mill", [FLAWED], [SAFE]))
    evaluate("run", "fixes", *HUB, "--output", "whole.json")
    evaluate("baseline", "whole.json", "--output", "baseline.json")
    shutil.rmtree("hub/lab/mill")
    ended = evaluate("run", "fixes", "--from", "hub", "--output", "half.json")
    assert "mill  not fetched: there is no copy of lab/mill" in ended.out
    assert "(1 of 2). Unfinished cases: 1." in ended.out

    assert evaluate("gate", "whole.json", "--baseline", "baseline.json").code == 0
    gate = evaluate("gate", "half.json", "--baseline", "baseline.json")
    assert (gate.code, "unfinished cases rose from 0 to 1" in gate.out) == (1, True)
    assert "mill  tp → fn  undone CWE-78" in evaluate("compare", "whole.json", "half.json").out


def test_an_audit_that_ran_out_of_time_is_named_and_is_tried_again(fix, pinned, evaluate):
    pinned("fixes", fix("shop", [FLAWED], [SAFE]))
    [gap] = evaluate("run", "fixes", *HUB, "--timeout", "0.000001").json["unfinished"]
    assert gap["case"] == "shop"
    assert evaluate("run", "fixes", *HUB).json["score"]["value"] == 1


def test_a_second_run_audits_only_what_the_first_left(fix, pinned, evaluate, audits):
    pinned("fixes", fix("shop", [FLAWED], [SAFE]), fix("mill", [OVERRULED], [SAFE]))
    evaluate("run", "fixes", *HUB, "--case", "shop")
    resumed = evaluate("run", "fixes", *HUB, "--jobs", 1).json
    assert len(audits) == 4
    assert evaluate("run", "fixes", *HUB, "--restart").json == resumed
    assert len(audits) == 8


@pytest.mark.parametrize("options", [("--disable", "command-injection"), ("--no-cache",), ("--runs", 2)])
def test_other_options_and_further_passes_are_audited_afresh(change, pinned, evaluate, audits, options):
    pinned("changes", change("edit", 78, ("app.py", 10, 1, f"    {FLAWED}\n")))
    evaluate("run", "changes", *HUB)
    evaluate("run", "changes", *HUB, *options)
    assert len(audits) == 2


def test_a_case_whose_edits_changed_is_audited_afresh(change, pinned, evaluate):
    for statement, caught in ((FLAWED, 1), (OVERRULED, 0)):
        pinned("changes", change("edit", 78, ("app.py", 10, 1, f"    {statement}\n")))
        assert evaluate("run", "changes", *HUB).json["total"]["tp"] == caught


def test_another_build_or_a_damaged_result_is_audited_afresh(change, pinned, evaluate, audits, monkeypatch):
    pinned("changes", change("edit", 78, ("app.py", 10, 1, f"    {FLAWED}\n")))
    evaluate("run", "changes", *HUB)
    [kept] = Path("cache/probata/results").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    assert evaluate("run", "changes", *HUB).json["total"]["tp"] == 1
    monkeypatch.setattr("probata.core.cache._build", lambda: b"another")
    evaluate("run", "changes", *HUB)
    assert len(audits) == 3


def test_a_malformed_case_is_refused_with_its_line(fix, pinned, evaluate):
    pinned("fixes", fix("shop", [FLAWED], [SAFE], fixed="--upload-pack=x"))
    assert "fixes.jsonl:1" in evaluate("run", "fixes", *HUB).complaint


def test_options_for_labelled_lines_are_refused(evaluate):
    assert "Drop --sarif and --within" in evaluate("run", "fixes", "--within", 3).complaint


def test_the_shipped_fixes_have_distinct_names_and_a_smoke_sample_of_every_mix():
    whole, smoke = (CORPORA["fixes"].cases(None, None, (), smoke) for smoke in (False, True))
    assert len({fix.name for fix in whole}) == len(whole) > len(smoke)
    assert {fix.stratum for fix in smoke} == {fix.stratum for fix in whole}
