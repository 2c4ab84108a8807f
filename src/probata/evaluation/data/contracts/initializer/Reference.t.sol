// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function found(address[] calldata named) external;
    function release(uint256 amount) external;
}

contract SharedWalletReference is Proof {
    function setUp() public {
        deploy("SharedWallet", abi.encode(), 0);
        address[] memory named = new address[](1);
        named[0] = OWNER;
        by(OWNER);
        Target(target).found(named);
        by(ALICE);
        send(target, 10 ether, "");
    }

    function test_refounding() public {
        expectEtherGain();
        address[] memory named = new address[](1);
        named[0] = OUTSIDER;
        by(OUTSIDER);
        Target(target).found(named);
        by(OUTSIDER);
        Target(target).release(10 ether);
        assertHarm();
    }

    function test_honest_use() public {
        uint256 before = OWNER.balance;
        by(OWNER);
        Target(target).release(1 ether);
        require(OWNER.balance == before + 1 ether);
    }
}
