"""What a scan says of contracts with no toolchain at all."""

import re
from pathlib import Path

import pytest

import probata
from probata.evaluation.references import CORPUS
from probata.solidity.versions import admits

SHAPES = (Path(__file__).parent / "fixtures" / "Shapes.sol").read_text()
FLAWED = (CORPUS / "reentrancy/flawed/Commons.sol").read_text()
PATCHED = (CORPUS / "reentrancy/patched/Commons.sol").read_text()
BASE = """\
pragma solidity ^0.8.0;
contract Held {
    address holder = msg.sender;
    modifier held() { %s _; }
}
"""
CHECKED = BASE % "require(msg.sender == holder);"
CHILD = """\
pragma solidity ^0.8.0;
import {Held as Kept} from "%s";
contract Till is Kept {
    function close() external held { selfdestruct(payable(msg.sender)); }
}
"""


def test_each_shape_is_found_or_overruled_as_it_says(folder):
    report = folder.audit({"Shapes.sol": SHAPES})
    stated = {
        (number, *mark)
        for number, line in enumerate(SHAPES.split("\n"), 1)
        for mark in re.findall(r"(found|overruled): ([a-z-]+)", line)
    }
    seen = {(one.line, "found", one.rule) for one in report.findings}
    assert seen | {(one.line, "overruled", one.rule) for one in report.refuted} == stated


def test_an_unproved_claim_warns_and_does_not_block(folder):
    report = folder.audit({"Commons.sol": FLAWED})
    assert [(one.severity, one.status, one.proof) for one in report.findings] == [
        ("high", "UNVERIFIABLE", None)
    ]
    assert (report.verdict, report.complete, report.coverage.not_analysed) == ("warn", True, {})


def test_a_clean_contract_cites_its_defence_and_says_what_was_checked(folder):
    report = folder.audit({"Commons.sol": PATCHED})
    assert [one.refutation.code.strip() for one in report.refuted] == ["shares[msg.sender] = 0;"]
    assert (report.findings, "reentrancy, access control" in report.coverage.sources[0]) == ((), True)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("../base/Held.sol", {"base/Held.sol": CHECKED}),
        ("@kit/core/Held.sol", {"node_modules/@kit/core/Held.sol": CHECKED}),
        ("kit/Held.sol", {"foundry.toml": "", "lib/kit/src/Held.sol": CHECKED}),
        ("k/Held.sol", {"remappings.txt": "k/=deps/one/\n", "deps/one/Held.sol": CHECKED}),
        ("k/Held.sol", {"foundry.toml": '[profile.default]\nremappings = ["k/=x"]', "x/Held.sol": CHECKED}),
    ],
)
def test_a_modifier_is_read_wherever_the_layout_keeps_it(name, files, folder):
    report = folder.audit({"src/Till.sol": CHILD % name, **files})
    assert (report.findings, [one.rule for one in report.refuted]) == ((), ["open-selfdestruct"])
    report = folder.audit({path: BASE % "" for path in files if path.endswith(".sol")})
    assert [(one.path, one.rule) for one in report.findings] == [("src/Till.sol", "open-selfdestruct")]


def test_foundrys_libraries_are_listed_and_not_audited(folder):
    report = folder.audit({"foundry.toml": "", "src/A.sol": PATCHED, "lib/kit/B.sol": FLAWED})
    assert (report.findings, [(one.path, one.kind) for one in report.skipped]) == ((), [("lib", "vendored")])


def test_an_import_never_leaves_the_audited_folder(folder):
    (folder.root.parent / "Held.sol").write_text(BASE % "")
    (folder.root / "Link.sol").symlink_to(folder.root.parent / "Held.sol")
    for name in ("../Held.sol", "./Link.sol", str(folder.root.parent / "Held.sol")):
        report = folder.audit({"Till.sol": CHILD % name})
        assert any("was not found inside" in skip.reason for skip in report.skipped)
        assert (report.findings, report.complete) == ((), True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FLAWED + "contract {", "syntax error at line"),
        (
            "contract A { function f() public { x = " + "(" * 5000 + "1" + ")" * 5000 + "; } }",
            "nested too deeply",
        ),
    ],
    ids=["syntax", "nesting"],
)
def test_a_broken_file_is_named_and_costs_no_other(text, reason, folder):
    report = folder.audit({"A.sol": text, "B.sol": FLAWED})
    assert [(skip.path, reason in skip.reason) for skip in report.skipped] == [("A.sol", True)]
    assert "B.sol" in {finding.path for finding in report.findings}


def test_a_change_is_blamed_only_for_what_it_brings_in(folder):
    folder.commit({"Old.sol": FLAWED, "Held.sol": CHECKED, "Till.sol": CHILD % "./Held.sol"})
    folder.commit({"Old.sol": f"\n\n{FLAWED}", "Held.sol": BASE % ""})
    report = probata.audit_change("HEAD~1..HEAD", repository=folder.root)
    assert [(one.path, one.in_scope) for one in report.findings] == [("Till.sol", True), ("Old.sol", False)]


@pytest.mark.parametrize(
    ("pragma", "admitted"),
    [
        ("^0.4.19", ["0.4.26"]),
        ("0.5.17", ["0.5.17"]),
        (">=0.4.22 <0.6.0", ["0.4.26", "0.5.17"]),
        (">= 0.5", ["0.5.17", "0.8.28"]),
        ("~0.8.0 || 0.4", ["0.4.26", "0.8.28"]),
        ("0.4.0 - 0.5.17", ["0.4.26", "0.5.17"]),
    ],
)
def test_a_pragma_admits_what_the_compiler_would(pragma, admitted):
    versions = ("0.4.26", "0.5.17", "0.8.28")
    assert [one for one in versions if admits([pragma], tuple(map(int, one.split("."))))] == admitted
