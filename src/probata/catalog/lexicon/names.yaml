# What programs call things. A name may put a label on a value, and from there the flow engine follows it.
# Each pattern is matched against the words of a name, in lower case and without digits, as in `user id`.
version: 1

# The first whose pattern ends a name gives it its kind.
kinds:
  - label: secret
    kind: password hash
    endings:
      - (pass ?word|passwd|pwd|passphrase|passcode|pw) (hash|digest)
      - (hashed|encrypted) (pass ?word|passwd|pwd|passphrase|passcode|pw)
    despite_a_start: true
  - label: secret
    kind: password
    endings:
      - (pass ?word|passwd|pwd|passphrase|passcode)( confirm\w*| raw| plain)?
  - label: secret
    kind: token
    endings:
      - (access|auth|refresh|bearer|session|api|reset|id|jwt|oauth) token
      - api ?key|(secret|private) (access )?key|client secret|jwt|otp|authorization|auth header
  - label: personal
    kind: card
    endings:
      - credit card|(card|cc) (number|num|no)|ccn|cvv|cvc
  - label: personal
    kind: identifier
    endings:
      - ssn|social security( number)?|passport (number|no)|national (id|insurance number)|tax id|iban
  - label: personal
    kind: health
    endings:
      - diagnos[ie]s|(medical|health) (record|history|notes)( number)?|medications?|mrn
  - label: personal
    kind: contact
    endings:
      - email( address)?|phone( number)?|date of birth|dob|birth ?date|home address
  - label: identity
    kind: user
    endings:
      - (current|logged in|authenticated|signed in) (user|account|member)( id)?|principal

# A name that starts with one of these words speaks about such a value, and does not hold one.
starts:
  - is|has|use|show|need\w*|no|num|with|from|support|valid\w*|masked|redacted|encrypted|hashed
  - forgot|change|check|set|send|reset(?! token)
  - tpl|tmpl|template|err|msg|label|page|route|event|action

# Words in the name of a call that has neither code nor a model, and whose result cannot be read back.
hiding:
  - \w*hash\w*|sha|md|(hex)?digest|kdf|make password|generate from password
  - mask\w*|redact\w*|encrypt\w*|obfuscate|anonymi[sz]e|scrub

# Words in the name of such a call that reads a variable of the environment, or else gives its default.
environment:
  - env(?!elop)\w*|getenv
  - ^(decouple )?config$

# Words in the name of what an amount is taken from.
funds:
  - balances?|credits?|funds|wallet|coins
