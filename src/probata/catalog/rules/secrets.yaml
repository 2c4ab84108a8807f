# Credentials that are written into a file.
version: 1
rules:
  - id: hardcoded-credential
    title: Hard-coded credential
    category: secret_leak
    cwe: 798
    severity: high
    once_per: [line, value, table, list]
    why: >-
      A password or a signing key is written into the file. Everyone who can read the repository, its
      history or a build of it can use the credential.
    fix: >-
      Replace the credential, since the history keeps this one. Read the new one from the environment or a
      secret store, with no literal to fall back on.
    references:
      - https://cwe.mitre.org/data/definitions/798.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask

          app = Flask(__name__)
          app.secret_key = "marmalade"
        good: |
          import os

          from flask import Flask

          app = Flask(__name__)
          app.secret_key = os.environ["SESSION_SECRET"]
      yaml:
        file: config/mail.yaml
        bad: |
          user: newsletter
          password: marmalade7
        good: |
          user: newsletter
          password: ${MAIL_PASSWORD}

  - id: connection-string-password
    title: Password in a connection string
    category: secret_leak
    cwe: 798
    severity: high
    once_per: [value]
    why: >-
      A URL holds a password, beside the account and the server that it is for. Everyone who can read it and
      reach the server can sign in.
    fix: >-
      Change the password, since the history keeps this one. Read the URL, or the password in it, from the
      environment or a secret store.
    references:
      - https://cwe.mitre.org/data/definitions/798.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          DATABASE_URL = "postgresql://shop:marmalade@db.shop.internal/shop"
        good: |
          import os

          DATABASE_URL = os.environ["DATABASE_URL"]

  - id: service-token
    title: Token for a service
    category: secret_leak
    cwe: 798
    severity: high
    once_per: [value]
    why: >-
      The file holds a token or an API key for a service. Such tokens are searched for automatically, and
      whoever finds one can act as its owner.
    fix: >-
      Revoke the token with its issuer, and check the record of its use. Read the new one from the environment
      or a secret store.
    references:
      - https://cwe.mitre.org/data/definitions/798.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Secrets_Management_Cheat_Sheet.html
    examples:
      shell:
        file: release.sh
        bad: |
          curl -H "Authorization: Bearer q7RkT2mZx9Lw" https://builds.shop.internal/release
        good: |
          curl -H "Authorization: Bearer $RELEASE_TOKEN" https://builds.shop.internal/release

  - id: private-key
    title: Private key
    category: secret_leak
    cwe: 321
    severity: high
    why: >-
      The file holds a private key. Whoever has a copy can sign or sign in as its owner, and may be able to
      read what was encrypted for it.
    fix: >-
      Make a new key, and revoke this one wherever it is trusted. Keep the new one outside the repository, and
      read it at run time.
    references:
      - https://cwe.mitre.org/data/definitions/321.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Key_Management_Cheat_Sheet.html
    examples:
      yaml:
        file: config/signing.yaml
        # The body is made up, and the escape keeps this file itself free of a key's header.
        bad: "key: |\n  -----\x42EGIN PRIVATE KEY-----\n  q7RkT2mZx9LwB4nVc8JdH3sYp6GfA1uXe5KtW0bNi7MzQ2rDv9CjL4hSo8FyE3gU\n  -----END PRIVATE KEY-----\n"
        good: |
          key_file: /run/secrets/signing.pem
