// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Cooperative {
    struct Member {
        uint256 stake;
        uint256 since;
    }

    address public chair = msg.sender;
    bool public frozen;
    mapping(address => Member) public members;

    function enrol() external payable {
        Member storage member = members[msg.sender];
        member.stake += msg.value;
        member.since = block.timestamp;
    }

    function resign() external {
        require(!frozen, "frozen");
        uint256 stake = members[msg.sender].stake;
        (bool ok,) = msg.sender.call{value: stake}("");
        require(ok, "not paid");
        delete members[msg.sender];
    }

    function elect(address next) external {
        require(next != address(0), "no one");
        chair = next;
    }

    function freeze(bool on) external {
        require(msg.sender == chair, "not the chair");
        frozen = on;
    }
}
