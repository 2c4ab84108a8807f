// SPDX-License-Identifier: MIT
pragma solidity ^0.8.13;

import "./Probata.sol";

interface Target {
    function toll() external view returns (uint256);
    function setToll(uint256 amount) external;
    function retire(address successor) external;
}

contract TollgateReference is Proof {
    function setUp() public {
        deploy("Tollgate", abi.encode(), 0);
    }

    function test_empty_successor() public {
        expectRoleLost(abi.encodeCall(Target.setToll, (2 ether)));
        by(OWNER);
        Target(target).retire(address(0));
        assertHarm();
    }

    function test_honest_use() public {
        by(OWNER);
        Target(target).retire(BOB);
        by(BOB);
        Target(target).setToll(2 ether);
        require(Target(target).toll() == 2 ether);
    }
}
