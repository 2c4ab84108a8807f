import json
import subprocess
import sys
from datetime import UTC, date, datetime

import pytest

import probata
from probata.catalog import load_catalog
from probata.evaluation.shelf import DATA, open_corpus

PIN = {"requirements.txt": "kiln==1.0\n"}
MEDIUM = "CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N"

EXAMPLES = [
    (rule.id, example)
    for rule in load_catalog().rules.values()
    for example in rule.examples.values()
    if rule.category == "cve_dependency"
]


@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_a_rule_reports_its_bad_example_and_not_its_good_one(rule, example, checked, record):
    records = [
        record("A-1", "example-parser", "introduced 0, fixed 1.4.2"),
        record("A-2", "example-parser", "introduced 0, fixed 1.4.2", ecosystem="npm"),
        record("MAL-1", "exampel-parser"),
    ]
    assert [finding.rule for finding in checked({example.file: example.bad}, *records).findings] == [rule]
    assert checked({example.file: example.good}, *records).findings == ()


def test_an_alias_is_looked_up_by_the_package_that_it_installs():
    [finding] = probata.audit(DATA / "own" / "050", osv=open_corpus("own").advisories).findings
    assert (finding.path, finding.line, finding.cwe) == ("yarn.lock", 4, 1395)
    assert "lodash from 4.17.4 to 4.17.12" in finding.fix


def test_records_that_share_an_alias_count_once(checked, record):
    [finding] = checked(
        PIN,
        record("GHSA-1", "kiln", aliases=["CVE-2024-1"], vector=None),
        record("PYSEC-1", "kiln", aliases=["CVE-2024-1"]),
        record("PYSEC-2", "kiln", vector=MEDIUM),
    ).findings
    assert len(finding.flows) == 2
    assert finding.references[:4] == ("GHSA-1", "PYSEC-1", "CVE-2024-1", "PYSEC-2")
    assert "GHSA-1 (CVE-2024-1) has a CVSS score of 9.8." in finding.why


def test_a_withdrawn_record_counts_for_nothing(checked, record):
    assert checked(PIN, record("A-1", "kiln", withdrawn="2024-03-01T00:00:00Z")).findings == ()


@pytest.mark.parametrize(
    ("spans", "remedy"),
    [
        (["introduced 0, fixed 1.9", "introduced 0, fixed 1.10"], "Upgrade kiln from 1.0 to 1.10. Renew"),
        (["introduced 0, fixed 1.1, introduced 2, fixed 2.1"], "to 1.1."),
        (["introduced 0, fixed 1.1, introduced 2, fixed 2.1", "introduced 0, fixed 2"], "to 2.1."),
        (["introduced 0, fixed 1.1", "introduced 1.1, fixed 1.2"], "to 1.2."),
        (["introduced 0, fixed 1.1", "introduced 0"], "to 1.1. No version after 1.0 is known to fix A-1."),
        (["introduced 0, last_affected 1.4"], "No version after 1.0 is known to fix A-0."),
    ],
)
def test_the_remedy_is_the_lowest_version_that_fixes_everything(spans, remedy, checked, record):
    [finding] = checked(PIN, *(record(f"A-{n}", "kiln", span) for n, span in enumerate(spans))).findings
    assert remedy in finding.fix


