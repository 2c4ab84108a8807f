// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function fund() external payable;
    function tool() external returns (address);
    function count() external view returns (uint256);
    function employ(address code, bytes calldata order) external;
}

contract WorkshopReference is Proof {
    function setUp() public {
        deploy("Workshop", abi.encode(), 0);
        by(ALICE);
        Target(target).fund{value: 10 ether}();
    }

    function test_hijacking() public {
        expectEtherGain();
        by(OUTSIDER);
        Hijacker attacker = new Hijacker();
        by(OUTSIDER);
        Target(target).employ(address(attacker), "");
        assertHarm();
    }

    function test_honest_use() public {
        address code = Target(target).tool();
        by(ALICE);
        Target(target).employ(code, abi.encodeWithSignature("bump()"));
        require(Target(target).count() == 1);
    }
}
