// SPDX-License-Identifier: MIT
pragma solidity ^0.4.24;

// After the DAO: a member who leaves is paid before their shares are struck out.
contract Commons {
    mapping(address => uint256) public shares;

    function join() public payable {
        shares[msg.sender] += msg.value;
    }

    function split() public {
        uint256 due = shares[msg.sender];
        require(due > 0);
        shares[msg.sender] = 0;
        payOut(msg.sender, due);
    }

    function payOut(address member, uint256 amount) internal {
        require(member.call.value(amount)());
    }
}
