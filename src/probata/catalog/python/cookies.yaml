# Cookies. Every framework calls it `set_cookie`, and nearly all give the flags the same names.
version: 1

calls:
  - names: &setters "*.{set_cookie,set_signed_cookie,set_secure_cookie}"
    when: {secure: [false, absent]}
    unless: {1|value: ["", null, absent]}
    flag: cookie-without-secure
  - names: *setters
    when: {httponly: [false, absent]}
    unless: {1|value: ["", null, absent]}
    flag: cookie-without-httponly

  # Falcon and Sanic set `Secure` by default, and Falcon `HttpOnly` too.
  - names: [falcon.Response.set_cookie, sanic.HTTPResponse.add_cookie]
    when: {secure: [false]}
    flag: cookie-without-secure
  - {names: falcon.Response.set_cookie, when: {http_only: [false]}, flag: cookie-without-httponly}
  - {names: sanic.HTTPResponse.add_cookie, when: {httponly: [false, absent]}, flag: cookie-without-httponly}
