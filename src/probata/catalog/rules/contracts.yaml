# Flaws in Solidity contracts.
version: 1
rules:
  - id: reentrancy
    title: Reentrancy
    category: contract
    cwe: 841
    severity: high
    why: >-
      The contract hands control to another account before it has updated the state that the call rests on.
      That account can call back in, and spend the same credit again.
    fix: >-
      Update the state before the call, or put one lock on every function that uses that state.
    references:
      - https://cwe.mitre.org/data/definitions/841.html
      - https://swcregistry.io/docs/SWC-107
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take() external {
                  uint256 amount = held[msg.sender];
                  (bool ok, ) = msg.sender.call{value: amount}("");
                  require(ok);
                  held[msg.sender] = 0;
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take() external {
                  uint256 amount = held[msg.sender];
                  held[msg.sender] = 0;
                  (bool ok, ) = msg.sender.call{value: amount}("");
                  require(ok);
              }
          }

  - id: contract-access-control
    title: Missing access control in a contract
    category: contract
    cwe: 284
    severity: high
    why: >-
      A function that hands out a role, ether or credit does not check who calls it, or what they are owed.
      Anyone can take over the contract, or take others' funds.
    fix: >-
      Check the caller against the role that may do this, or debit the caller's own account.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
      - https://swcregistry.io/docs/SWC-105
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function handOver(address next) external {
                  require(next != address(0));
                  owner = next;
              }

              function sweep() external {
                  require(msg.sender == owner);
                  payable(owner).transfer(address(this).balance);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function handOver(address next) external {
                  require(msg.sender == owner && next != address(0));
                  owner = next;
              }

              function sweep() external {
                  require(msg.sender == owner);
                  payable(owner).transfer(address(this).balance);
              }
          }

  - id: open-initializer
    title: Open initialiser
    category: contract
    cwe: 665
    severity: high
    why: >-
      The function that first names the contract's owner can be called by anyone, and again. Whoever calls
      it last owns the contract.
    fix: >-
      Do it in the constructor, or let it run only once, in the transaction that deploys the contract. Close
      the code behind a proxy in its constructor.
    references:
      - https://cwe.mitre.org/data/definitions/665.html
      - https://swcregistry.io/docs/SWC-118
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner;

              receive() external payable {}

              function start() external {
                  owner = msg.sender;
              }

              function sweep() external {
                  require(msg.sender == owner);
                  payable(owner).transfer(address(this).balance);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner;

              receive() external payable {}

              constructor() {
                  owner = msg.sender;
              }

              function sweep() external {
                  require(msg.sender == owner);
                  payable(owner).transfer(address(this).balance);
              }
          }

  - id: tx-origin
    title: Authorisation by tx.origin
    category: contract
    cwe: 477
    severity: high
    why: >-
      `tx.origin` is the account that began the transaction, and not the caller. Any contract that the
      trusted account can be lured into calling passes this check.
    fix: >-
      Check `msg.sender`.
    references:
      - https://cwe.mitre.org/data/definitions/477.html
      - https://swcregistry.io/docs/SWC-115
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function pay(address payable to) external {
                  require(tx.origin == owner);
                  to.transfer(address(this).balance);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function pay(address payable to) external {
                  require(msg.sender == owner);
                  to.transfer(address(this).balance);
              }
          }

  - id: integer-overflow
    title: Integer overflow
    category: contract
    cwe: 190
    severity: high
    why: >-
      A number that the caller chooses goes into arithmetic that wraps round without an error. A huge amount
      can pass for a small one, and a balance can fall below zero into a huge one.
    fix: >-
      Use Solidity 0.8 or later outside `unchecked`, or check the operands first.
    references:
      - https://cwe.mitre.org/data/definitions/190.html
      - https://swcregistry.io/docs/SWC-101
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take(uint256 amount) external {
                  unchecked { held[msg.sender] -= amount; }
                  (bool ok, ) = msg.sender.call{value: amount}("");
                  require(ok);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take(uint256 amount) external {
                  held[msg.sender] -= amount;
                  (bool ok, ) = msg.sender.call{value: amount}("");
                  require(ok);
              }
          }

  - id: unchecked-call
    title: Unchecked call
    category: contract
    cwe: 252
    severity: medium
    why: >-
      This call reports a failure by its result, and nothing reads it. The contract goes on as if the
      payment or the call had been made.
    fix: >-
      Require that it succeeded, or keep what is owed for a later withdrawal.
    references:
      - https://cwe.mitre.org/data/definitions/252.html
      - https://swcregistry.io/docs/SWC-104
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take(uint256 amount) external {
                  held[msg.sender] -= amount;
                  msg.sender.call{value: amount}("");
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take(uint256 amount) external {
                  held[msg.sender] -= amount;
                  (bool ok, ) = msg.sender.call{value: amount}("");
                  require(ok);
              }
          }

  - id: unsafe-delegatecall
    title: Unsafe delegatecall
    category: contract
    cwe: 829
    severity: high
    why: >-
      `delegatecall` runs other code on this contract's own storage and funds. A caller who steers it can
      change the owner, or take everything.
    fix: >-
      Delegate only to fixed code with the same storage layout, and only to the functions that are meant for
      any caller.
    references:
      - https://cwe.mitre.org/data/definitions/829.html
      - https://swcregistry.io/docs/SWC-112
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function run(address code, bytes calldata data) external {
                  (bool ok, ) = code.delegatecall(data);
                  require(ok);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function run(address code, bytes calldata data) external {
                  require(msg.sender == owner);
                  (bool ok, ) = code.delegatecall(data);
                  require(ok);
              }
          }

  - id: open-selfdestruct
    title: Unprotected selfdestruct
    category: contract
    cwe: 284
    severity: high
    why: >-
      Anyone can make the contract destroy itself. All its ether leaves it, and on older chains its code
      does too.
    fix: >-
      Remove `selfdestruct`, or check the caller first.
    references:
      - https://cwe.mitre.org/data/definitions/284.html
      - https://swcregistry.io/docs/SWC-106
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function close() external {
                  selfdestruct(payable(msg.sender));
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function close() external {
                  require(msg.sender == owner);
                  selfdestruct(payable(msg.sender));
              }
          }

  - id: weak-randomness
    title: Weak randomness in a contract
    category: contract
    cwe: 330
    severity: high
    why: >-
      The outcome is drawn from the block's data. A contract can work it out in the same transaction, and
      play only when it will win.
    fix: >-
      Use a verifiable random function, or a secret that was committed to beforehand.
    references:
      - https://cwe.mitre.org/data/definitions/330.html
      - https://swcregistry.io/docs/SWC-120
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          interface Beacon {
              function next() external returns (uint256);
          }

          contract Coin {
              Beacon public beacon;

              function flip() external payable {
                  if (uint256(blockhash(block.number - 1)) % 2 == 0) payable(msg.sender).transfer(2 * msg.value);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          interface Beacon {
              function next() external returns (uint256);
          }

          contract Coin {
              Beacon public beacon;

              function flip() external payable {
                  if (beacon.next() % 2 == 0) payable(msg.sender).transfer(2 * msg.value);
              }
          }

  - id: signature-replay
    title: Signature replay
    category: contract
    cwe: 294
    severity: high
    why: >-
      Nothing makes a signature good for only one use. Whoever has seen it can send it again, and have the
      same thing done again.
    fix: >-
      Sign a nonce, the contract's address and the chain's id, and mark the nonce or the digest as spent.
    references:
      - https://cwe.mitre.org/data/definitions/294.html
      - https://swcregistry.io/docs/SWC-121
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Cheques {
              address public payer = msg.sender;
              mapping(bytes32 => bool) public spent;

              function cash(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
                  bytes32 digest = keccak256(abi.encode(address(this), msg.sender, amount));
                  require(ecrecover(digest, v, r, s) == payer);
                  payable(msg.sender).transfer(amount);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Cheques {
              address public payer = msg.sender;
              mapping(bytes32 => bool) public spent;

              function cash(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
                  bytes32 digest = keccak256(abi.encode(address(this), msg.sender, amount));
                  require(ecrecover(digest, v, r, s) == payer);
                  require(!spent[digest]);
                  spent[digest] = true;
                  payable(msg.sender).transfer(amount);
              }
          }

  - id: zero-signer
    title: Zero address accepted as a signer
    category: contract
    cwe: 347
    severity: high
    why: >-
      `ecrecover` answers an invalid signature with the zero address, and here the expected signer can be
      zero too. Any bytes then pass for a signature.
    fix: >-
      Refuse a recovered address of zero.
    references:
      - https://cwe.mitre.org/data/definitions/347.html
      - https://swcregistry.io/docs/SWC-122
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Cheques {
              address public payer = msg.sender;
              mapping(bytes32 => bool) public spent;

              function cash(address from, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
                  bytes32 digest = keccak256(abi.encode(address(this), msg.sender, amount));
                  require(ecrecover(digest, v, r, s) == from);
                  require(!spent[digest]);
                  spent[digest] = true;
                  payable(msg.sender).transfer(amount);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Cheques {
              address public payer = msg.sender;
              mapping(bytes32 => bool) public spent;

              function cash(address from, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
                  bytes32 digest = keccak256(abi.encode(address(this), msg.sender, amount));
                  require(ecrecover(digest, v, r, s) == from && from != address(0));
                  require(!spent[digest]);
                  spent[digest] = true;
                  payable(msg.sender).transfer(amount);
              }
          }

  - id: missing-zero-check
    title: Missing check for the zero address
    category: contract
    cwe: 20
    severity: low
    why: >-
      An address that is left empty by mistake is accepted. Ether that is sent there, or a role that is
      given to it, is lost for good.
    fix: >-
      Require that the address is not zero.
    references:
      - https://cwe.mitre.org/data/definitions/20.html
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function handOver(address next) external {
                  require(msg.sender == owner);
                  owner = next;
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Till {
              address public owner = msg.sender;

              receive() external payable {}

              function handOver(address next) external {
                  require(msg.sender == owner);
                  require(next != address(0));
                  owner = next;
              }
          }

  - id: fixed-gas-payout
    title: Payout with a fixed gas allowance
    category: contract
    cwe: 655
    severity: low
    why: >-
      `transfer` and `send` give the recipient 2,300 gas. A wallet that is a contract often needs more, and
      can then never withdraw what it is owed.
    fix: >-
      Update the state, then pay with `call` and check its result.
    references:
      - https://cwe.mitre.org/data/definitions/655.html
      - https://swcregistry.io/docs/SWC-134
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take(uint256 amount) external {
                  held[msg.sender] -= amount;
                  payable(msg.sender).transfer(amount);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Bank {
              mapping(address => uint256) public held;

              function put() external payable {
                  held[msg.sender] += msg.value;
              }

              function take(uint256 amount) external {
                  held[msg.sender] -= amount;
                  (bool ok, ) = msg.sender.call{value: amount}("");
                  require(ok);
              }
          }

  - id: blocking-payout
    title: Payout that can block everyone
    category: contract
    cwe: 703
    severity: medium
    why: >-
      The call goes through only if a payment to an earlier caller does. One recipient that refuses ether
      stops it for everyone.
    fix: >-
      Record what each account is owed, and let each withdraw its own.
    references:
      - https://cwe.mitre.org/data/definitions/703.html
      - https://swcregistry.io/docs/SWC-113
    examples:
      solidity:
        file: Example.sol
        bad: |
          pragma solidity ^0.8.0;

          contract Auction {
              address public leader;
              uint256 public price;
              mapping(address => uint256) public owed;

              function bid() external payable {
                  require(msg.value > price);
                  payable(leader).transfer(price);
                  (leader, price) = (msg.sender, msg.value);
              }
          }
        good: |
          pragma solidity ^0.8.0;

          contract Auction {
              address public leader;
              uint256 public price;
              mapping(address => uint256) public owed;

              function bid() external payable {
                  require(msg.value > price);
                  owed[leader] += price;
                  (leader, price) = (msg.sender, msg.value);
              }
          }
