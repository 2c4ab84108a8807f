// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Gavel {
    address public ahead;
    uint256 public offer;

    function raise() external payable {
        require(msg.value > offer, "too low");
        if (ahead != address(0)) payable(ahead).transfer(offer);
        (ahead, offer) = (msg.sender, msg.value);
    }
}
