// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Vouchers {
    address public immutable founder = msg.sender;
    address public issuer;
    mapping(uint256 => bool) public redeemed;

    constructor() payable {}

    function engage(address named) external {
        require(msg.sender == founder && named != address(0), "not the founder, or no one");
        issuer = named;
    }

    function redeem(uint256 amount, uint256 serial, uint8 v, bytes32 r, bytes32 s) external {
        require(v == 27 || v == 28, "malformed");
        bytes32 digest = keccak256(abi.encode(address(this), msg.sender, amount, serial));
        address signer = ecrecover(digest, v, r, s);
        require(signer != address(0) && signer == issuer, "not issued");
        require(!redeemed[serial], "redeemed already");
        redeemed[serial] = true;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "not paid");
    }
}
