# Weak algorithms, keys and checks of identity.
version: 1
rules:
  - id: weak-hash
    title: Weak hash function
    category: crypto_weak
    cwe: 328
    severity: medium
    once_per: [line, function]
    part_of: predictable-token
    by_purpose: true
    why: >-
      This hash function is broken: two inputs with the same digest can be made at will. It is also so
      fast that passwords hashed with it are easy to guess.
    fix: >-
      Use SHA-256 or better for integrity, and Argon2, scrypt or bcrypt for passwords.
    references:
      - https://cwe.mitre.org/data/definitions/328.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Password_Storage_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import hashlib


          def hash_password(password, salt):
              return hashlib.md5(salt + password).hexdigest()
        good: |
          import hashlib


          def hash_password(password, salt):
              return hashlib.scrypt(password, salt=salt, n=2**14, r=8, p=5).hex()

  - id: weak-random
    title: Predictable random numbers
    category: crypto_weak
    cwe: 330
    severity: medium
    by_purpose: true
    why: >-
      This generator is predictable: a few of its outputs give away all the others. Tokens, keys and
      passwords made with it can be guessed.
    fix: >-
      Use the operating system's secure generator for every value that must not be guessed.
    references:
      - https://cwe.mitre.org/data/definitions/330.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cryptographic_Storage_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import random


          def new_reset_token():
              return f"{random.getrandbits(128):032x}"
        good: |
          import secrets


          def new_reset_token():
              return secrets.token_hex(16)

  - id: weak-cipher
    title: Weak cipher or mode
    category: crypto_weak
    cwe: 327
    severity: medium
    why: >-
      This cipher or mode does not keep data secret: it is broken, or it lets patterns in the data show
      through.
    fix: >-
      Use authenticated encryption, such as AES-GCM or ChaCha20-Poly1305, with a fresh nonce for each
      message.
    references:
      - https://cwe.mitre.org/data/definitions/327.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cryptographic_Storage_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


          def encrypt(key, message):
              encryptor = Cipher(algorithms.AES(key), modes.ECB()).encryptor()
              return encryptor.update(message) + encryptor.finalize()
        good: |
          import os

          from cryptography.hazmat.primitives.ciphers.aead import AESGCM


          def encrypt(key, message):
              nonce = os.urandom(12)
              return nonce + AESGCM(key).encrypt(nonce, message, None)

  - id: fixed-nonce
    title: Cipher with a fixed IV or nonce
    category: crypto_weak
    cwe: 329
    severity: medium
    once_per: [file]
    why: >-
      With one IV for every message, equal beginnings show as equal ciphertext. In GCM, CTR and ChaCha20, two
      messages under one nonce give each other away.
    fix: >-
      Make a random IV or nonce for each message, and send it beside the ciphertext.
    references:
      - https://cwe.mitre.org/data/definitions/329.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cryptographic_Storage_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from Crypto.Cipher import AES


          def encrypt(key, message):
              return AES.new(key, AES.MODE_GCM, nonce=b"000000000000").encrypt_and_digest(message)
        good: |
          from Crypto.Cipher import AES


          def encrypt(key, message):
              cipher = AES.new(key, AES.MODE_GCM)
              return cipher.nonce, cipher.encrypt_and_digest(message)

  - id: weak-key
    title: Short key
    category: crypto_weak
    cwe: 326
    severity: medium
    why: >-
      The key is too short. The private key can be worked out from the public one, and then used to
      decrypt or sign.
    fix: >-
      Use at least 2048 bits for RSA and DSA, or an elliptic curve of at least 256 bits.
    references:
      - https://cwe.mitre.org/data/definitions/326.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cryptographic_Storage_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from cryptography.hazmat.primitives.asymmetric import rsa


          def new_signing_key():
              return rsa.generate_private_key(public_exponent=65537, key_size=1024)
        good: |
          from cryptography.hazmat.primitives.asymmetric import rsa


          def new_signing_key():
              return rsa.generate_private_key(public_exponent=65537, key_size=3072)

  - id: weak-tls-version
    title: Obsolete TLS version
    category: crypto_weak
    cwe: 327
    severity: medium
    why: >-
      SSL, TLS 1.0 and TLS 1.1 have flaws that let someone on the network read or alter traffic.
    fix: >-
      Require TLS 1.2 or later.
    references:
      - https://cwe.mitre.org/data/definitions/327.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Transport_Layer_Security_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import ssl


          def client_context():
              return ssl.SSLContext(ssl.PROTOCOL_TLSv1)
        good: |
          import ssl


          def client_context():
              context = ssl.create_default_context()
              context.minimum_version = ssl.TLSVersion.TLSv1_2
              return context

  - id: unverified-tls
    title: TLS certificate not verified
    category: crypto_weak
    cwe: 295
    severity: medium
    once_per: [function]
    why: >-
      The server's certificate or host name is not checked. Anyone on the network can pose as the
      server, and read or alter the traffic.
    fix: >-
      Leave verification on. For a private authority, give the client that authority's certificate.
    references:
      - https://cwe.mitre.org/data/definitions/295.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Transport_Layer_Security_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import requests


          def fetch_rates():
              return requests.get("https://rates.example.com/today", timeout=5, verify=False).json()
        good: |
          import requests


          def fetch_rates():
              return requests.get("https://rates.example.com/today", timeout=5).json()

  - id: unverified-host-key
    title: SSH host key not verified
    category: crypto_weak
    cwe: 295
    severity: medium
    why: >-
      An unknown SSH host key is accepted without question. Anyone on the network can pose as the
      server, and collect the passwords and data sent to it.
    fix: >-
      Load the known host keys, and reject all others.
    references:
      - https://cwe.mitre.org/data/definitions/295.html
    examples:
      python:
        bad: |
          import paramiko


          def connect():
              client = paramiko.SSHClient()
              client.load_system_host_keys()
              client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
              client.connect("backup.example.com")
              return client
        good: |
          import paramiko


          def connect():
              client = paramiko.SSHClient()
              client.load_system_host_keys()
              client.set_missing_host_key_policy(paramiko.RejectPolicy())
              client.connect("backup.example.com")
              return client
