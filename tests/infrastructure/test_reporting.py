import subprocess
import sys
from pathlib import Path

import pytest

import probata
from probata.catalog import load_catalog

ROOT = Path(__file__).parents[2]
POD = "apiVersion: v1\nkind: Pod\nspec:\n  hostPID: true\n"
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("case", "path", "line", "cwe"),
    [
        ("038", ".github/workflows/triage.yml", 18, 94),
        ("040", "worker/Dockerfile", 10, 250),
        ("041", "deploy.yaml", 32, 250),
        ("043", "main.tf", 27, 284),
    ],
)
def test_each_case_gives_its_flaw_and_nothing_else(case, path, line, cwe):
    report = probata.audit(ROOT / "src/probata/evaluation/data/own" / case)
    assert [(f.path, f.line, f.cwe, f.status) for f in report.findings] == [(path, line, cwe, "CONFIRMED")]


def test_this_projects_workflows_pass(audited):
    files = {str(path.relative_to(ROOT)): path.read_bytes() for path in ROOT.glob(".github/workflows/*")}
    report = audited(files)
    assert (report.verdict, report.coverage.files) == ("pass", len(files))


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("a.yaml", f"{POD}  x: [\n", "invalid YAML at line 6"),
        ("a.yaml", POD + BOMB, "too many values"),
        ("compose.yaml", "[" * 100_000, "nest"),
        (".github/workflows/a.yml", "on: push\n jobs: ${{ a }}\n", "invalid YAML at line 2"),
        ("Dockerfile", "FROM x:1\nRUN a\n  && b\n", "line 3: expected an instruction"),
        ("a.tf", 'resource "a" "b" {\n  c = = 1\n}\n', "invalid HCL at line 2"),
        ("a.tf", f'module "a" {{\n  b = {"[" * 5000}{"]" * 5000}\n}}\n', "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_file_is_listed_and_the_rest_goes_on(audited, path, text, cause):
    report = audited({path: text, "pod.yaml": POD})
    assert [(skip.path, skip.kind) for skip in report.skipped] == [(path, "syntax_error")]
    assert cause in report.skipped[0].reason
    assert [finding.path for finding in report.findings] == ["pod.yaml"]


def test_files_of_other_kinds_are_not_listed(audited):
    report = audited(
        {
            "mkdocs.yml": "a: !!python/name:b.c\nd: [\n",
            "playbook.yml": "- name: {{ a }} b\n",
            "dockerfile.md": "How to write one.\n",
            "compose.yaml": "services:\n  a:\n    ports: !reset []\n",
            "pod.yaml": "apiVersion: v1\nkind: Pod\nspec: [1, {containers: 2}]\n",
        }
    )
    assert (report.skipped, report.findings) == ((), ())


def test_a_template_that_cannot_be_read_is_listed_but_is_no_syntax_error(audited):
    report = audited({"a.yaml": f"{{{{ open }}}}\n  a: 1\nb: ]\n---\n{POD}"})
    assert [skip.kind for skip in report.skipped] == ["excluded"]
    assert [finding.line for finding in report.findings] == [8]


def test_fingerprints_survive_reordering_and_reformatting(audited):
    before = "services:\n  a:\n    privileged: true\n  b:\n    privileged: true\n"
    after = "services: {b: {privileged: yes, image: x}, a: {privileged: True}}"
    first, second = (
        {f.function: f.fingerprint for f in audited({"compose.yaml": text}).findings}
        for text in (before, after)
    )
    assert first == second
    assert len(set(first.values())) == 2


def test_the_rules_examples_are_all_found_in_one_tree(audited):
    rules = [rule for rule in load_catalog().rules.values() if rule.category == "iac_misconfig"]
    report = audited(
        {f"{rule.id}/{each.file}": each.bad for rule in rules for each in rule.examples.values()}
    )
    assert {finding.rule for finding in report.findings} >= {rule.id for rule in rules}


def test_a_test_folder_is_low(audited):
    (finding,) = audited({"tests/e2e/pod.yaml": POD}).findings
    assert (finding.test_code, finding.severity) == (True, "low")


def test_no_parser_is_imported_for_a_tree_without_infrastructure(tmp_path):
    (tmp_path / "settings.yaml").write_text("a: 1\n")
    script = "import sys, probata; probata.audit(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True).stdout
    assert "probata.checks.infrastructure.formats" in loaded
    assert "tree_sitter_hcl" not in loaded and "infrastructure.containers" not in loaded