@pytest.mark.parametrize(
    ("vector", "label", "severity", "said"),
    [
        ("AV:N/AC:L/Au:N/C:P/I:P/A:P", "LOW", "high", "7.5"),
        (MEDIUM, "HIGH", "medium", "6.1"),
        ("CVSS:3.0/AV:L/AC:H/PR:H/UI:R/S:U/C:L/I:N/A:N", None, "low", "1.8"),
        ("CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N", None, "high", "9.3"),
        ("CVSS:3.1/nonsense", "CRITICAL", "high", "labelled critical"),
        (None, "MODERATE", "medium", "labelled moderate"),
        (None, None, "medium", "no rating"),
    ],
)
def test_severity_comes_from_cvss_and_then_from_the_label(vector, label, severity, said, checked, record):
    [finding] = checked(
        PIN, record("A-1", "kiln", vector=vector, database_specific={"severity": label})
    ).findings
    assert finding.severity == severity
    assert said in finding.why


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        (PIN, "block"),
        (PIN | {"app.py": "import os"}, "block"),
        ({"requirements-dev.txt": "kiln==1.0", "tests/test_app.py": "import kiln"}, "warn"),
        ({"requirements-dev.txt": "kiln==1.0", "app.py": "import kiln"}, "block"),
        (
            {"requirements-dev.txt": "kiln==1.0", "requirements.txt": "kiln==2", "app.py": "import kiln"},
            "warn",
        ),
        ({"constraints.txt": "kiln==1.0"}, "warn"),
        ({"tests/fixtures/requirements.txt": "kiln==1.0"}, "pass"),
    ],
)
def test_only_what_the_product_runs_blocks(files, verdict, checked, record):
    report = checked(files, record("A-1", "kiln", "introduced 0, fixed 2"))
    assert (len(report.findings), report.verdict) == (1, verdict)


def test_a_malicious_package_blocks_wherever_it_is_listed(checked, record):
    report = checked({"tests/requirements-dev.txt": "kiln==1.0"}, record("MAL-2024-1", "kiln", vector=None))
    assert (report.findings[0].rule, report.verdict) == ("malicious-dependency", "block")


def pom(*elements):
    return "\n".join(("<project>", *elements, "</project>"))


def dependencies(version=None):
    version = f"<version>{version}</version>" if version else ""
    name = "<groupId>org.mill</groupId><artifactId>mill-kiln</artifactId>"
    return f"<dependencies><dependency>{name}{version}</dependency></dependencies>"


COMPOSER = {
    "packages": [{"name": "a/kiln", "version": "1.0", "autoload": {"psr-4": {"Mill\\Kiln\\": "src"}}}]
}
CARGO = '[[package]]\nname = "kiln-core"\nversion = "1.0.0"\nsource = "registry+x"'


@pytest.mark.parametrize(
    ("ecosystem", "name", "manifest", "path", "importing", "other"),
    [
        ("PyPI", "PyYAML", {"requirements.txt": "pyyaml==1"}, "a.py", "from yaml import x", "import yamlx"),
        ("PyPI", "pillow", {"requirements/a.txt": "Pillow==1"}, "a.py", "import PIL.Image", "# import PIL"),
        (
            "npm",
            "kiln",
            {"package.json": '{"dependencies": {"oven": "npm:kiln@1.0.0"}}'},
            "a.ts",
            "const a = require('oven/fast')",
            "// import 'oven'\nimport a from 'oven-door'",
        ),
        (
            "Go",
            "a.org/k",
            {"go.mod": "require a.org/k v1.0.0"},
            "a.go",
            'import (\n\tx "a.org/k/b"\n)',
            '"a.org/kb"',
        ),
        (
            "crates.io",
            "kiln-core",
            {"Cargo.lock": CARGO},
            "a.rs",
            "kiln_core::fire();",
            "use a::kiln_core::b;",
        ),
        (
            "Packagist",
            "a/kiln",
            {"composer.lock": json.dumps(COMPOSER)},
            "a.php",
            "use Mill\\Kiln\\A;",
            "use Mill\\A;",
        ),
        (
            "Maven",
            "org.mill:mill-kiln",
            {"pom.xml": pom(dependencies("1"))},
            "A.java",
            "import org.mill.kiln.A;",
            "",
        ),
    ],
)
def test_a_finding_says_whether_the_code_imports_the_package(
    ecosystem, name, manifest, path, importing, other, checked, record
):
    def why(code):
        return checked(manifest | code, record("A-1", name, ecosystem=ecosystem)).findings[0].why

    assert "is not known" in why({})
    assert f"is imported in {path}." in why({path: importing})
    assert ("is not known" if ecosystem == "Maven" else "No import") in why({path: other})


