# The `cryptography` package.
version: 1

aliases:
  "cryptography.hazmat.{primitives,decrepit}": cryptography

types:
  - {names: "cryptography.hashes.{MD5,SHA1}"}
  - {names: "cryptography.asymmetric.ec.{SECP192R1,SECT163K1,SECT163R2}"}

calls:
  # SHA-1 is still sound inside HMAC, OAEP and key derivation, so only a digest or a signature counts.
  - names: cryptography.hashes.Hash
    when: {0|algorithm: &broken [cryptography.hashes.MD5, cryptography.hashes.SHA1]}
    flag: weak-hash
  - {names: "*.sign", imports: cryptography, when: {1..: *broken}, flag: weak-hash}
  - {names: cryptography.asymmetric.ec.ECDSA, when: {0|algorithm: *broken}, flag: weak-hash}
  - names: cryptography.{hashes.Hash,hmac.HMAC}.{update,finalize}
    passes: []

  - names:
      - cryptography.ciphers.algorithms.{TripleDES,Blowfish,ARC4,RC2,IDEA,CAST5}
      - cryptography.ciphers.modes.ECB
    flag: weak-cipher
    passes: []
  - names: cryptography.ciphers.{modes.{CBC,CFB,CFB8,OFB,CTR,GCM},aead.{AESGCM,AESCCM,ChaCha20Poly1305}.encrypt}
    only: {0|initialization_vector|nonce: [constant]}
    flag: fixed-nonce

  - names: cryptography.asymmetric.rsa.generate_private_key
    when: {1|key_size: [<2048]}
    flag: weak-key
  - names: cryptography.asymmetric.dsa.{generate_private_key,generate_parameters}
    when: {0|key_size: [<2048]}
    flag: weak-key
  - names: cryptography.asymmetric.dh.generate_parameters
    when: {1|key_size: [<2048]}
    flag: weak-key
  - names: cryptography.asymmetric.ec.generate_private_key
    when:
      0|curve:
        - cryptography.asymmetric.ec.SECP192R1
        - cryptography.asymmetric.ec.SECT163K1
        - cryptography.asymmetric.ec.SECT163R2
    flag: weak-key

  - {names: cryptography.fernet.Fernet, passes: []}
  - {names: cryptography.fernet.Fernet.encrypt, passes: []}
  - names: cryptography.fernet.Fernet.decrypt
    passes: [0|token]
    effect: {mark: safe, detail: [unsafe-deserialization], note: accepts only what the key's holder wrote}
