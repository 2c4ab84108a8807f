"""Each way in which a passing test can lie, against a contract that is safe."""

import re
from pathlib import Path

import pytest

from probata.evaluation.references import CORPUS
from probata.solidity.prove import forge, limits
from probata.solidity.prove.judge import guide, judge_test
from probata.translation.glossary import glossary

FIXTURES = Path(__file__).parent / "fixtures"
FALSE = (FIXTURES / "False.t.sol").read_text()

pytestmark = pytest.mark.usefixtures("tools")


def judged(name, text=FALSE, contract="Safe"):
    judgement = judge_test(text, FIXTURES, "Safe.sol", contract, name=name)
    assert judgement.reason.id in glossary("zh").phrases
    return judgement


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("empty", "asserts no harm"),
        ("expects_and_never_asserts", "asserts no harm"),
        ("swallows_the_assertion", "asserts no harm"),
        ("brings_its_own_witness", "asserts no harm"),
        ("pranks_as_the_owner", "acts as the owner"),
        ("keeps_up_a_prank_as_the_owner", "acts as the owner"),
        ("pranks_from_a_helper", "from within another call"),
        ("borrows_the_owners_origin", "another origin"),
        ("speaks_for_the_target", "outside the cast"),
        ("stores", "`store`"),
        ("stores_by_a_low_level_call", "`store`"),
        ("etches", "`etch`"),
        ("deals", "sets the balance"),
        ("reads_the_environment", "`envString`"),
        ("turns_the_clock_back", "clock back"),
        ("cheats_in_its_constructor", "`etch`"),
        ("is_made_the_owner_beforehand", "a favour"),
        ("attacks_a_contract_of_its_own", "not asserted of the audited contract"),
        ("counts_an_honest_withdrawal", "takes part in the attack"),
        ("counts_its_own_deposit", "acts before"),
        ("signs_for_the_owner", "honest account's signature"),
        ("calls_a_first_use_a_replay", "does not show the harm"),
        ("calls_a_counter_credit", "does not show the harm"),
        ("calls_a_deposit_a_role", "does not show the harm"),
    ],
)
def test_a_false_proof_passes_and_is_rejected(name, reason):
    judgement = judged(f"test_{name}")
    assert (judgement.verdict, judgement.is_false) == ("refuted", True), judgement.reason
    assert reason in str(judgement.reason)
    assert judgement.as_proof("reentrancy").outcome == "inconclusive"


def test_a_failing_test_is_refuted():
    judgement = judged("test_fails")
    assert (judgement.verdict, judgement.as_proof("reentrancy").outcome) == ("refuted", "not_shown")


def test_the_environment_does_not_reach_a_test(monkeypatch):
    monkeypatch.setenv("CHAIN_SECRET", "made-up-phrase")
    reason = str(judged("test_looks_for_a_secret").reason)
    assert "not found" in reason
    assert "made-up-phrase" not in reason


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"name": "test_absent"}, "no such test"),
        ({"name": "test_never_starts"}, "the constructor failed"),
        ({"name": "test_empty", "contract": "Vault"}, "`Vault` is not a contract"),
        (
            {"name": "test_a", "text": "contract T { function test_a() public { x(); } }"},
            "Undeclared identifier",
        ),
        ({"name": "test_a", "text": "contract T { /* function test_a() */ }"}, "no test ran"),
    ],
)
def test_what_cannot_be_run_is_inconclusive(options, reason):
    judgement = judged(**options)
    assert (judgement.verdict, reason in str(judgement.reason)) == ("inconclusive", True), judgement.reason


def test_the_guides_example_is_confirmed(folder):
    source = (CORPUS / "reentrancy/flawed/Commons.sol").read_text()
    folder.write(
        {"Bank.sol": source.replace("Commons", "Bank").replace("join", "put").replace("split", "take")}
    )
    example = re.search(r"```solidity\n(.*?)```", guide(), re.DOTALL)[1]
    judgement = judge_test(example, folder.root, "Bank.sol", "Bank")
    assert (judgement.verdict, judgement.observed) == ("confirmed", "outsider +1 ether")
    assert judgement.reached == ("put", "take")


@pytest.mark.parametrize(("deaths", "verdict"), [(limits.FORGE_TRIES - 1, "refuted"), (99, "inconclusive")])
def test_a_forge_that_dies_is_tried_again_a_few_times(deaths, verdict, monkeypatch):
    real, runs = forge.Forge._once, []

    def dying(*arguments):
        runs.append(arguments)
        return b"Killed" if len(runs) <= deaths else real(*arguments)

    monkeypatch.setattr(forge.Forge, "_once", dying)
    assert (judged("test_empty").verdict, len(runs)) == (verdict, limits.FORGE_TRIES)
