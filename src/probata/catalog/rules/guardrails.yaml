# Habits that are no flaw in themselves, and hide or breed those that are.
version: 1
rules:
  - id: bare-except
    title: Handler that catches everything
    category: guardrail
    cwe: 396
    severity: low
    why: >-
      A handler that names no error also catches interrupts and requests to exit, and treats a bug as it
      treats the failure that it was written for.
    fix: >-
      Name the errors that are expected, or raise the others again.
    references:
      - https://cwe.mitre.org/data/definitions/396.html
    examples:
      python:
        bad: |
          def charge(card, total):
              try:
                  card.debit(total)
              except:
                  return False
              return True
        good: |
          def charge(card, total):
              try:
                  card.debit(total)
              except TimeoutError:
                  return False
              return True

  - id: swallowed-error
    title: Swallowed error
    category: guardrail
    cwe: 390
    severity: low
    why: >-
      Every error here is dropped without a trace. The code goes on as if the step had worked, even if
      that step was a check.
    fix: >-
      Catch only the errors that are expected, and log or raise the others.
    references:
      - https://cwe.mitre.org/data/definitions/390.html
    examples:
      python:
        bad: |
          def charge(card, total):
              try:
                  card.debit(total)
              except Exception:
                  pass
        good: |
          def charge(card, total):
              try:
                  card.debit(total)
              except Exception:
                  card.release(total)
                  raise

  - id: mutable-default
    title: Default argument that is changed
    category: guardrail
    cwe: 665
    severity: low
    why: >-
      The default is made once and shared by all calls. What one call puts in it, perhaps for another
      user, the next call finds there.
    fix: >-
      Use None as the default, and make the container inside the function.
    references:
      - https://cwe.mitre.org/data/definitions/665.html
    examples:
      python:
        bad: |
          def add(item, basket=[]):
              basket.append(item)
              return basket
        good: |
          def add(item, basket=None):
              basket = [] if basket is None else basket
              basket.append(item)
              return basket
