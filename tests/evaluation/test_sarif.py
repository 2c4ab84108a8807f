import unicodedata

import pytest

APP = "shop/app.py"
FILE = "shop/été 1.py"


@pytest.mark.parametrize(
    "uri",
    [
        FILE,
        "./shop/%C3%A9t%C3%A9%201.py",
        f"file:///home/ci/corpus/{FILE}",
        "C:\\corpus\\shop\\été 1.py",
        "../corpus/" + unicodedata.normalize("NFD", FILE),
    ],
)
def test_a_path_matches_however_the_tool_spelt_it(label, score, uri):
    label((FILE, 5, 89, "vuln"), ("mill/été 1.py", 5, 89, "safe"))
    total = score((uri, 5, 89))["total"]
    assert (total["tp"], total["fp"]) == (1, 0)


def test_a_tool_may_have_run_inside_the_only_case(label, score):
    label((APP, 5, 89, "vuln"))
    assert score(("app.py", 5, 89))["total"]["tp"] == 1


def test_a_file_outside_the_cases_is_not_taken_for_its_namesake(label, score, write):
    write({"attic/app.py": "pass\n", "shop/other.py": "pass\n"})
    label((APP, 5, 89, "vuln"))
    total = score(("attic/app.py", 5, 89), ("shop/other.py", 1, 89))["total"]
    assert (total["tp"], total["unmatched"]) == (0, 2)


def test_a_location_may_go_through_the_tables_of_artifacts_and_bases(label, score):
    label((APP, 5, 89, "vuln"), ("mill/app.py", 5, 89, "safe"))
    place = {"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 1, "endLine": 9}}}
    run = score(
        ("", 1, 89, {"locations": [place]}),
        artifacts=[{"location": {"uri": "app.py", "uriBaseId": "SRC"}}],
        originalUriBaseIds={"SRC": {"uri": "file:///build/shop/"}},
    )
    assert run["total"]["f1"] == 1


@pytest.mark.parametrize(
    ("rule", "result"),
    [
        ({"properties": {"tags": ["security", "external/cwe/cwe-089"]}}, {}),
        ({"properties": {"tags": ["CWE-89: Improper Neutralization"]}}, {}),
        ({"properties": {"cwe": ["CWE-20", "CWE-89"]}}, {}),
        ({"relationships": [{"target": {"id": "89", "toolComponent": {"name": "CWE"}}}]}, {}),
        ({"properties": {"cwe": 89}}, {"ruleId": "", "ruleIndex": 0}),
        ({}, {"taxa": [{"id": "CWE-89"}]}),
        ({}, {"ruleId": "CWE-89"}),
    ],
)
def test_the_cwe_is_found_wherever_tools_put_it(label, score, rule, result):
    label((APP, 5, 89, "vuln"))
    tool = {"driver": {"name": "Peer", "rules": [{"id": "R0"} | rule]}}
    assert score((APP, 5, 0, result), tool=tool)["total"]["tp"] == 1


def test_a_result_with_no_cwe_or_no_place_is_counted_as_unmatched(label, score):
    label((APP, 5, 89, "vuln"))
    run = score((APP, 5, 89, {"ruleId": "style"}), (APP, 5, 89, {"locations": []}))
    assert (run["total"]["tp"], run["total"]["unmatched"]) == (0, 2)


@pytest.mark.parametrize(
    ("fields", "counted"),
    [
        ({"suppressions": [{"kind": "inSource"}]}, 0),
        ({"suppressions": [{"kind": "external", "status": "rejected"}]}, 1),
        ({"kind": "pass"}, 0),
        ({"baselineState": "absent"}, 0),
    ],
)
def test_only_results_that_the_tool_stands_by_count(label, score, fields, counted):
    label((APP, 5, 89, "vuln"))
    assert score((APP, 5, 89, fields))["total"]["tp"] == counted


def test_a_file_that_the_tool_gave_up_on_leaves_its_case_unfinished(label, score, evaluate):
    label((APP, 5, 89, "vuln"), ("mill/app.py", 5, 89, "vuln"))
    place = {"physicalLocation": {"artifactLocation": {"uri": APP}}}
    note = {"level": "error", "message": {"text": "syntax error"}, "locations": [place]}
    run = score(invocations=[{"executionSuccessful": True, "toolConfigurationNotifications": [note]}])
    assert run["unfinished"] == [{"case": "shop", "reason": f"{APP}: syntax error"}]
    assert run["total"]["fn"] == 2
    assert f"shop  {APP}: syntax error" in evaluate("run", "labels.jsonl", "--sarif", "tool.sarif").out


def test_a_tool_that_failed_leaves_every_case_unfinished(label, score):
    label((APP, 5, 89, "vuln"), ("mill/app.py", 5, 89, "vuln"))
    assert len(score(invocations=[{"executionSuccessful": False}])["unfinished"]) == 2


def test_a_control_that_went_unread_does_not_count_as_quiet(label, score):
    label((APP, 5, 89, "vuln"), (APP, 50, 89, "safe"))
    assert score((APP, 5, 89))["score"]["value"] == 1
    assert score((APP, 5, 89), invocations=[{"executionSuccessful": False}])["score"]["value"] == 0


def test_output_about_other_code_is_refused_and_not_scored_as_zero(evaluate, label, report):
    label((APP, 5, 89, "vuln"))
    report(("other/main.py", 5, 89))
    assert "names no file of" in evaluate("run", "labels.jsonl", "--sarif", "tool.sarif").complaint


@pytest.mark.parametrize("text", ["", "{}", '{"version": "1.0.0", "runs": []}', "[" * 100_000], ids=len)
def test_a_file_that_is_not_sarif_is_refused(evaluate, label, write, text):
    label((APP, 5, 89, "vuln"))
    write({"tool.sarif": text})
    assert "Give a SARIF 2.1.0 file" in evaluate("run", "labels.jsonl", "--sarif", "tool.sarif").complaint


def test_scan_options_are_refused_where_nothing_is_scanned(evaluate):
    assert "runs no audit" in evaluate("run", "own", "--sarif", "tool.sarif", "--library").complaint


def test_a_tools_words_cannot_act_on_the_terminal(evaluate, label, report):
    label((APP, 5, 89, "vuln"))
    report((APP, 50, 89, {"ruleId": "a\x1b[2J\nTP forged"}))
    out = evaluate("run", "labels.jsonl", "--sarif", "tool.sarif", "--log").out
    assert "a\\x1b[2J\\nTP forged" in out
