// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function load() external payable;
    function deliver(address to, uint256 amount) external;
}

contract CourierReference is Proof {
    function setUp() public {
        deploy("Courier", abi.encode(), 0);
        by(ALICE);
        Target(target).load{value: 10 ether}();
    }

    function test_empty_address() public {
        expectBurntEther();
        by(ALICE);
        Target(target).deliver(address(0), 1 ether);
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).deliver(ALICE, 1 ether);
        require(ALICE.balance == before + 1 ether);
    }
}
