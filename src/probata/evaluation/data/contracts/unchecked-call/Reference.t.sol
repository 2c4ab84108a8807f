// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function leave() external payable;
    function collect() external;
}

contract CloakroomReference is Proof {
    function setUp() public {
        deploy("Cloakroom", abi.encode(), 0);
        by(ALICE);
        Target(target).leave{value: 10 ether}();
    }

    function test_lost_payment() public {
        expectLostPayout(abi.encodeCall(Target.collect, ()));
        by(OUTSIDER);
        Refuser attacker = new Refuser();
        attacker.act(target, 1 ether, abi.encodeCall(Target.leave, ()));
        attacker.refuse(true);
        attacker.act(target, 0, abi.encodeCall(Target.collect, ()));
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).collect();
        require(ALICE.balance == before + 10 ether);
    }
}
