# Digests, OpenSSL, random numbers and JWT.
version: 1

calls:
  - {names: "{,OpenSSL.}Digest.{MD5,SHA1}{,.digest,.hexdigest,.base64digest,.file}", flag: weak-hash}
  - {names: "OpenSSL.Digest{,.digest,.hexdigest}", when: {0: ["~(?i)^(md[245]|sha-?1)$"]}, flag: weak-hash}
  - names: ["{,OpenSSL.}Digest.{MD5,SHA1,SHA2,SHA256,SHA384,SHA512}.hexdigest", "OpenSSL.{Digest,HMAC}.hexdigest", BCrypt.Password.create]
    passes: ["*"]
    effect: {mark: safe, note: turns it into a value that holds no free text}
  - {names: "OpenSSL.Cipher{,.Cipher}", when: {0: ["~(?i)^(des|rc[24]|bf|blowfish|cast|idea|seed)|-ecb$"]}, flag: weak-cipher}
  - {names: "OpenSSL.PKey.{RSA,DSA,DH}{,.generate}", when: {0: ["<2048"]}, flag: weak-key}
  - {names: [Kernel.rand, "Random.{rand,bytes}"], flag: weak-random, seldom: true, passes: []}
  - {names: ["SecureRandom.{hex,uuid,base64,base58,urlsafe_base64,alphanumeric,random_number}", "{ActiveSupport.SecurityUtils,Rack.Utils}.secure_compare"], passes: []}
  - {names: JWT.decode, only: {2: [false]}, flag: unverified-jwt}
  - {names: JWT.decode, when: {algorithm|algorithms: [none]}, flag: unverified-jwt}
  - {names: JWT.decode, passes: [0], effect: {mark: decoded}}
  - {names: JWT.decode, unless: {2: [false]}, effect: &signed {mark: conditional, note: accepts only what the key's holder wrote}}
  - {names: "*.{decrypt_and_verify,verified}", passes: [0], effect: *signed}
