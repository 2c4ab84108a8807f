// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

contract Tally {
    address private unused;
    uint256 public count;

    function bump() external {
        count += 1;
    }
}

contract Workshop {
    address public foreman = msg.sender;
    uint256 public count;
    address private immutable approved = address(new Tally());

    function fund() external payable {}

    function tool() external returns (address) {
        return approved;
    }

    function employ(address code, bytes calldata order) external {
        require(code == approved, "not an approved tool");
        (bool ok,) = code.delegatecall(order);
        require(ok, "it failed");
    }
}
