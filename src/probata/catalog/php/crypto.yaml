# Hashes, ciphers, keys and random numbers.
version: 1

calls:
  - {names: "builtins.{md5,sha1}", flag: weak-hash}
  - {names: "builtins.{hash,hash_init}", when: {0|algo: &broken ["~(?i)^(md[245]|sha1)$"]}, flag: weak-hash}
  - {names: builtins.openssl_digest, when: {1: *broken}, flag: weak-hash}
  # A digest that is asked for as raw bytes may hold any of them, and inputs can be tried until it does.
  - {names: "builtins.{md5,sha1,md5_file,sha1_file,hash,hash_file,hash_hmac,hash_pbkdf2,password_hash,openssl_digest}", passes: ["*"]}
  - names: builtins.{md5,sha1,md5_file,sha1_file}
    only: {1|binary: &in-hex [absent, false]}
    effect: &digest {mark: safe, note: turns it into a value that holds no free text}
  - {names: "builtins.{hash,hash_file,openssl_digest}", only: {2|binary: *in-hex}, effect: *digest}
  - {names: builtins.hash_hmac, only: {3|binary: *in-hex}, effect: *digest}
  - {names: builtins.hash_pbkdf2, only: {5|binary: *in-hex}, effect: *digest}
  - {names: builtins.password_hash, effect: *digest}
  - {names: builtins.crypt, passes: [1|salt]}  # Its result starts with the salt, as it was given.
  - {names: "builtins.{rand,mt_rand,uniqid,lcg_value,str_shuffle}", flag: weak-random, passes: []}
  - {names: "builtins.{random_int,random_bytes,password_verify,openssl_encrypt,openssl_decrypt}", passes: []}
  - names: builtins.openssl_{encrypt,decrypt}
    when: {1|cipher_algo: ["~(?i)^(des|rc[24]|bf|blowfish|cast|idea|seed)|-ecb$"]}
    flag: weak-cipher
  - names: builtins.mcrypt_{encrypt,decrypt,module_open}
    when: {0: [builtins.MCRYPT_DES, builtins.MCRYPT_3DES, builtins.MCRYPT_BLOWFISH, builtins.MCRYPT_RC2, builtins.MCRYPT_ARCFOUR]}
    flag: weak-cipher
  - {names: "builtins.mcrypt_{encrypt,decrypt}", when: {3: [builtins.MCRYPT_MODE_ECB, ecb]}, flag: weak-cipher}
  - names: builtins.openssl_pkey_new
    when: {0.private_key_bits: ["<2048"]}
    unless: {0.private_key_type: [builtins.OPENSSL_KEYTYPE_EC]}
    flag: weak-key
