// SPDX-License-Identifier: MIT
pragma solidity ^0.5.0;

// After Parity's multi-signature wallet: the function that names the keepers can be called again.
contract SharedWallet {
    mapping(address => bool) public isKeeper;
    uint256 public keepers;

    function() external payable {}

    function found(address[] memory named) public {
        for (uint256 i = 0; i < named.length; i++) {
            isKeeper[named[i]] = true;
        }
        keepers = named.length;
    }

    function release(uint256 amount) public {
        require(isKeeper[msg.sender], "not a keeper");
        (bool ok,) = msg.sender.call.value(amount)("");
        require(ok, "not paid");
    }
}
