import gzip
import hashlib
import json

import pytest
from msgspec.structs import replace

from probata.core import limits
from probata.core.report import Severity, ShownStep, Skip, SkipKind, Status
from probata.reports import render_sarif


def run_of(report, **changes):
    log = json.loads(render_sarif(replace(report, **changes)))
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    return run


def uri(location):
    return location["physicalLocation"]["artifactLocation"]["uri"]


def steps(result):
    return [step["location"] for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]


def test_a_finding_has_its_place_fingerprint_and_flow_and_a_refuted_one_is_left_out(report):
    run = run_of(report)
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "sql-injection"
    assert result["level"] == "error"
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 12
    assert result["partialFingerprints"] == {"probata/v1": "5f1c0de2"}
    assert list(map(uri, steps(result))) == ["shop/views.py", "shop/text.py", "shop/db.py"]


def test_a_matched_finding_has_no_empty_flow(report, finding):
    assert "codeFlows" not in run_of(report, findings=(replace(finding, trace=()),))["results"][0]


def test_every_rule_has_what_github_asks_for(report):
    rules = run_of(report)["tool"]["driver"]["rules"]
    assert rules
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1000
        assert 0 < len(rule["fullDescription"]["text"]) <= 1000
        assert rule["help"]["text"]
        assert any(tag.startswith("external/cwe/cwe-") for tag in rule["properties"]["tags"])
        assert isinstance(rule["properties"]["security-severity"], str)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a b/é#1:%.py", "my%20api/web/a%20b/%C3%A9%231%3A%25.py"),
        ("../db.py", "my%20api/db.py"),
        ("caf\\xe9.py", "my%20api/web/caf%E9.py"),
    ],
)
def test_a_uri_is_percent_encoded_and_starts_at_the_repositorys_root(report, finding, path, expected):
    run = run_of(report, findings=(replace(finding, path=path),), repository_prefix="my api/web")
    assert uri(run["results"][0]["locations"][0]) == expected


def test_audited_text_makes_no_link_or_placeholder(report, finding):
    trace = (ShownStep("a.py", 1, "[click](https://example.com) {0}"),)
    (result,) = run_of(report, findings=(replace(finding, trace=trace),))["results"]
    assert steps(result)[0]["message"]["text"] == "[click]\\(https://example.com) {{0}}"


def test_skips_are_notifications_and_an_unfinished_audit_is_not_a_success(report):
    skip = Skip("big.py", "the analysis crashed", SkipKind.CRASHED)
    (invocation,) = run_of(report, complete=False, skipped=(skip,))["invocations"]
    notification = invocation["toolExecutionNotifications"][0]
    assert invocation["executionSuccessful"] is False
    assert (notification["level"], uri(notification["locations"][0])) == ("error", "big.py")


def test_beyond_the_limit_on_results_the_worst_are_kept_and_the_rest_counted(report, finding, monkeypatch):
    monkeypatch.setattr(limits, "SARIF_RESULTS", 1)
    low = replace(finding, severity=Severity.LOW)
    run = run_of(report, findings=(low, finding, low))
    assert [result["level"] for result in run["results"]] == ["error"]
    assert "limits: 2." in run["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]


def test_a_report_shrinks_until_it_fits_the_limit_on_size(report, finding, monkeypatch):
    monkeypatch.setattr(limits, "SARIF_GZIP_BYTES", 100_000)
    findings = tuple(replace(finding, code=hashlib.shake_128(bytes(n)).hexdigest(5000)) for n in range(40))
    text = render_sarif(replace(report, findings=findings))
    assert len(gzip.compress(text.encode(), 6)) <= 100_000
    assert 0 < len(json.loads(text)["runs"][0]["results"]) < 40


def test_a_flow_beyond_the_limit_keeps_its_source_and_sink(report, monkeypatch):
    monkeypatch.setattr(limits, "SARIF_FLOW_STEPS", 2)
    assert list(map(uri, steps(run_of(report)["results"][0]))) == ["shop/views.py", "shop/db.py"]


def test_only_findings_that_count_are_results_and_an_idle_suppression_is_a_warning(full_report):
    run = run_of(full_report)
    assert [uri(result["locations"][0]) for result in run["results"]] == ["shop/db.py"]
    assert "No defence lies on the way." in run["results"][0]["message"]["text"]
    notifications = run["invocations"][0]["toolExecutionNotifications"]
    warnings = [each["message"]["text"] for each in notifications if each["level"] == "warning"]
    assert warnings == ["ignore[xss]: It gives no reason.", "Not checked: Ruby (1 file)."]


def test_each_result_has_a_rule_that_github_rates_at_the_findings_severity(report):
    (high,) = report.findings
    others = [
        replace(high, status=Status.UNVERIFIABLE),
        replace(high, severity=Severity.MEDIUM, status=Status.PARTIAL),
        replace(high, severity=Severity.LOW),
    ]
    run = run_of(report, findings=(high, *others))
    rules = run["tool"]["driver"]["rules"]
    assert len({rule["id"] for rule in rules}) == len(rules)
    assert [
        (result["ruleId"], rule["id"], result["level"], rule["properties"]["security-severity"])
        for result in run["results"]
        for rule in [rules[result["ruleIndex"]]]
    ] == [
        ("sql-injection", "sql-injection", "error", "8.0"),
        *[("sql-injection/medium", "sql-injection/medium", "warning", "5.5")] * 2,
        ("sql-injection/low", "sql-injection/low", "note", "2.0"),
    ]
    assert {result["properties"]["rule"] for result in run["results"]} == {"sql-injection"}
