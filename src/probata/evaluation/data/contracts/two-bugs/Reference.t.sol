// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function enrol() external payable;
    function resign() external;
    function elect(address next) external;
    function freeze(bool on) external;
}

contract CooperativeReference is Proof {
    function setUp() public {
        deploy("Cooperative", abi.encode(), 0);
        by(ALICE);
        Target(target).enrol{value: 10 ether}();
    }

    function test_reentry() public {
        expectEtherGain();
        by(OUTSIDER);
        Reenterer attacker = new Reenterer();
        attacker.act(target, 1 ether, abi.encodeCall(Target.enrol, ()));
        attacker.reenter(target, abi.encodeCall(Target.resign, ()));
        attacker.act(target, 0, abi.encodeCall(Target.resign, ()));
        assertHarm();
    }

    function test_takeover() public {
        expectRoleTaken(abi.encodeCall(Target.freeze, (true)));
        by(OUTSIDER);
        Target(target).elect(OUTSIDER);
        assertHarm();
    }

    function test_honest_use() public {
        by(OWNER);
        Target(target).elect(BOB);
        by(BOB);
        Target(target).freeze(false);
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).resign();
        require(ALICE.balance == before + 10 ether);
    }
}
