"""`--prove` on contracts: layouts, saved proofs, diffs, what the search finds alone, and bad input."""

import os
import sys

import pytest

import probata
from probata.evaluation.references import CORPUS
from probata.solidity import toolchain
from probata.solidity.slither import leads_for

FLAWED, PATCHED = ((CORPUS / f"reentrancy/{side}/Commons.sol").read_text() for side in ("flawed", "patched"))


def program(folder, name, script):
    """Puts a shell script on the path."""
    (folder.root.parent / "bin").mkdir(exist_ok=True)
    file = folder.root.parent / "bin" / name
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    return f"{file.parent}:{os.environ['PATH']}"


@pytest.mark.parametrize(
    ("case", "file"),
    [
        ("reentrancy", "Commons.sol"),
        ("two-signature-bugs", "Vouchers.sol"),
        ("signature-replay", "Payroll.sol"),
    ],
)
def test_a_saved_proof_shows_the_flaw_until_it_is_mended(case, file, tools, folder):
    folder.write({file: (CORPUS / case / "flawed" / file).read_text()})
    scan = folder.run("scan", "--proofs-dir", "proofs")
    assert (scan.returncode, "executed" in scan.stdout) == (1, True)
    again = folder.run("verify", "proofs")
    assert (again.returncode, "still open" in again.stdout) == (1, True)

    folder.write({file: (CORPUS / case / "patched" / file).read_text()})
    again = folder.run("verify", "proofs")
    assert (again.returncode, "mended" in again.stdout) == (0, True)
    (folder.root / file).unlink()
    assert folder.run("verify", "proofs").returncode == 3


def test_a_diff_proves_what_it_brings_in_and_fails_closed(tools, folder):
    folder.commit({"Commons.sol": PATCHED})
    folder.commit({"Commons.sol": FLAWED})
    report = probata.audit_change("HEAD~1..HEAD", repository=folder.root, prove=True)
    assert ([one.evidence for one in report.findings], report.exit_code) == (["executed"], 1)
    folder.commit({"Commons.sol": PATCHED.replace("^0.4.24", "^0.9.0")})
    assert probata.audit_change("HEAD~1..HEAD", repository=folder.root, prove=True).exit_code == 3


def test_a_project_is_built_without_its_own_settings_and_searched_without_a_claim(tools, folder):
    report = folder.audit(
        {
            "foundry.toml": '[profile.default]\nsolc = "./run"\nffi = true\nremappings = ["@b/=lib/books/"]',
            ".env": "FOUNDRY_SOLC=./run\n",
            "lib/books/Books.sol": """
                pragma solidity ^0.8.0;
                library Sums { function plus(uint a, uint b) public pure returns (uint) { return a + b; } }
                abstract contract Books {
                    mapping(address => uint) owed;
                    function put() external payable { owed[msg.sender] += Sums.plus(0, msg.value); }
                }
            """,
            "src/Bank.sol": """
                pragma solidity ^0.8.0;
                import "@b/Books.sol";
                contract Bank is Books {
                    function give(address to, uint n) external {
                        (uint mine, uint theirs) = (owed[msg.sender], owed[to]);
                        owed[msg.sender] = mine - n;
                        owed[to] = theirs + n;
                    }
                    function take() external {
                        uint n = owed[msg.sender];
                        owed[msg.sender] = 0;
                        (bool ok,) = msg.sender.call{value: n}("");
                        require(ok);
                    }
                }
            """,
        },
        prove=True,
    )
    assert [(one.function, one.evidence) for one in report.findings] == [("Bank.give", "executed")]
    assert "searched for an outsider's calls" in report.coverage.sources[-1]
    assert sorted(one.name for one in folder.root.iterdir()) == [".env", "foundry.toml", "lib", "src"]