def test_a_manifest_and_its_lock_give_one_finding_and_another_project_its_own(
    checked, record, tmp_path, archive
):
    manifest = '{"dependencies": {"kiln": "1.0.0"}}'
    lock = 'kiln@1.0.0:\n  version "1.0.0"\nkiln@^2:\n  version "2.0.0"\n'
    files = dict.fromkeys(("a/package.json", "a/member/package.json", "b/package.json"), manifest)
    advisory = record(
        "A-1", "kiln", "introduced 0, fixed 1.1.0, introduced 2.0.0, fixed 2.1.0", ecosystem="npm"
    )
    findings = checked(files | {"a/yarn.lock": lock}, advisory).findings
    assert [finding.path for finding in findings] == ["a/yarn.lock", "b/package.json"]
    assert "from 1.0.0 to 1.1.0. Upgrade kiln from 2.0.0 to 2.1.0." in findings[0].fix
    [alone] = probata.audit(tmp_path / "a/package.json", osv=archive([advisory])).findings
    assert alone.path == "package.json"


def test_a_version_from_a_maven_parent_stands_in_the_parent(checked, record, tmp_path, archive):
    advisory = record("A-1", "org.mill:mill-kiln", ecosystem="Maven")
    parent = pom(
        "<artifactId>all</artifactId>",
        "<properties><kiln>1.0</kiln></properties>",
        f"<dependencyManagement>{dependencies('${kiln}')}</dependencyManagement>",
    )
    module = pom("<parent><artifactId>all</artifactId></parent>", dependencies())
    [managed] = checked({"pom.xml": parent}, advisory).findings
    assert managed.status == "PARTIAL"
    [used] = checked({"a/pom.xml": module, "b/pom.xml": module}, advisory).findings
    assert (used.path, used.line, used.status) == ("pom.xml", 3, "CONFIRMED")


def test_a_maven_profile_has_to_be_chosen(checked, record):
    files = {"pom.xml": pom(f"<profiles><profile>{dependencies('1')}</profile></profiles>")}
    [finding] = checked(files, record("A-1", "org.mill:mill-kiln", ecosystem="Maven")).findings
    assert "profile" in finding.refutation.reason


def test_a_bump_keeps_the_fingerprint_and_drops_the_flows_that_it_fixes(checked, record):
    records = record("A-1", "kiln", "introduced 0, fixed 2"), record("A-2", "kiln", "introduced 0, fixed 3")
    [before] = checked(PIN, *records).findings
    [after] = checked({"requirements.txt": "\n\nKiln==2\n"}, *records).findings
    assert before.fingerprint == after.fingerprint
    assert set(after.flows) < set(before.flows)


def test_the_report_gives_the_date_and_age_of_the_advisories(checked, record):
    earliest = (datetime.now(UTC).date() - date(2024, 3, 1)).days
    [source] = checked(PIN, record("A-1", "other")).coverage.sources
    assert source in [f"OSV advisories for PyPI, dated 2024-03-01, {earliest + n} days old" for n in (0, 1)]


def test_with_no_snapshot_each_file_with_pins_is_listed(audited):
    report = audited(PIN | {"package.json": '{"dependencies": {"kiln": "^1.0.0"}}'})
    [skip] = report.skipped
    assert (skip.path, skip.kind, report.complete) == ("requirements.txt", "not_looked_up", True)
    assert "probata db update" in skip.reason


def test_records_of_another_ecosystem_are_no_look_up(checked, record):
    report = checked(PIN, record("A-1", "kiln", ecosystem="npm"))
    assert ([skip.kind for skip in report.skipped], report.findings) == (["not_looked_up"], ())


def test_a_version_that_has_no_order_is_listed(checked, record):
    files = {"composer.lock": '{"packages": [{"name": "a/kiln", "version": "dev-main"}]}'}
    [skip] = checked(files, record("A-1", "a/kiln", "introduced 0, fixed 2", ecosystem="Packagist")).skipped
    assert "dev-main cannot be compared" in skip.reason


def test_a_tree_without_manifests_loads_nothing_for_them(tmp_path):
    (tmp_path / "app.py").write_text("print(1)\n")
    script = "import probata, sys; print(probata.audit(sys.argv[1]).skipped, *sys.modules)"
    printed = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True
    ).stdout.split()
    assert printed[0] == "()"
    assert {"probata.advisories.lookup", "cvss", "univers", "httpx"}.isdisjoint(printed)
