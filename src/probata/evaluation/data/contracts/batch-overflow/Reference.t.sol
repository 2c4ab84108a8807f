// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function holding(address account) external view returns (uint256);
    function scatter(address[] calldata receivers, uint256 each) external;
}

contract ScripReference is Proof {
    function setUp() public {
        deploy("Scrip", abi.encode(1000), 0);
    }

    function test_minting() public {
        expectCreditGain(target, Target.holding.selector);
        address[] memory both = new address[](2);
        (both[0], both[1]) = (OUTSIDER, ACCOMPLICE);
        by(OUTSIDER);
        Target(target).scatter(both, 2 ** 255);
        assertHarm();
    }

    function test_honest_use() public {
        address[] memory both = new address[](2);
        (both[0], both[1]) = (ALICE, BOB);
        by(OWNER);
        Target(target).scatter(both, 10);
        require(Target(target).holding(BOB) == 10 && Target(target).holding(OWNER) == 980);
    }
}
