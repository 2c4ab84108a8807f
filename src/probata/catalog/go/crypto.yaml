# Hashes, ciphers, random numbers, TLS, tokens and CORS.
version: 1

aliases:
  "{math/rand/v2,golang.org/x/exp/rand}": math/rand
  "github.com/{golang-jwt/jwt{,/v4,/v5},dgrijalva/jwt-go}": jwt
  "github.com/{rs/cors,go-chi/cors,gin-contrib/cors}": cors

calls:
  - {names: ["crypto/{md5,sha1}.{New,Sum}", golang.org/x/crypto/md4.New], flag: weak-hash}
  - names: ["crypto/{md5,sha1}.Sum", "crypto/sha256.Sum{224,256}", "crypto/sha512.Sum{384,512}", golang.org/x/crypto/bcrypt.GenerateFromPassword]
    effect: {mark: safe, note: turns it into a value that holds no free text}
  - {names: ["crypto/des.New{,TripleDES}Cipher", crypto/rc4.NewCipher, "golang.org/x/crypto/{blowfish,tea,xtea,cast5}.NewCipher"], flag: weak-cipher}
  - {names: "crypto/cipher.New{CBCEncrypter,CFBEncrypter,CTR,OFB}", only: {1: [constant]}, flag: fixed-nonce}
  - {names: "crypto/cipher.NewGCM{,WithNonceSize,WithTagSize}", passes: [], returns: crypto/cipher.AEAD}
  - {names: crypto/cipher.AEAD.Seal, only: {1: [constant]}, flag: fixed-nonce}
  - {names: crypto/rsa.GenerateKey, when: {1: ["<2048"]}, flag: weak-key}
  - {names: math/rand.New, passes: [], returns: math/rand.Rand}
  - {names: "math/rand.{,Rand.}{Int,Intn,IntN,Int31,Int31n,Int63,Int63n,Int32,Int32N,Int64,Int64N,Uint32,Uint64,Float64,Read}", flag: weak-random, passes: []}

  - {names: crypto/tls.Config, only: {InsecureSkipVerify: [true], ClientAuth: [absent]}, unless: {VerifyPeerCertificate: [given], VerifyConnection: [given]}, because: the program verifies the peer by itself, flag: unverified-tls}
  # The setting does nothing in a server, and peers that ask for each other's certificates mostly pin them.
  - names: crypto/tls.Config
    only: {InsecureSkipVerify: [true], ClientAuth: [given], VerifyPeerCertificate: [absent], VerifyConnection: [absent]}
    flag: unverified-tls
    given: the settings must also serve a client, which does not check the peer's certificate afterwards
    seldom: true
  - {names: [crypto/tls.Config.InsecureSkipVerify=], only: {0: [true]}, flag: unverified-tls}
  - {names: crypto/tls.Config, when: {MinVersion: &old [crypto/tls.VersionSSL30, crypto/tls.VersionTLS10, crypto/tls.VersionTLS11]}, flag: weak-tls-version}
  - {names: crypto/tls.Config.MinVersion=, when: {0: *old}, flag: weak-tls-version}
  - {names: ssh.InsecureIgnoreHostKey, flag: unverified-host-key}

  - {names: jwt.NewParser, returns: jwt.Parser}
  - {names: "{jwt.Parser,*}.ParseUnverified", flag: unverified-jwt, given: nothing else must verify the token before its claims are trusted}
  # A forged token's claims come back too, beside the error, and a signed claim may be a user's own text.
  - {names: "jwt.{,Parser.}Parse{,WithClaims}", effect: {mark: conditional, note: accepts only what the key's holder wrote}}

  - {names: cors.Options, when: {AllowedOrigins: ["*"], AllowCredentials: [true]}, flag: permissive-cors, given: &echoed the library must answer a wildcard with the request's own origin}
  - {names: cors.Config, when: {AllowOrigins: ["*"], AllowCredentials: [true]}, flag: permissive-cors, given: *echoed}
  - {names: "cors.{Options,Config,DefaultConfig}", op: object}
  # The origin that a function accepts is sent back. Beside a wildcard, the rows above report it.
  - names: &cors "cors.{New,Handler}"
    only: {0.AllowOriginFunc: [agrees], 0.AllowCredentials: [true]}
    unless: &wildcard {0.AllowedOrigins: ["*"], 0.AllowOrigins: ["*"]}
    flag: permissive-cors
  - {names: *cors, only: {0.AllowOriginRequestFunc: [agrees], 0.AllowCredentials: [true]}, unless: *wildcard, flag: permissive-cors}
