// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Gavel {
    address public ahead;
    uint256 public offer;
    mapping(address => uint256) public outbid;

    function raise() external payable {
        require(msg.value > offer, "too low");
        outbid[ahead] += offer;
        (ahead, offer) = (msg.sender, msg.value);
    }
    
    function reclaim() external {
        uint256 amount = outbid[msg.sender];
        outbid[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "not paid");
    }
}
