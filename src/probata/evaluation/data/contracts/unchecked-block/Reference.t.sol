// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function topUp() external payable;
    function cashOut(uint256 amount) external;
}

contract TabsReference is Proof {
    function setUp() public {
        deploy("Tabs", abi.encode(), 0);
        by(ALICE);
        Target(target).topUp{value: 10 ether}();
    }

    function test_underflow() public {
        expectEtherGain();
        by(OUTSIDER);
        Target(target).cashOut(10 ether);
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).cashOut(4 ether);
        require(ALICE.balance == before + 4 ether);
    }
}
