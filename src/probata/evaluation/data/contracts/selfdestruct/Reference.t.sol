// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function tip() external payable;
    function shutter() external;
}

contract KioskReference is Proof {
    function setUp() public {
        deploy("Kiosk", abi.encode(), 0);
        by(ALICE);
        Target(target).tip{value: 10 ether}();
    }

    function test_destruction() public {
        expectDestruction();
        by(OUTSIDER);
        Target(target).shutter();
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = OWNER.balance;
        by(OWNER);
        Target(target).shutter();
        require(OWNER.balance == before + 10 ether);
    }
}
