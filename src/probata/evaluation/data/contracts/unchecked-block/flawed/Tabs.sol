// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Tabs {
    mapping(address => uint256) public tab;

    function topUp() external payable {
        tab[msg.sender] += msg.value;
    }

    function cashOut(uint256 amount) external {
        unchecked {
            tab[msg.sender] -= amount;
        }
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "not paid");
    }
}
