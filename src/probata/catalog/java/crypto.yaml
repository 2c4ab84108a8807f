# The JCA, random numbers, TLS and SSH.
version: 1

aliases:
  javax.net.ssl.X509ExtendedTrustManager: javax.net.ssl.X509TrustManager

types:
  # A variable of the type `Random` may hold a secure generator, so only one that is seen to be made counts.
  - {names: java.util.PlainRandom}

calls:
  - names: [java.security.MessageDigest.getInstance, org.apache.commons.codec.digest.DigestUtils.getDigest]
    when: {0: ["~(?i)^(md[245]|sha-?1?)$"]}
    flag: weak-hash
  - {names: java.security.Signature.getInstance, when: {0: ["~(?i)^(md[25]|sha-?1)with"]}, flag: weak-hash}
  - names:
      - org.apache.commons.codec.digest.DigestUtils.{md2,md5,sha,sha1}{,Hex}
      - org.springframework.util.DigestUtils.md5Digest{,AsHex}
      - org.springframework.security.crypto.password.{Md4,LdapSha}PasswordEncoder
      - com.google.common.hash.Hashing.{md5,sha1}
    flag: weak-hash
    passes: []
  - names:
      - java.security.MessageDigest.{digest,update}
      - javax.crypto.{Mac,Cipher}.doFinal
      - org.apache.commons.codec.digest.DigestUtils.sha{256,384,512}{,Hex}
      - org.springframework.security.crypto.{password.PasswordEncoder,bcrypt.BCryptPasswordEncoder}.{encode,matches}
    passes: []
  # With no mode named, a block cipher uses ECB.
  - names: javax.crypto.Cipher.getInstance
    when: {0: ['~(?i)^(des|desede|tripledes|rc[24]|arcfour|blowfish)\b|^aes(_\d+)?(/ecb|$)|^pbewith\w*(des|rc[24])']}
    flag: weak-cipher
  - {names: javax.crypto.NullCipher, flag: weak-cipher}
  - {names: java.security.KeyPairGenerator.getInstance, when: {0: ["~(?i)^(rsa|dsa|dh|diffiehellman)$"]}, returns: java.security.ModulusGenerator}
  - {names: [java.security.ModulusGenerator.initialize, java.security.spec.RSAKeyGenParameterSpec], when: {0: ["<2048"]}, flag: weak-key}

  - {names: [java.util.Random, java.util.SplittableRandom, java.util.concurrent.ThreadLocalRandom.current], passes: [], returns: java.util.PlainRandom}
  - names:
      - java.util.PlainRandom.{next{Int,Long,Float,Double,Gaussian,Bytes,Boolean},ints,longs,doubles}
      - java.lang.{Math,StrictMath}.random
    flag: weak-random
    passes: []

  - {names: javax.net.ssl.SSLContext.getInstance, when: {0: ['~^(SSLv[23]|TLSv1(\.1)?)$']}, flag: weak-tls-version}
  - {names: "*.setEnabledProtocols", when: {0: ['~^(SSLv3|TLSv1(\.1)?)$']}, flag: weak-tls-version}
  - {names: "javax.net.ssl.X509TrustManager.checkServerTrusted<empty>", flag: unverified-tls}
  - names: ["*.{setHostnameVerifier,setSSLHostnameVerifier,hostnameVerifier}", java.net.URLConnection.setDefaultHostnameVerifier]
    only: {0: [true, org.apache.http.conn.ssl.NoopHostnameVerifier.INSTANCE]}
    flag: unverified-tls
  - {names: "*.loadTrustMaterial", when: {"*": [true, org.apache.http.conn.ssl.TrustAllStrategy.INSTANCE]}, flag: unverified-tls}
  - {names: "*.trustManager", when: {0: [io.netty.handler.ssl.util.InsecureTrustManagerFactory.INSTANCE]}, flag: unverified-tls}
  - {names: "org.apache.http.conn.ssl.{NoopHostnameVerifier,AllowAllHostnameVerifier,TrustAllStrategy,TrustSelfSignedStrategy}", flag: unverified-tls}
  - {names: ["*.setConfig", com.jcraft.jsch.JSch.setConfig], when: {0: [StrictHostKeyChecking], 1: ["no"]}, flag: unverified-host-key}
