// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Dice {
    constructor() payable {}

    function roll(uint256 face) external payable {
        require(msg.value == 1 ether && face < 6, "one ether, on one face");
        uint256 shown = uint256(keccak256(abi.encode(blockhash(block.number - 1), block.timestamp))) % 6;
        if (shown == face) payable(msg.sender).transfer(5 ether);
    }
}
