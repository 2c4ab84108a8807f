"""Harms that take a user's own mistake, and a zero signer that stands beside a replay."""

import re
from pathlib import Path

import pytest

from probata.solidity.prove.judge import judge_test
from probata.translation.glossary import glossary

MISHAPS = (Path(__file__).parent / "fixtures" / "Mishaps.sol").read_text()
OFFICE = """
    pragma solidity ^0.8.0;
    contract Office {
        address holder = msg.sender;
        uint256 work;
        modifier held() { require(msg.sender == holder); _; }
        function labour() external held { work++; }
        function hand(address next) external held { holder = next; }
        function offer(address next) external held { if (next != address(0)) holder = next; }
        function renounce() external held { holder = address(0); }
    }
"""
LOSS = """
    pragma solidity ^0.8.13;
    import "./Probata.sol";
    contract Loss is Proof {
        function setUp() public { deploy("Office", "", 0); }
        function call(string memory name, address next) internal {
            by(OWNER);
            send(target, 0, abi.encodeWithSignature(name, next));
        }
        function test_loss() public {
            expectRoleLost(abi.encodeWithSignature("labour()"));
            %s
            assertHarm();
        }
    }
"""

pytestmark = pytest.mark.usefixtures("tools")


def test_each_shape_is_proved_or_not_as_it_says(folder):
    report = folder.audit({"Mishaps.sol": MISHAPS}, prove=True)
    stated = {
        (number, *mark)
        for number, line in enumerate(MISHAPS.split("\n"), 1)
        for mark in re.findall(r"(proved|not_shown): ([a-z-]+)", line)
    }
    assert {(one.line, one.proof.outcome, one.rule) for one in report.findings} == stated
    calls = {one.function: one.proof.input for one in report.findings}
    assert calls["Term.take"] == "put{value: 1 ether}(); wait(400 days)"


def test_a_proved_mishap_does_not_block_or_hide_a_theft_by_the_same_function(folder):
    source = """
        pragma solidity ^0.8.0;
        contract Till {
            mapping(address => uint256) held;
            function put() external payable { held[msg.sender] += msg.value; }
            function take(uint256 amount) external {
                held[msg.sender] -= %s;
                payable(msg.sender).transfer(amount);
            }
        }
    """
    report = folder.audit({"Till.sol": source % "amount"}, prove=True)
    assert ([one.status for one in report.findings], report.exit_code) == (["CONFIRMED"], 0)
    report = folder.audit({"Till.sol": source % "amount > 1 ether ? amount : 0"}, prove=True)
    assert [(one.rule, one.status) for one in report.findings] == [
        ("contract-access-control", "CONFIRMED"),
        ("fixed-gas-payout", "CONFIRMED"),
    ]


@pytest.mark.parametrize(
    ("calls", "verdict"),
    [
        ('call("hand(address)", address(0));', "confirmed"),
        ('call("hand(address)", STRANGER);', "refuted"),
        ('call("renounce()", address(0));', "refuted"),
        ('call("offer(address)", address(0)); call("renounce()", address(0));', "refuted"),
    ],
    ids=["slip", "heir", "renounced", "renounced-after-a-refusal"],
)
def test_a_role_is_lost_only_by_the_call_that_names_no_one(calls, verdict, folder):
    folder.write({"Office.sol": OFFICE})
    assert judge_test(LOSS % calls, folder.root, "Office.sol", "Office").verdict == verdict


def test_a_holders_own_mistake_proves_no_other_rule(folder):
    folder.write({"Office.sol": OFFICE})
    judgement = judge_test(LOSS % 'call("hand(address)", address(0));', folder.root, "Office.sol", "Office")
    proofs = [judgement.as_proof(rule) for rule in ("missing-zero-check", "contract-access-control")]
    assert [one.outcome for one in proofs] == ["proved", "inconclusive"]
    assert all(one.reason.id in glossary("zh").phrases for one in proofs)
