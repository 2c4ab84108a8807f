# How personal and secret data must be handled.
version: 1
policies:
  - rule: sensitive-data-in-response
    says: A response holds no password, token or personal data beyond what its reader is entitled to.
    clues: handles json jsonify serialize dict response user profile account all export
  - rule: sensitive-data-in-log
    says: Passwords, tokens, card numbers and personal data are not logged.
    clues: log logger logging print puts console debug info warn trace
  - rule: policy-unrecorded-action
    says: A change of permissions, of credentials or of money leaves a record of who made it.
    clues: role permission grant revoke refund payout impersonate audit admin
  - rule: plaintext-password
    says: A password is stored only as a slow, salted hash.
    clues: password passwd register signup create insert save
  - rule: fast-password-hash
    says: A password is hashed with a function that is made for passwords.
    clues: password hash md sha digest salt
  - rule: plaintext-sensitive-column
    says: Card numbers, identity numbers and health data are stored encrypted, and security codes not at all.
    clues: card cvv cvc pan iban ssn passport birth health diagnosis patient salary
  - rule: policy-shared-without-consent
    says: Personal data goes to another party only where the person's consent is checked.
    clues: analytics track marketing newsletter partner share consent subscribe email phone location
  - rule: policy-incomplete-erasure
    says: Deleting an account removes or anonymises the person's data.
    clues: delete erase deactivate anonymize purge retention close account gdpr
  - rule: cleartext-transport
    says: Credentials and personal data travel only over an encrypted connection.
    clues: http ftp smtp telnet ldap socket connect send
  - rule: stack-trace-exposure
    says: A client is not shown a stack trace or an internal error's text.
    clues: traceback stack exception error rescue catch message
