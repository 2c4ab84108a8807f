// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Payroll {
    address public immutable clerk = msg.sender;

    constructor() payable {}

    function cash(uint256 amount, uint256 serial, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(address(this), msg.sender, amount, serial));
        require(ecrecover(digest, v, r, s) == clerk, "not signed by the clerk");
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "not paid");
    }
}
