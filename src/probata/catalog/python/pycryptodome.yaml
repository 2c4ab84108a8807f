# PyCryptodome and PyCrypto, and the key generators of other libraries.
version: 1

aliases:
  Cryptodome: Crypto

calls:
  - {names: "Crypto.Hash.{MD2,MD4,MD5,SHA,SHA1}.new", flag: weak-hash, passes: []}
  - names: Crypto.Hash.{SHA224,SHA256,SHA384,SHA512,SHA3_256,SHA3_512,BLAKE2b,BLAKE2s,HMAC}.new
    passes: []
  - {names: "Crypto.Protocol.KDF.{PBKDF2,scrypt,bcrypt,HKDF}", passes: []}

  - {names: "Crypto.Cipher.{DES,DES3,ARC2,ARC4,Blowfish,CAST,XOR}.new", flag: weak-cipher}
  - names: Crypto.Cipher.AES.new
    when: {1|mode: [Crypto.Cipher.AES.MODE_ECB, 1, absent]}  # ECB is PyCrypto's default.
    flag: weak-cipher
  - {names: "Crypto.Cipher.{AES,DES,DES3,Blowfish}.new", only: {2|iv|IV|nonce: [constant]}, flag: fixed-nonce}
  - {names: "Crypto.Cipher.{ChaCha20,ChaCha20_Poly1305,Salsa20}.new", only: {nonce: [constant]}, flag: fixed-nonce}

  - names: ["Crypto.PublicKey.{RSA,DSA,ElGamal}.generate", "paramiko.{RSAKey,DSSKey}.generate", rsa.newkeys]
    when: {0|bits|nbits: [<2048]}
    flag: weak-key
  - {names: OpenSSL.crypto.PKey.generate_key, when: {1|bits: [<2048]}, flag: weak-key}
