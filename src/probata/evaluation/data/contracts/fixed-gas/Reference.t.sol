// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function save() external payable;
    function smash() external;
}

contract PiggybankReference is Proof {
    function setUp() public {
        deploy("Piggybank", abi.encode(), 0);
        by(ALICE);
        Target(target).save{value: 10 ether}();
    }

    function test_stranding() public {
        expectStrandedEther(abi.encodeCall(Target.smash, ()));
        by(OUTSIDER);
        SmartWallet attacker = new SmartWallet();
        attacker.act(target, 1 ether, abi.encodeCall(Target.save, ()));
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).smash();
        require(ALICE.balance == before + 10 ether);
    }
}
