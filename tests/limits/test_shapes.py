"""Hostile files, under a cap on memory. They have a tenth of their size, unless `SHARE=1`."""

import os
import runpy
from pathlib import Path

import pytest

shapes = runpy.run_path(str(Path(__file__).with_name("shapes.py")))
SHARE = float(os.environ.get("SHARE", 0.1))
FOLLOWED = {"sum", "sum of input", "conditions", "branches", "branches in a row", "cycle"}
REFUSED = {
    "odd.html: brackets": "nested too deeply",
    "odd.ejs: brackets": "nested too deeply",
    "odd.pug: brackets": "nested too deeply",
    "odd.hbs: blocks": "nested too deeply",
    "main.tf: brackets": "nested too deeply",
    "pyproject.toml: keys": "nested too deeply",
    "Cargo.lock: keys": "nested too deeply",
    "pom.xml: brackets": "nested too deeply",
    "package-lock.json: brackets": "nested too deeply",
    "compose.yaml: aliases": "too many values",
    "Dockerfile: chain": "more than 500 stages",
    ".github/workflows/odd.yml: cycle": "more than 200 definitions",
}


def audited_together(project, cases, *options):
    """The cases with a finding, and the reasons for each that is listed as skipped."""
    names = list(cases)
    for number, files in enumerate(cases.values()):
        project.write(
            {f"{number}/{path}": text.replace("Odd", f"Odd{number}") for path, text in files.items()}
        )
    report = project.report("scan", *options)
    assert report["complete"]
    skipped = {names[int(one["path"].partition("/")[0])]: one["reason"] for one in report["skipped"]}
    return {names[int(one["path"].partition("/")[0])] for one in report["findings"]}, skipped


@pytest.mark.parametrize("language", shapes["LANGUAGES"])
def test_long_code_is_followed_and_deep_code_is_named(project, language):
    cases = shapes["code_shapes"](shapes["LANGUAGES"][language], SHARE)
    found, skipped = audited_together(project, cases, "--only=injection")
    assert found >= FOLLOWED
    assert FOLLOWED.isdisjoint(skipped)
    assert found | skipped.keys() == cases.keys()


def test_no_document_stops_the_audit(project, tmp_path):
    (tmp_path / "osv").mkdir()
    (tmp_path / "osv/A-1.json").write_text(shapes["ADVISORY"])
    found, skipped = audited_together(project, shapes["document_shapes"](SHARE), "--osv", tmp_path / "osv")
    assert found >= {"main.tf: blanks", "odd.html: sum", "odd.ejs: branches", "poetry.lock: cycle"}
    for name in REFUSED:
        assert REFUSED[name] in skipped[name]


def test_a_workflow_with_too_many_steps_is_named(audited):
    report = audited(
        {".github/workflows/a.yml": "on: push\njobs:\n  a:\n    steps:\n" + "      - run: a\n" * 1001}
    )
    assert [skip.reason for skip in report.skipped] == ["it has more than 1,000 jobs, or steps in one job"]


def test_a_pattern_with_many_stars_still_matches(audited, project):
    report = audited(
        {f"{'a' * 100}b.py": project.flaw, f"{'a' * 100}.py": project.flaw}, exclude=["*a" * 40 + "b.py"]
    )
    assert [finding.path for finding in report.findings] == [f"{'a' * 100}.py"]
