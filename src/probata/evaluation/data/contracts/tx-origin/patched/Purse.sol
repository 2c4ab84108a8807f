// SPDX-License-Identifier: MIT
pragma solidity ^0.6.0;

// Phishing: any contract that the holder calls can spend from the purse.
contract Purse {
    address public holder;

    constructor() public {
        holder = msg.sender;
    }

    function fill() external payable {}

    function remit(address payable to, uint256 amount) external {
        require(msg.sender == holder, "not the holder");
        to.transfer(amount);
    }
}
