# Habits that are no flaw in themselves, and hide or breed those that are.
version: 1
policies:
  - rule: policy-fails-open
    says: When a check cannot be made, access is refused.
    clues: except catch rescue error true allow default fallback check verify valid permission
  - rule: policy-ignored-result
    says: The result of a check, or of an operation that may fail, is looked at.
    clues: check verify validate valid result ok success err status
  - rule: policy-unbounded-work
    says: A caller cannot ask for unbounded memory, time or rows.
    clues: limit size page count range while read all timeout sleep depth
  - rule: swallowed-error
    says: An error is handled, logged or passed on, and never dropped.
    clues: except catch rescue pass ignore suppress
  - rule: policy-timing-leak
    says: A secret is compared in constant time.
    clues: token signature hmac digest secret key compare equals
  - rule: policy-unreleased-resource
    says: A file, a connection or a lock is released on every path.
    clues: open close connect acquire release lock cursor finally defer
