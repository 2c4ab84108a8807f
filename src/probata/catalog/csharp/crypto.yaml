# System.Security.Cryptography, random numbers and TLS.
version: 1

aliases:
  System.Security.Cryptography.MD5{CryptoServiceProvider,Cng}: System.Security.Cryptography.MD5.Create
  System.Security.Cryptography.SHA1{CryptoServiceProvider,Cng,Managed}: System.Security.Cryptography.SHA1.Create

types:
  - {names: [System.Security.Cryptography.CipherMode, System.Security.Authentication.SslProtocols, System.Net.SecurityProtocolType]}

attributes:
  - {names: System.Random.Shared, type: System.Random}

calls:
  - {names: "System.Security.Cryptography.{MD5,SHA1}.{Create,HashData,HashDataAsync}", flag: weak-hash, passes: []}
  - {names: System.Security.Cryptography.HashAlgorithm.Create, when: {0: ["~(?i)(md5|sha-?1?)$"]}, flag: weak-hash}
  - {names: ["System.Security.Cryptography.{,HMAC}SHA{256,384,512}.HashData{,Async}", "*.ComputeHash{,Async}", "BCrypt.Net.BCrypt.{HashPassword,Verify}"], passes: []}
  - {names: "System.Security.Cryptography.{DES,TripleDES,RC2}{.Create,CryptoServiceProvider}", flag: weak-cipher}
  - {names: "*.Mode=", when: {0: [System.Security.Cryptography.CipherMode.ECB]}, flag: weak-cipher}
  - {names: "System.Security.Cryptography.{RSA,DSA}{.Create,CryptoServiceProvider}", when: {0: ["<2048"]}, flag: weak-key}
  - {names: "System.Random.Next{,Int64,Double,Single,Bytes}", flag: weak-random, passes: []}
  - names: "*.{SslProtocols,EnabledSslProtocols,SecurityProtocol}="
    only:
      0:
        - System.Security.Authentication.SslProtocols.Ssl3
        - System.Security.Authentication.SslProtocols.Tls
        - System.Security.Authentication.SslProtocols.Tls11
        - System.Net.SecurityProtocolType.Ssl3
        - System.Net.SecurityProtocolType.Tls
        - System.Net.SecurityProtocolType.Tls11
    flag: weak-tls-version
