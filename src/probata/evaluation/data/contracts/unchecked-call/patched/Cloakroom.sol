// SPDX-License-Identifier: MIT
pragma solidity ^0.7.0;

// After King of the Ether: a payment that fails is taken for made.
contract Cloakroom {
    mapping(address => uint256) public left;

    function leave() external payable {
        require(left[msg.sender] == 0, "one ticket each");
        left[msg.sender] = msg.value;
    }

    function collect() external {
        uint256 amount = left[msg.sender];
        left[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "not paid");
    }
}
