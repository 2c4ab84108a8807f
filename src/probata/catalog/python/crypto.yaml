# Hashes and random numbers: the standard library's, NumPy's, and the password hashers.
version: 1

aliases:
  numpy.random.RandomState: numpy.random.Generator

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
  - names:
      - passlib.hash.{hex_md4,hex_md5,hex_sha1,nthash,lmhash,mysql323,mysql41}.{hash,encrypt}
      - passlib.hash.{des_crypt,bsdi_crypt,md5_crypt,apr_md5_crypt}.{hash,encrypt}
      - passlib.hash.ldap_{md5,sha1,salted_md5,salted_sha1}.{hash,encrypt}
    flag: weak-hash
    passes: []
  # The first scheme is the one that new hashes use. Later ones only check old hashes.
  - names: passlib.context.CryptContext
    only:
      0|schemes: ["~^((hex|ldap|ldap_salted)_(md[45]|sha1)|(des|bsdi|md5|apr_md5)_crypt|nthash|lmhash)$"]
    flag: weak-hash
  - names: werkzeug.security.generate_password_hash
    when: {1|method: ["~^(md5|sha1)$"]}
    flag: weak-hash

  # A digest holds none of the text that it was made from.
  - names:
      - hashlib.{new,md5,sha1,sha224,sha256,sha384,sha512,sha3_224,sha3_256,sha3_384,sha3_512}
      - hashlib.{shake_128,shake_256,blake2b,blake2s,pbkdf2_hmac,scrypt,file_digest}
      - hmac.{new,digest,HMAC,compare_digest}
      - zlib.{crc32,adler32}
      - uuid.{uuid3,uuid5}
      - crypt.crypt
      - bcrypt.{hashpw,checkpw,kdf}
      - argon2.PasswordHasher.{hash,verify}
      - passlib.context.CryptContext.{hash,encrypt,verify}
      - passlib.hash.{argon2,bcrypt,bcrypt_sha256,scrypt,pbkdf2_sha256,pbkdf2_sha512}.{hash,encrypt,verify}
      - passlib.hash.{sha256_crypt,sha512_crypt}.{hash,encrypt,verify}
      - "{werkzeug.security,flask_bcrypt,flask_bcrypt.Bcrypt}.{generate,check}_password_hash"
      - django.contrib.auth.hashers.{make_password,check_password}
    passes: []
  # Nor does a signed token, which is in Base64.
  - names: ["{jwt,jose.jwt}.encode", "itsdangerous.URLSafe{,Timed}Serializer.dumps"]
    passes: []

  - names:
      - "{random,random.Random}.{random,randint,randrange,getrandbits,randbytes,choice,choices,sample}"
      - "{random,random.Random}.{uniform,normalvariate,gauss,triangular}"
    flag: weak-random
  # NumPy is mostly used for statistics, so only the calls that could make a token count.
  - names: ["{numpy.random,numpy.random.Generator}.{bytes,randint,choice}", numpy.random.Generator.integers]
    flag: weak-random
  - {names: [numpy.random.default_rng, numpy.random.Generator], passes: [], returns: numpy.random.Generator}
  - names:
      - random.Random
      - "{random,random.Random,random.SystemRandom}.{randint,randrange,getrandbits,randbytes,uniform}"
      - secrets.{token_bytes,token_hex,token_urlsafe,randbelow,randbits,compare_digest}
      - os.urandom
    passes: []
