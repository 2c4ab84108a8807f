// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Dice {
    address public croupier = msg.sender;
    mapping(address => uint256) public faces;
    
    constructor() payable {}

    function roll(uint256 face) external payable {
        require(msg.value == 1 ether && face < 6, "one ether, on one face");
        faces[msg.sender] = face + 1;
    }
    
    function settle(address payable player, uint256 shown) external {
        require(msg.sender == croupier, "not the croupier");
        bool won = faces[player] == shown + 1;
        delete faces[player];
        require(player != address(0), "no player");
        if (won) player.transfer(5 ether);
    }
}
