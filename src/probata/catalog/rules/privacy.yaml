# Passwords, tokens and personal data where they do not belong.
version: 1
rules:
  - id: sensitive-data-in-log
    title: Sensitive data in a log
    category: data_leak
    cwe: 532
    severity: medium
    once_per: [function, habit]
    why: >-
      Logs are kept longer, copied further and read by more people than the data's own store, and are
      seldom encrypted or erased on request.
    fix: >-
      Log an id, or a masked form, in place of the value.
    references:
      - https://cwe.mitre.org/data/definitions/532.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Logging_Cheat_Sheet.html
      - GDPR Article 32
      - PCI DSS 3.5.1
      - PCI DSS 8.3.2
      - HIPAA 164.312(a)(1)
    examples:
      python:
        bad: |
          import logging

          log = logging.getLogger(__name__)


          def note_attempt(user_id, password):
              log.info("login by %d with %s", user_id, password)
        good: |
          import logging

          log = logging.getLogger(__name__)


          def note_attempt(user_id, password):
              log.info("login by %d", user_id)

  - id: sensitive-data-in-file
    title: Sensitive data in a file
    category: data_leak
    cwe: 313
    severity: medium
    why: >-
      The value is written to a file as it is, where backups, other accounts and anyone who finds the file
      can read it.
    fix: >-
      Leave the value out, or encrypt it with a key that is kept elsewhere.
    references:
      - https://cwe.mitre.org/data/definitions/313.html
      - GDPR Article 32
      - PCI DSS 3.5.1
      - HIPAA 164.312(a)(2)(iv)
    examples:
      python:
        bad: |
          def record_sale(order):
              with open("sales.csv", "a") as sales:
                  sales.write(f"{order.id},{order.card_number}\n")
        good: |
          def record_sale(order):
              with open("sales.csv", "a") as sales:
                  sales.write(f"{order.id},{order.card_number[-4:]}\n")

  - id: sensitive-data-in-url
    title: Sensitive data in a URL
    category: data_leak
    cwe: 598
    severity: medium
    why: >-
      Addresses are recorded by servers, proxies and browser histories, and are passed on in the Referer
      header, even over HTTPS.
    fix: >-
      Send the value in the request's body or in a header.
    references:
      - https://cwe.mitre.org/data/definitions/598.html
      - GDPR Article 32
      - PCI DSS 8.3.2
      - HIPAA 164.312(e)(1)
    examples:
      python:
        bad: |
          import requests


          def log_in(name, password):
              requests.post("https://id.example.com/login", params={"name": name, "password": password})
        good: |
          import requests


          def log_in(name, password):
              requests.post("https://id.example.com/login", json={"name": name, "password": password})

  - id: sensitive-data-in-response
    title: Sensitive data in a response
    category: data_leak
    cwe: 200
    severity: medium
    why: >-
      The value is sent to the client, which has no need of it, and where caches, extensions and scripts
      can read it.
    fix: >-
      Build the response from a list of the fields that the client needs, and mask the rest.
    references:
      - https://cwe.mitre.org/data/definitions/200.html
      - GDPR Article 25
      - PCI DSS 3.4.1
      - HIPAA 164.502(b)
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.get("/me")
          @login_required
          def me():
              return {"name": current_user.name, "password": current_user.password_hash}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.get("/me")
          @login_required
          def me():
              return {"name": current_user.name}

  - id: stack-trace-exposure
    title: Stack trace sent to the client
    category: data_leak
    cwe: 209
    severity: medium
    once_per: [habit]
    why: >-
      A stack trace shows paths, versions, queries and often the data in hand, all of which guide an
      attack. PCI DSS 6.2.4 and GDPR Article 32 ask that errors give none of it away.
    fix: >-
      Log the trace, and send the client a short message with an id to look it up by.
    references:
      - https://cwe.mitre.org/data/definitions/209.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Error_Handling_Cheat_Sheet.html
      - GDPR Article 32
      - PCI DSS 6.2.4
    examples:
      python:
        bad: |
          import traceback

          from flask import Flask, request

          app = Flask(__name__)


          @app.errorhandler(Exception)
          def failed(error):
              return {"error": traceback.format_exc()}, 500
        good: |
          import traceback

          from flask import Flask, request

          app = Flask(__name__)


          @app.errorhandler(Exception)
          def failed(error):
              app.logger.error(traceback.format_exc())
              return {"error": "Something went wrong."}, 500

  - id: plaintext-password
    title: Password stored in plain text
    category: compliance
    cwe: 256
    severity: medium
    once_per: [subject]
    why: >-
      Passwords are kept as users typed them. One leak of the database, or of a backup, gives away every
      account, here and wherever the password is used again.
    fix: >-
      Store and compare only the output of a password hasher, such as Argon2id, scrypt or bcrypt.
    references:
      - https://cwe.mitre.org/data/definitions/256.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Password_Storage_Cheat_Sheet.html
      - GDPR Article 32
      - PCI DSS 8.3.2
      - HIPAA 164.312(d)
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required
          from werkzeug.security import generate_password_hash

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.post("/signup")
          def sign_up():
              password = request.form["password"]
              db.session.add(User(name=request.form["name"], password=password))
              db.session.commit()
              return {}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required
          from werkzeug.security import generate_password_hash

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.post("/signup")
          def sign_up():
              password = request.form["password"]
              db.session.add(User(name=request.form["name"], password=generate_password_hash(password)))
              db.session.commit()
              return {}

  - id: fast-password-hash
    title: Password under a fast hash
    category: compliance
    cwe: 916
    severity: medium
    why: >-
      A general-purpose hash is built for speed, so whoever gets the hashes can try billions of guesses a
      second, salted or not.
    fix: >-
      Use a password hasher, such as Argon2id, scrypt or bcrypt.
    references:
      - https://cwe.mitre.org/data/definitions/916.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Password_Storage_Cheat_Sheet.html
      - GDPR Article 32
      - PCI DSS 8.3.2
      - HIPAA 164.312(d)
    examples:
      python:
        bad: |
          import hashlib


          def digest_of(password, salt):
              return hashlib.sha256(salt + password.encode()).hexdigest()
        good: |
          import hashlib


          def digest_of(password, salt):
              return hashlib.scrypt(password.encode(), salt=salt, n=2**14, r=8, p=5).hex()

  - id: cleartext-transport
    title: Sensitive data sent unencrypted
    category: compliance
    cwe: 319
    severity: medium
    why: >-
      Anyone on the network between the two ends can read it or change it. PCI DSS 4.2.1 and HIPAA
      164.312(e) require encryption in transit.
    fix: >-
      Use HTTPS, or the protocol's TLS form, and verify the certificate.
    references:
      - https://cwe.mitre.org/data/definitions/319.html
      - GDPR Article 32
      - PCI DSS 4.2.1
      - HIPAA 164.312(e)(1)
    examples:
      python:
        bad: |
          import requests


          def charge(card_number):
              requests.post("http://pay.example.com/charges", json={"card": card_number})
        good: |
          import requests


          def charge(card_number):
              requests.post("https://pay.example.com/charges", json={"card": card_number})

  - id: error-detail-exposure
    title: Error's text sent to the client
    category: data_leak
    cwe: 209
    severity: low
    once_per: [habit]
    why: >-
      The text of an unexpected error is written for developers. It can hold a query, a path, a host's name
      or another user's data, and it tells an attacker how each attempt went.
    fix: >-
      Log the error, and send the client a fixed message.
    references:
      - https://cwe.mitre.org/data/definitions/209.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Error_Handling_Cheat_Sheet.html
      - PCI DSS 6.2.4
    examples:
      python:
        bad: |
          from flask import Flask

          from shop.stock import count_stock

          app = Flask(__name__)


          @app.get("/stock")
          def stock():
              try:
                  return {"count": count_stock()}
              except Exception as error:
                  return {"error": str(error)}, 500
        good: |
          from flask import Flask

          from shop.stock import count_stock

          app = Flask(__name__)


          @app.get("/stock")
          def stock():
              try:
                  return {"count": count_stock()}
              except Exception:
                  app.logger.exception("The stock could not be counted.")
                  return {"error": "Try again later."}, 500

  - id: query-logging
    title: Database statements printed with their values
    category: data_leak
    cwe: 532
    severity: low
    once_per: [file]
    why: >-
      The driver prints every statement with the values in it, so passwords, tokens and personal data end up
      in the server's log.
    fix: >-
      Turn the tracing on only in development.
    references:
      - https://cwe.mitre.org/data/definitions/532.html
      - GDPR Article 32
    examples:
      python:
        bad: |
          from sqlalchemy import create_engine

          engine = create_engine("sqlite:///shop.db", echo=True)
        good: |
          from sqlalchemy import create_engine

          engine = create_engine("sqlite:///shop.db")

  - id: plaintext-sensitive-column
    title: Card or identity number stored in plain text
    category: compliance
    cwe: 312
    severity: medium
    once_per: [function]
    why: >-
      Whoever reads the database or a backup of it, by an injection or otherwise, can use the number. A
      card's verification code may not be kept at all (PCI DSS 3.3.1).
    fix: >-
      Keep a payment provider's token and the last four digits in place of a card. Encrypt other numbers with
      a key that is kept outside the database.
    references:
      - https://cwe.mitre.org/data/definitions/312.html
      - GDPR Article 32
      - PCI DSS 3.5.1
    examples:
      python:
        bad: |
          from django.db import models


          class Wallet(models.Model):
              card_number = models.CharField(max_length=19)
        good: |
          from django.db import models


          class Wallet(models.Model):
              last_four = models.CharField(max_length=4)

  - id: sensitive-data-in-page
    title: Sensitive data printed in a page
    category: data_leak
    cwe: 200
    severity: medium
    once_per: [file]
    why: >-
      The template prints the field whole. It stays in the page's source and in the browser's cache, where
      any script on the page can read it.
    fix: >-
      Leave the field out of the page, or print only its last few characters.
    references:
      - https://cwe.mitre.org/data/definitions/200.html
    examples:
      html:
        file: templates/billing.html
        bad: |
          <p>Paid with {{ order.card_number }}</p>
        good: |
          <p>Paid with the card that ends in {{ order.card_number[-4:] }}</p>
