# Hashes and random numbers in the standard library.
version: 1

calls:
  - names: hashlib.{md5,sha1}
    flag: weak-hash
    unless: {usedforsecurity: [false]}
    because: the call says that security does not rest on it
  - names: hashlib.new
    when: {0|name: ["~(?i)^(md[245]|sha-?1?)$"]}
    flag: weak-hash
    unless: {usedforsecurity: [false]}
    because: the call says that security does not rest on it
  - names: hashlib.{new,md5,sha1,sha224,sha256,sha384,sha512,sha3_256,sha3_512,blake2b,blake2s,pbkdf2_hmac,scrypt}
    passes: []

  - names: random.Random
    passes: []
  - names:
      - "{random,random.Random}.{random,randint,randrange,getrandbits,randbytes,choice,choices,sample,uniform}"
      - "{random,random.Random}.{normalvariate,gauss,triangular}"
    flag: weak-random
  - names: ["{random,random.Random}.{randint,randrange,getrandbits,uniform}"]
    passes: []
