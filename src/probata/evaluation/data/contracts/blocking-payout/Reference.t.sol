// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function raise() external payable;
    function reclaim() external;
}

contract GavelReference is Proof {
    function setUp() public {
        deploy("Gavel", abi.encode(), 0);
        by(ALICE);
        Target(target).raise{value: 1 ether}();
    }

    function test_blocking() public {
        expectBlocking(BOB, 5 ether, abi.encodeCall(Target.raise, ()));
        by(OUTSIDER);
        Refuser attacker = new Refuser();
        attacker.act(target, 2 ether, abi.encodeCall(Target.raise, ()));
        attacker.refuse(true);
        assertHarm();
    }

    function test_honest_use() public {
        by(BOB);
        Target(target).raise{value: 2 ether}();
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).reclaim();
        require(ALICE.balance == before + 1 ether);
    }
}
