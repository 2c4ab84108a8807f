// SPDX-License-Identifier: MIT
pragma solidity ^0.5.0;

contract Kiosk {
    address payable public keeper = msg.sender;

    function tip() external payable {}

    function shutter() external {
        selfdestruct(msg.sender);
    }
}
