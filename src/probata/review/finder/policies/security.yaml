# What must hold for code to be safe. `clues` are words that code to which it applies tends to have.
version: 1
policies:
  - rule: missing-ownership-check
    says: A record that the client names is read or changed only after a check that it is this user's or tenant's.
    clues: handles id pk uuid find get lookup filter owner user account tenant order invoice document delete update
  - rule: missing-authentication
    says: An operation that changes or reveals private data is served only to a client who has signed in.
    clues: handles route post put patch delete admin internal export login required auth middleware
  - rule: policy-missing-role-check
    says: An operation that is meant for staff or for one role checks that role on the server.
    clues: handles admin staff role permission grant promote approve ban moderator manage owner only privilege
  - rule: sql-injection
    says: No value that a caller chose becomes part of a query's text.
    clues: sql select insert update where order query execute exec cursor raw statement prepare db database connection
  - rule: command-injection
    says: No value that a caller chose becomes part of a shell's command line, or chooses the program.
    clues: system popen subprocess shell sh bash exec spawn command cmd process run
  - rule: path-traversal
    says: A file name that a caller chose cannot lead out of the folder that is meant for it.
    clues: open file filename path join dir directory folder read write send download unlink remove extract
  - rule: xss
    says: Text that a user supplied is escaped for the place in a page where it is put.
    clues: html div span href script safe markup raw render inner echo escape template response
  - rule: policy-client-sets-terms
    says: Prices, totals, discounts and quantities are worked out or range-checked on the server.
    clues: price amount total quantity discount coupon credit balance pay payment charge refund cart checkout transfer
  - rule: policy-skipped-step
    says: A step that must follow another, such as delivery after payment, checks that the other is done.
    clues: status state step stage confirm complete approve paid ship deliver verified pending otp mfa activate
  - rule: policy-check-then-act
    says: A limit or a balance is checked and used in one atomic step.
    clues: balance stock quota remaining redeem withdraw reserve used count lock transaction atomic exists
  - rule: ssrf
    says: No caller chooses the host that the server connects to.
    clues: url uri host fetch requests urlopen http curl client webhook callback proxy download dial
  - rule: code-injection
    says: No value that a caller chose is evaluated as code.
    clues: eval exec compile function script expression formula constantize send engine
  - rule: template-injection
    says: No value that a caller chose becomes part of a template's source.
    clues: template render string jinja erb compile environment twig
  - rule: unsafe-deserialization
    says: Untrusted data is never read by a format that can make objects of any class.
    clues: pickle marshal unserialize deserialize yaml loads load object stream binary formatter
  - rule: nosql-injection
    says: No caller supplies the operators or the structure of a document query.
    clues: mongo collection find one aggregate where filter query body
  - rule: xxe
    says: XML from outside is parsed without external entities.
    clues: xml parser sax dom entity dtd etree document builder
  - rule: open-redirect
    says: No caller chooses another site for a redirect.
    clues: redirect next return location url continue destination
  - rule: mass-assignment
    says: A client sets only the fields of a record that are meant for it.
    clues: setattr assign update attributes params body fields permit fill merge create
  - rule: client-supplied-role
    says: Who the user is, and what they may do, is never taken from a value that the client can forge.
    clues: cookie header role admin forwarded user identity is
  - rule: unverified-jwt
    says: A token's claims are used only after its signature and expiry have been checked.
    clues: jwt token decode claims bearer verify algorithm expiry
  - rule: policy-unverified-message
    says: A message from another service is acted on only after its signature or its state value is checked.
    clues: webhook callback hook signature event notify ipn oauth state hmac payload
  - rule: policy-weak-recovery
    says: A code for resetting a password is unguessable, bound to one account, short-lived and used once.
    clues: reset forgot recover password token code otp expire invite confirm
  - rule: missing-rate-limit
    says: Guesses at a password or a short code are limited.
    clues: login signin password pin otp code attempt throttle limit lockout authenticate
  - rule: backdoor-credential
    says: No fixed password, header or parameter opens a way around authentication.
    clues: master debug bypass backdoor secret password override magic
  - rule: unrestricted-upload
    says: An uploaded file cannot be stored where, or under a name with which, it would be run or served as a page.
    clues: upload multipart attachment save extension mime avatar files
  - rule: weak-random
    says: Secrets, tokens and draws that matter come from a secure generator.
    clues: random rand randint seed token nonce time timestamp generate lottery
  - rule: weak-cipher
    says: Encryption uses a sound cipher and mode, with a fresh nonce and an authenticated result.
    clues: cipher encrypt decrypt aes des ecb cbc iv nonce xor key
  - rule: unverified-tls
    says: A connection checks the certificate and the name of its peer.
    clues: ssl tls verify certificate insecure trust hostname
  - rule: policy-memory-bounds
    says: Every write to or read from a buffer stays within it, and nothing is used after it is freed.
    clues: memcpy strcpy strcat sprintf gets malloc free buffer buf sizeof unsafe pointer char
  - rule: session-fixation
    says: Signing in starts a new session, and signing out ends the old one on the server.
    clues: session login logout signin regenerate cookie remember
  - rule: missing-csrf-protection
    says: A request that changes something on the strength of a cookie cannot be made from another site.
    clues: csrf form post cookie session origin referer
