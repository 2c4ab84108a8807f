// SPDX-License-Identifier: MIT
pragma solidity ^0.4.24;

// After BEC's token: the total of a batch wraps round to zero.
contract Scrip {
    mapping(address => uint256) private notes;

    constructor(uint256 supply) public {
        notes[msg.sender] = supply;
    }

    function holding(address account) public view returns (uint256) {
        return notes[account];
    }

    function scatter(address[] receivers, uint256 each) public {
        require(receivers.length > 0 && receivers.length <= 20);
        uint256 total = receivers.length * each;
        require(each > 0 && notes[msg.sender] >= total);
        notes[msg.sender] -= total;
        for (uint256 i = 0; i < receivers.length; i++) {
            notes[receivers[i]] = plus(notes[receivers[i]], each);
        }
    }

    function plus(uint256 a, uint256 b) internal pure returns (uint256 c) {
        c = a + b;
        assert(c >= a);
    }
}
