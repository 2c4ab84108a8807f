# Every framework calls it `set_cookie`, and gives the flags the same names.
version: 1

calls:
  - names: "*.{set_cookie,set_signed_cookie,set_secure_cookie}"
    when: {secure: [false, absent]}
    unless: {1|value: ["", absent]}
    flag: cookie-without-secure
  - names: "*.{set_cookie,set_signed_cookie,set_secure_cookie}"
    when: {httponly: [false, absent]}
    unless: {1|value: ["", absent]}
    flag: cookie-without-httponly
