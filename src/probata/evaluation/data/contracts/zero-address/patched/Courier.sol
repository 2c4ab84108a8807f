// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Courier {
    mapping(address => uint256) public float;

    function load() external payable {
        float[msg.sender] += msg.value;
    }

    function deliver(address to, uint256 amount) external {
        require(to != address(0), "no address");
        float[msg.sender] -= amount;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "not delivered");
    }
}
