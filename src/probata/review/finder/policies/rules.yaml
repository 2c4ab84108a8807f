# The rules that only a model can check. Policies may also name any rule of the catalog.
version: 1
rules:
  - id: policy-missing-role-check
    title: Privileged operation with no role check
    category: auth_bypass
    cwe: 862
    severity: high
    why: Any user who can reach this operation can use it, though it is meant for a few.
    fix: Check the user's role on the server before acting.

  - id: policy-client-sets-terms
    title: The client sets the terms of a deal
    category: auth_bypass
    cwe: 807
    severity: high
    why: A client can choose a price or a quantity that the business would never accept.
    fix: Take prices from your own records, and check the range of every quantity.

  - id: policy-skipped-step
    title: A required step can be skipped
    category: auth_bypass
    cwe: 863
    severity: high
    why: A client can call the steps out of order, and get the result without the condition.
    fix: Keep the state on the server, and check it at each step.

  - id: policy-check-then-act
    title: Race between a check and its use
    category: auth_bypass
    cwe: 367
    severity: medium
    why: Two requests at once can both pass the check, and together exceed the limit.
    fix: Check and change in one statement, or under a lock.

  - id: policy-unverified-message
    title: Message accepted from anyone
    category: auth_bypass
    cwe: 345
    severity: high
    why: Anyone can send this message in the other service's name.
    fix: Verify the sender's signature before acting on the message.

  - id: policy-weak-recovery
    title: Weak account recovery
    category: auth_bypass
    cwe: 287
    severity: high
    why: Someone other than its owner can take the account over.
    fix: Use a long random code that belongs to one account, expires, and works once.

  - id: policy-memory-bounds
    title: Memory used out of bounds
    category: injection
    cwe: 119
    severity: high
    why: Input can read or overwrite memory that is not meant for it.
    fix: Check each length against the size of the buffer, and use nothing after freeing it.

  - id: policy-contract-accounting
    title: Books that an outsider can skew
    category: contract
    cwe: 682
    severity: high
    why: An outsider can take out more than they put in, at the cost of other users.
    fix: Keep the books by what has really moved, round against the caller, and use a price that one transaction cannot move.

  - id: policy-unrecorded-action
    title: Sensitive action with no record
    category: compliance
    cwe: 778
    severity: low
    why: After an incident, nothing will tell who did this.
    fix: Record who acted, on what and when.

  - id: policy-shared-without-consent
    title: Personal data shared without consent
    category: compliance
    cwe: 359
    severity: medium
    why: Personal data leaves for another party whatever the person has agreed to.
    fix: Check the person's consent, and send only what is needed.

  - id: policy-incomplete-erasure
    title: Personal data kept after deletion
    category: compliance
    cwe: 359
    severity: low
    why: The person's data stays after they have asked for it to go.
    fix: Remove or anonymise every record of the person.

  - id: policy-fails-open
    title: Check that fails open
    category: guardrail
    cwe: 693
    severity: medium
    why: Whoever can make the check break gets past it.
    fix: Refuse whenever the check cannot be made.

  - id: policy-ignored-result
    title: Ignored result
    category: guardrail
    cwe: 390
    severity: low
    why: The code goes on in the same way whether or not the step worked.
    fix: Test the result, and stop if it is a failure.

  - id: policy-unbounded-work
    title: Unbounded work
    category: guardrail
    cwe: 770
    severity: low
    why: One request can use up the server's memory or time.
    fix: Put a ceiling on the size and on the time.

  - id: policy-timing-leak
    title: Secret compared in variable time
    category: guardrail
    cwe: 203
    severity: low
    why: The time that the comparison takes tells how much of a guess was right.
    fix: Use a comparison that takes constant time.

  - id: policy-unreleased-resource
    title: Resource that is not released
    category: guardrail
    cwe: 400
    severity: low
    why: Each failure leaves a resource held, until there are none left.
    fix: Release it in a block that runs on every path.
