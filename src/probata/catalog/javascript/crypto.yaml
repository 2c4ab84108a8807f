# Hashes, ciphers, keys and signed tokens.
version: 1

aliases:
  bcryptjs: bcrypt

calls:
  - {names: "crypto.{createHash,hash}", when: {0: ["~(?i)^(rsa-)?(md[245]|sha-?1?)$"]}, flag: weak-hash}
  - {names: [md5, sha1, js-md5, "crypto-js.{MD5,SHA1}", "crypto-js/{md5,sha1}"], flag: weak-hash, passes: []}
  - {names: "crypto.create{Hash,Hmac,Sign}", passes: [], returns: crypto.Hash}
  - {names: "crypto.Hash.{update,digest,sign}", passes: [], returns: self}
  - {names: "crypto.create{Cipher,Decipher}iv", when: {0: ["~(?i)^(des|rc[24]|bf|blowfish|cast|idea)|ecb$"]}, flag: weak-cipher}
  - {names: ["crypto.create{Cipher,Decipher}", "crypto-js.{DES,TripleDES,RC4}.encrypt"], flag: weak-cipher}
  - {names: crypto.createCipheriv, only: {2: [constant]}, flag: fixed-nonce}
  - {names: "crypto.generateKeyPair{,Sync}", when: {1.modulusLength: ["<2048"]}, flag: weak-key}
  - {names: crypto.createDiffieHellman, when: {0: ["<2048"]}, flag: weak-key}
  - {names: crypto.pseudoRandomBytes, flag: weak-random}
  - names:
      - crypto.{hash,randomBytes,randomUUID,randomInt,timingSafeEqual,{pbkdf2,scrypt}{,Sync}}
      - "{bcrypt.{hash,compare}{,Sync},argon2.{hash,verify},jsonwebtoken.{sign,verify}}"
    passes: []

  # These only look inside a token, which is often done before or after it is verified.
  - names: [jsonwebtoken.decode, jose.decodeJwt, jose.UnsecuredJWT.decode]
    sink: {unverified-jwt: 0}
    given: the token must not be verified elsewhere before what it says is trusted
  - {names: jsonwebtoken.verify, when: {2.algorithms: ["~(?i)^none$"]}, flag: unverified-jwt}
