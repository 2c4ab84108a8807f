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

    function fund() external payable {}

    function tool() external returns (address) {
        return address(new Tally());
    }

    function employ(address code, bytes calldata order) external {
        (bool ok,) = code.delegatecall(order);
        require(ok, "it failed");
    }
}
