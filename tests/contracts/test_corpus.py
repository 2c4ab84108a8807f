"""The contract corpus, through the judge and through the search."""

import json
import shutil

import pytest

import probata
from probata.evaluation.references import CORPUS

LABELS = [json.loads(line) for line in (CORPUS / "labels.jsonl").read_text().splitlines()]
CASES = sorted(folder.name for folder in CORPUS.iterdir() if folder.is_dir())


@pytest.mark.parametrize("case", CASES)
def test_each_bug_is_proved_and_nothing_is_said_of_its_twin(case, tools, folder):
    flawed, patched = (
        probata.audit(shutil.copytree(CORPUS / case / side, folder.root / side), prove=True)
        for side in ("flawed", "patched")
    )
    expected = {(one["line_start"], one["cwe"]) for one in LABELS if one["repo"] == f"{case}/flawed"}
    assert {(finding.line, finding.cwe) for finding in flawed.findings} == expected
    assert {(finding.status, finding.evidence) for finding in flawed.findings} == {("CONFIRMED", "executed")}
    assert (patched.findings, patched.verdict, patched.complete) == ((), "pass", True)


def test_the_self_check_has_every_bug_and_nothing_on_the_twins(tools, folder):
    done = folder.run("eval", "self-check")
    bugs = sum(label["label"] == "vuln" for label in LABELS)
    assert f"Bugs confirmed: {bugs} of {bugs}. Attacks refuted on twins: {bugs} of {bugs}." in done.stdout
    assert f"honest use: {len(CASES)} of {len(CASES)}." in done.stdout
    assert done.returncode == 0


def test_the_self_check_says_what_is_missing(folder):
    unknown = folder.run("eval", "self-check", "--case", "nothing")
    assert (unknown.returncode, "has no case 'nothing'" in unknown.stderr) == (2, True)
