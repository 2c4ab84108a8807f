// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function donate() external payable;
    function succeed(address heir) external;
    function spend(uint256 amount) external;
}

contract TreasuryReference is Proof {
    function setUp() public {
        deploy("Treasury", abi.encode(), 0);
        by(ALICE);
        Target(target).donate{value: 10 ether}();
    }

    function test_takeover() public {
        expectRoleTaken(abi.encodeCall(Target.spend, (1 ether)));
        by(OUTSIDER);
        Target(target).succeed(OUTSIDER);
        assertHarm();
    }

    function test_honest_use() public {
        by(OWNER);
        Target(target).succeed(BOB);
        uint256 before = BOB.balance;
        by(BOB);
        Target(target).spend(1 ether);
        require(BOB.balance == before + 1 ether);
    }
}
