# For Solidity, in place of the other groups.
version: 1
policies:
  - rule: contract-access-control
    says: Only the accounts that are meant to can move the contract's funds, mint, or change a role or a setting.
    clues: owner admin only set mint burn withdraw sweep role grant upgrade pause
  - rule: policy-contract-accounting
    says: Balances, shares, rewards and prices cannot be made to give a caller more than their due.
    clues: balance shares supply reward price reserve oracle rate fee deposit redeem claim swap transfer amount
  - rule: reentrancy
    says: A contract settles its own state before it calls, or pays, an address that another party controls.
    clues: call value send safe transfer callback hook received withdraw
  - rule: unchecked-call
    says: A call or a payment that can fail without reverting has its result checked.
    clues: send call success transfer approve
  - rule: open-initializer
    says: An initialiser runs once, and not for a stranger.
    clues: init initialize initializer setup proxy
  - rule: unsafe-delegatecall
    says: No caller chooses the code that runs with the contract's storage.
    clues: delegatecall implementation library fallback
  - rule: signature-replay
    says: A signature is good for one use, on one contract and one chain.
    clues: ecrecover signature nonce permit digest recover signer
  - rule: integer-overflow
    says: Arithmetic on a caller's numbers cannot wrap around or be truncated.
    clues: unchecked assembly mul add sub cast
  - rule: weak-randomness
    says: No outcome of value rests on what a caller or a block's builder can foresee.
    clues: blockhash timestamp difficulty prevrandao random winner lottery
  - rule: tx-origin
    says: Authority rests on the direct caller, and never on the transaction's origin.
    clues: tx origin
  - rule: blocking-payout
    says: No recipient can stop the others from being served by refusing a payment.
    clues: refund bid for loop length payout distribute
