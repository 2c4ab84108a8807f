// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Lockers {
    mapping(address => uint256) public stored;
    mapping(address => address) public deputy;
    mapping(address => uint256) public turn;

    function store() external payable {
        stored[msg.sender] += msg.value;
    }

    function appoint(address named) external {
        deputy[msg.sender] = named;
    }

    function fetch(address tenant, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(address(this), msg.sender, tenant, amount, turn[tenant]++));
        address signer = ecrecover(digest, v, r, s);
        require(signer == deputy[tenant], "not the deputy");
        stored[tenant] -= amount;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "not paid");
    }
}
