// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function fill() external payable;
    function remit(address to, uint256 amount) external;
}

contract PurseReference is Proof {
    function setUp() public {
        deploy("Purse", abi.encode(), 0);
        by(ALICE);
        Target(target).fill{value: 10 ether}();
    }

    function test_phishing() public {
        expectEtherGain();
        by(OUTSIDER);
        Lure attacker = new Lure();
        attacker.arm(target, abi.encodeCall(Target.remit, (OUTSIDER, 10 ether)));
        by(OWNER);
        attacker.claimPrize();
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = OWNER.balance;
        by(OWNER);
        Target(target).remit(OWNER, 1 ether);
        require(OWNER.balance == before + 1 ether);
    }
}
