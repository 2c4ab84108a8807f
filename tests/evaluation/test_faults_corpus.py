"""Each flaw in the corpus is high or medium, and no control is graver than its label allows."""

import json

import pytest

import probata
from probata.core.cwe import related
from probata.evaluation.shelf import open_corpus

ROOT = open_corpus("faults").root
LABELS = [json.loads(line) for line in (ROOT / "labels.jsonl").read_text().splitlines()]


def severities(report, label):
    return {
        one.severity
        for one in report.findings
        if one.path == label["file"] and related(one.cwe, label["cwe"])
        if one.line <= label["line_end"] and label["line_start"] <= one.end_line
    }


@pytest.mark.parametrize("case", sorted(path.name for path in ROOT.iterdir() if path.is_dir()))
def test_the_case_is_right(case):
    report = probata.audit(ROOT / case, skip=["cve_dependency"])
    labels = [one for one in LABELS if one["repo"] == case]
    assert labels
    for label in labels:
        grave = severities(report, label) - {"low", label.get("at_most")}
        assert bool(grave) == (label["label"] == "vuln"), label
