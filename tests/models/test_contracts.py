"""The roles on Solidity, with the real compiler, Slither and Foundry."""

import re

import pytest

import probata
from probata.solidity import toolchain
from probata.solidity.prove.judge import guide

INSTALLED = toolchain.home()
RULE = "policy-contract-accounting"

# The engine's search calls each function with plain numbers, and so does not meet the one that is refunded.
BANK = """\
    pragma solidity ^0.8.13;

    contract Bank {
        mapping(address => uint256) held;

        function put() external payable {
            held[msg.sender] += msg.value;
        }

        function take(string calldata coupon) external {
            uint256 amount = held[msg.sender] + bonus(coupon);
            held[msg.sender] = 0;
            (bool sent, ) = msg.sender.call{value: amount}("");
            require(sent);
        }

        function bonus(string calldata coupon) internal pure returns (uint256) {
            return keccak256(bytes(coupon)) == keccak256("spring sale") ? 1 ether : 0;
        }
    }
    """
TEST = """\
pragma solidity ^0.8.13;
import "./Probata.sol";
interface Target { function put() external payable; function take(string calldata) external; }
contract BankProof is Proof {
    function setUp() public {
        deploy("Bank", abi.encode(), 0);
        by(ALICE);
        Target(target).put{value: 10 ether}();
    }
    function test_attack() public {
        expectEtherGain();
        by(OUTSIDER);
        Target(target).take("spring sale");
        assertHarm();
    }
}
"""


@pytest.fixture
def tools(lacking, sandbox):
    toolchain.home().parent.mkdir(parents=True, exist_ok=True)
    toolchain.home().symlink_to(INSTALLED)
    try:
        toolchain.forge(), toolchain.slither()
    except toolchain.ToolError as error:
        lacking(str(error))


@pytest.fixture
def bank(project, model):
    claim = {"rule": RULE, "path": "Bank.sol", "line": 18, "code": 'keccak256("spring sale")', "via": []}
    project.claim = project.price_claim | claim
    model.claims("Bank.take", project.claim)
    return project.write({"Bank.sol": BANK})


def writes(model, *tests):
    ruling = model.verifier

    def verifier(heard):
        is_done = len(heard.results) == len(tests) or "Books" not in heard.opening
        return (
            ruling(heard)
            if is_done
            else model.call("try_foundry_test", contract="Bank", source=tests[len(heard.results)])
        )

    model.verifier = verifier


def test_each_function_is_judged_by_the_policies_for_contracts(bank, model):
    bank.scan()
    assert {name.split()[1] for name in model.judged()} == {"Bank.put", "Bank.take", "Bank.bonus", "(outside"}
    assert set(re.findall(r"\((\w+)\): ", model.of("finder")[0].opening)) == {"contracts"}
    (heard,) = model.of("verifier")
    assert "Bank.sol:10 Bank.take" in heard.opening


def test_a_models_word_alone_confirms_nothing_of_a_contract(bank):
    report = bank.scan()
    finding = bank.finding(report, RULE)
    assert (finding.status, finding.opinion.status, report.verdict) == ("UNVERIFIABLE", "CONFIRMED", "warn")


def test_the_verifier_mends_its_test_until_the_judge_accepts_it(bank, model, tools):
    model.rules("REFUTED", ("Bank.sol", 12, "held[msg.sender] = 0;"))
    writes(
        model, TEST.replace("assertHarm();", "assertHarm()"), TEST.replace("by(OUTSIDER)", "by(OWNER)"), TEST
    )
    report = bank.scan(prove=True)

    heard = [one for one in model.of("verifier") if "Books" in one.opening][-1]
    assert guide().strip() in heard.opening
    assert [result.startswith("proved") for result in heard.results] == [False, False, True]
    assert "could not be built" in heard.results[0]
    finding = bank.finding(report, RULE)
    assert (finding.status, finding.evidence, finding.opinion.set_aside) == (
        "CONFIRMED",
        "executed",
        "proved",
    )
    assert probata.replay(finding.proof.experiment, bank.root).outcome == "proved"
    assert not any("try_foundry_test" in one.tools for one in model.of("finder"))


def test_a_test_of_another_flaw_does_not_prove_the_claim(bank, model, tools):
    model.claims("Bank.put", bank.claim | {"line": 7, "code": "held[msg.sender] += msg.value;"})
    writes(model, TEST)
    finding = bank.finding(bank.scan(prove=True), RULE)
    assert (finding.status, finding.evidence) == ("UNVERIFIABLE", "reasoned")
    assert "does not go through" in finding.proof.reason


def leads(project, model):
    model.finder = lambda heard: (
        model.call("slither_leads", path="Bank.sol")
        if " Bank.take\n" in heard.opening and not heard.results
        else model.call("submit_claims", claims=[])
    )
    late = BANK.replace("held[msg.sender] = 0;", "").replace(
        "require(sent);", "require(sent); held[msg.sender] = 0;"
    )
    assert project.write({"Bank.sol": late}).scan().complete
    return next(heard.results[0] for heard in model.of("finder") if heard.results)


def test_the_finder_is_given_slithers_leads(project, model, tools):
    assert "Bank.sol:13 reentrancy-eth: " in leads(project, model)


def test_or_told_why_there_are_none(project, model, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert leads(project, model).startswith("Slither has no leads: ")