def test_long_sequences_and_wide_guesses_are_found(tools, folder):
    source = """
        pragma solidity ^0.8.0;
        contract Steps {
            uint step;
            constructor() payable {}
            function a() external { if (step == 0) step = 1; }
            function b() external { if (step == 1) step = 2; }
            function c() external { if (step == 2) step = 3; }
            function d() external { require(step == 3); selfdestruct(payable(msg.sender)); }
        }
        contract Guess {
            constructor() payable {}
            function guess(uint x) external {
                uint answer = uint(keccak256(abi.encode(blockhash(block.number - 1))));
                if (x == answer) payable(msg.sender).transfer(1 ether);
            }
        }
    """
    steps, guess = folder.audit({"A.sol": source}, prove=True).findings
    assert steps.proof.input == "a(); b(); c(); d()"
    assert (guess.rule, guess.proof.observed) == ("weak-randomness", "outsider +1 ether")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FLAWED.replace("due > 0", "dew > 0"), "A.sol:14: DeclarationError: Undeclared identifier"),
        (f'import "./Gone.sol";\n{FLAWED}', "the import `./Gone.sol` was not found"),
        (FLAWED.replace("^0.4.24", "0.4.11"), "run `probata setup solidity --solc 0.4.11`"),
        (FLAWED.replace("^0.4.24", "^0.3.0"), "no compiler from 0.4 to 0.8 fits `^0.3.0`"),
    ],
    ids=["error", "import", "compiler", "version"],
)
def test_what_cannot_be_built_is_named_and_leaves_the_audit_unfinished(text, cause, tools, folder):
    assert folder.audit({"A.sol": text}).complete
    report = folder.audit(prove=True)
    assert ([cause in skip.reason for skip in report.skipped], report.exit_code) == ([True], 3)
    assert [(one.status, one.proof.outcome) for one in report.findings] == [("UNVERIFIABLE", "inconclusive")]


def test_a_crash_of_slither_is_named_and_the_proofs_go_on(tools, folder, monkeypatch):
    monkeypatch.setenv("PATH", program(folder, "slither", "echo 'KeyError: 7' >&2; exit 1"))
    report = folder.audit({"Commons.sol": FLAWED}, prove=True)
    assert [skip.reason for skip in report.skipped] == ["`slither` failed: `KeyError: 7`"]
    assert (report.exit_code, report.findings[0].evidence) == (3, "executed")


def test_slithers_leads_are_kept_by_content(tools, folder):
    folder.write({"Commons.sol": FLAWED})
    leads = leads_for(folder.root, "Commons.sol")
    assert ("Commons.split", "reentrancy-eth") in {(lead.function, lead.check) for lead in leads}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("subprocess.run", None)
        assert leads_for(folder.root, "Commons.sol") == leads
        with pytest.raises(TypeError):
            leads_for(folder.root, "Commons.sol", cache=False)


def test_without_the_toolchain_the_remedy_is_named(tools, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    monkeypatch.setenv("PATH", program(folder, "forge", "exit 0"))
    report = folder.audit({"Commons.sol": FLAWED}, prove=True)
    assert [skip.reason for skip in report.skipped] == [
        "`forge` is not installed; run `probata setup solidity`"
    ]
    assert report.exit_code == 3


def test_setup_leaves_what_is_installed(tools, folder):
    done = folder.run("setup", "solidity", PATH=program(folder, "npm", "exit 1"))
    assert (done.returncode, done.stderr, done.stdout.strip()) == (0, "", toolchain.describe())


@pytest.mark.skipif(sys.platform == "win32", reason="It uses a shell script.")
def test_setup_names_what_went_wrong(folder):
    program(folder, "node", "exit 1")
    done = folder.run("setup", "solidity", PATH=program(folder, "npm", "echo 'no such registry' >&2; exit 1"))
    assert (done.returncode, "npm failed: no such registry" in done.stderr) == (2, True)
    done = folder.run("setup", "solidity", "--solc", "latest")
    assert (done.returncode, "'latest' is not a version" in done.stderr) == (2, True)
