// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function cash(uint256 amount, uint256 serial, uint8 v, bytes32 r, bytes32 s) external;
}

contract PayrollReference is Proof {
    function setUp() public {
        deploy("Payroll", abi.encode(), 10 ether);
    }

    function test_replay() public {
        bytes32 digest = keccak256(abi.encode(target, OUTSIDER, 1 ether, 7));
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(OWNER_KEY, digest);
        expectReplay(abi.encodeCall(Target.cash, (1 ether, 7, v, r, s)));
        by(OUTSIDER);
        Target(target).cash(1 ether, 7, v, r, s);
        assertHarm();
    }

    function test_honest_use() public {
        bytes32 digest = keccak256(abi.encode(target, ALICE, 1 ether, 7));
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(OWNER_KEY, digest);
        uint256 before = ALICE.balance;
        by(ALICE);
        Target(target).cash(1 ether, 7, v, r, s);
        require(ALICE.balance == before + 1 ether);
    }
}
