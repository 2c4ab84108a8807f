# Hashes, ciphers, TLS, tokens and cookies.
version: 1

aliases:
  "{actix_web.cookie,axum_extra.extract.cookie,tower_cookies}.Cookie": cookie.Cookie
  rocket.http.Cookie: cookie.Cookie

calls:
  - {names: [md5.compute, "{md5.Md5,sha1.Sha1,md4.Md4}.{new,digest}"], flag: weak-hash}
  - names: [md5.compute, "{md5.Md5,sha1.Sha1,sha2.Sha{256,384,512}}.digest", blake3.hash, sha256.digest]
    effect: {mark: safe, note: turns it into a value that holds no free text}
  - {names: ["des.{Des,TdesEde2,TdesEde3}.new{,_from_slice}", "{rc4.Rc4,blowfish.Blowfish}.new{,_from_slice}"], flag: weak-cipher}
  - {names: rsa.RsaPrivateKey.new, when: {1: ["<2048"]}, flag: weak-key}
  - {names: openssl.rsa.Rsa.generate, when: {0: ["<2048"]}, flag: weak-key}
  - {names: "*.set_verify", only: {0: [openssl.ssl.SslVerifyMode.NONE]}, flag: unverified-tls, given: "the context must be a client's"}

  - {names: jsonwebtoken.decode, passes: [0], effect: {mark: conditional, note: accepts only what the key's holder wrote}}
  - names: ["jsonwebtoken.{dangerous_insecure_decode,dangerous.insecure_decode}", "*.insecure_disable_signature_validation"]
    flag: unverified-jwt
    given: nothing else must verify the token before its claims are trusted

  - {names: [cookie.Cookie.build, "cookie.CookieBuilder.{path,domain,max_age,expires,same_site,secure,http_only}"], passes: [], returns: cookie.CookieBuilder}
  - {names: cookie.Cookie.new, passes: [], returns: cookie.Cookie}
  - {names: [cookie.CookieBuilder.secure, cookie.Cookie.set_secure], only: {0: [false]}, flag: cookie-without-secure}
  - {names: [cookie.CookieBuilder.http_only, cookie.Cookie.set_http_only], only: {0: [false]}, flag: cookie-without-httponly}
