// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Treasury {
    address private steward = msg.sender;

    modifier stewardOnly() {
        require(msg.sender == steward, "not the steward");
        _;
    }

    function donate() external payable {}

    function succeed(address heir) external {
        require(heir != address(0), "no heir");
        steward = heir;
    }

    function spend(uint256 amount) external stewardOnly {
        (bool ok,) = steward.call{value: amount}("");
        require(ok, "not paid");
    }
}
