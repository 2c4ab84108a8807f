# PyJWT and python-jose.
version: 1

calls:
  - names: &decoders "{jwt,jose.jwt}.{decode,decode_complete}"
    when: {options.verify_signature: [false]}
    flag: unverified-jwt
  - {names: *decoders, when: {verify: [false]}, flag: unverified-jwt}
  - {names: *decoders, when: {2|algorithms: ["~(?i)^none$"]}, flag: unverified-jwt}
  - {names: "jose.{jwt,jws}.get_unverified_claims", flag: unverified-jwt}
