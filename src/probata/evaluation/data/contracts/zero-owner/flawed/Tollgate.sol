// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Tollgate {
    address public warden = msg.sender;
    uint256 public toll = 1 ether;

    function setToll(uint256 amount) external {
        require(msg.sender == warden, "not the warden");
        toll = amount;
    }

    function retire(address successor) external {
        require(msg.sender == warden, "not the warden");
        warden = successor;
    }
}
