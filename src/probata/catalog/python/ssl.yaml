# TLS contexts: the standard library's and pyOpenSSL's.
version: 1

aliases:
  ssl.VerifyMode: ssl
  ssl._create_stdlib_context: ssl._create_unverified_context

types:
  - {names: ssl.UnverifiedContext, extends: ssl.SSLContext}

calls:
  # Turning verification off takes two settings. The first is reported, and the context's type remembers it.
  - {names: ssl.create_default_context, passes: [], returns: ssl.SSLContext}
  - names: ssl._create_unverified_context
    unless: {cert_reqs: [ssl.CERT_REQUIRED]}
    flag: unverified-tls
    returns: ssl.UnverifiedContext
  - names: ssl.SSLContext.check_hostname=
    only: {0: [false]}
    flag: unverified-tls
    becomes: ssl.UnverifiedContext
  - names: ssl.SSLContext.verify_mode=
    only: {0: [ssl.CERT_NONE]}
    flag: unverified-tls
    becomes: ssl.UnverifiedContext
  - {names: "ssl.UnverifiedContext.{check_hostname=,verify_mode=}", passes: []}
  # A server's context has no host name to check, and asks for no certificate by default.
  - {names: ssl.SSLContext, only: {0|protocol: [ssl.PROTOCOL_TLS_SERVER]}, returns: ssl.UnverifiedContext}
  - names: ssl.create_default_context
    only: {0|purpose: [ssl.Purpose.CLIENT_AUTH]}
    returns: ssl.UnverifiedContext
  - names: ssl.wrap_socket
    when: {4|cert_reqs: [ssl.CERT_NONE, absent]}
    unless: {3|server_side: [true]}
    flag: unverified-tls

  - names: ssl.SSLContext
    when:
      0|protocol: &old [ssl.PROTOCOL_SSLv2, ssl.PROTOCOL_SSLv3, ssl.PROTOCOL_TLSv1, ssl.PROTOCOL_TLSv1_1]
    flag: weak-tls-version
  - names: [ssl.wrap_socket, ssl.get_server_certificate, urllib3.PoolManager]
    when: {ssl_version: *old}
    flag: weak-tls-version
  - names: ssl.SSLContext.{minimum_version=,maximum_version=}
    when: {0: [ssl.TLSVersion.SSLv3, ssl.TLSVersion.TLSv1, ssl.TLSVersion.TLSv1_1]}
    flag: weak-tls-version

  - names: OpenSSL.SSL.Context
    when:
      0|method:
        - OpenSSL.SSL.SSLv2_METHOD
        - OpenSSL.SSL.SSLv3_METHOD
        - OpenSSL.SSL.TLSv1_METHOD
        - OpenSSL.SSL.TLSv1_1_METHOD
    flag: weak-tls-version
  - names: OpenSSL.SSL.Context.set_verify
    only: {0|mode: [OpenSSL.SSL.VERIFY_NONE]}
    flag: unverified-tls
    given: the context must be a client's
