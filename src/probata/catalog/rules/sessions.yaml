# Logins, sessions, and what protects them in a browser.
version: 1
rules:
  - id: missing-rate-limit
    title: Login without a limit on attempts
    category: auth_bypass
    cwe: 307
    severity: low
    once_per: [habit]
    why: >-
      The route checks a password or a one-time code, and the project has no limiter, lockout or CAPTCHA. An
      attacker can go on guessing until one is right.
    fix: >-
      Limit the attempts for each account and for each address.
    references:
      - https://cwe.mitre.org/data/definitions/307.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authentication_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          from shop.accounts import authenticate

          app = Flask(__name__)


          @app.post("/login")
          def log_in():
              return {"ok": bool(authenticate(request.form["name"], request.form["password"]))}
        good: |
          from flask import Flask, request

          from shop.accounts import authenticate, limiter

          app = Flask(__name__)


          @app.post("/login")
          @limiter.limit("5/minute")
          def log_in():
              return {"ok": bool(authenticate(request.form["name"], request.form["password"]))}

  - id: user-enumeration
    title: Reply that tells which accounts exist
    category: auth_bypass
    cwe: 204
    severity: low
    why: >-
      A stranger can learn who has an account here, and so whose password is worth guessing.
    fix: >-
      Give the same reply whether or not the account exists.
    references:
      - https://cwe.mitre.org/data/definitions/204.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authentication_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          from shop.accounts import find_user, limiter

          app = Flask(__name__)


          @app.post("/login")
          @limiter.limit("5/minute")
          def log_in():
              user = find_user(request.form["name"])
              if user is None:
                  return {"error": "No such user"}, 401
              if not user.check_password(request.form["password"]):
                  return {"error": "Wrong password"}, 401
              return {}
        good: |
          from flask import Flask, request

          from shop.accounts import find_user, limiter

          app = Flask(__name__)


          @app.post("/login")
          @limiter.limit("5/minute")
          def log_in():
              user = find_user(request.form["name"])
              if user is None or not user.check_password(request.form["password"]):
                  return {"error": "Wrong name or password"}, 401
              return {}

  - id: session-fixation
    title: Session kept across a login
    category: auth_bypass
    cwe: 384
    severity: low
    why: >-
      The session keeps its id when the user logs in. Whoever knew that id before is now logged in too.
    fix: >-
      Start a new session at each login, as `new_session`, `regenerate` and Django's `login` do.
    references:
      - https://cwe.mitre.org/data/definitions/384.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Session_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from aiohttp import web
          from aiohttp_session import get_session

          from shop.accounts import authenticate, throttle

          routes = web.RouteTableDef()


          @routes.post("/login")
          async def log_in(request):
              await throttle(request)
              form = await request.post()
              user = await authenticate(form["name"], form["password"])
              session = await get_session(request)
              session["user_id"] = user.id
              return web.Response()
        good: |
          from aiohttp import web
          from aiohttp_session import new_session

          from shop.accounts import authenticate, throttle

          routes = web.RouteTableDef()


          @routes.post("/login")
          async def log_in(request):
              await throttle(request)
              form = await request.post()
              user = await authenticate(form["name"], form["password"])
              session = await new_session(request)
              session["user_id"] = user.id
              return web.Response()

  - id: unsigned-session
    title: Session that anyone can write
    category: auth_bypass
    cwe: 565
    severity: high
    once_per: [line, file]
    why: >-
      The cookie says who the user is, and is not signed. Anyone can write one for any user.
    fix: >-
      Use the framework's sessions, or sign the value with a secret key.
    references:
      - https://cwe.mitre.org/data/definitions/565.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Session_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import base64


          def start_session(response, username):
              value = base64.b64encode(username.encode())
              response.set_cookie("session", value, secure=True, httponly=True)
        good: |
          from shop.keys import signer


          def start_session(response, username):
              value = signer.sign(username)
              response.set_cookie("session", value, secure=True, httponly=True)

  - id: missing-csrf-protection
    title: Route that a forged request can use
    category: auth_bypass
    cwe: 352
    severity: medium
    once_per: [file]
    why: >-
      The route changes data for whoever holds the cookie, and nothing checks where the request came from. A
      page that a user visits can make the change in that user's name.
    fix: >-
      Change data only on POST, and require a CSRF token with it, as Flask-WTF's `CSRFProtect` and Tornado's
      `xsrf_cookies` do.
    references:
      - https://cwe.mitre.org/data/definitions/352.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cross-Site_Request_Forgery_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import db

          app = Flask(__name__)


          @app.post("/address")
          @login_required
          def move_house():
              current_user.street = request.form["street"]
              db.session.commit()
              return {}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required
          from flask_wtf import CSRFProtect

          from shop.models import db

          app = Flask(__name__)
          CSRFProtect(app)


          @app.post("/address")
          @login_required
          def move_house():
              current_user.street = request.form["street"]
              db.session.commit()
              return {}

  - id: browser-protection-off
    title: Protective header turned off
    category: misconfig
    cwe: 693
    severity: low
    why: >-
      Without the header, a browser lets other sites frame the page, guesses at types of content, or falls
      back to plain HTTP.
    fix: >-
      Turn it back on, or send a Content-Security-Policy that does its work.
    references:
      - https://cwe.mitre.org/data/definitions/693.html
      - https://cheatsheetseries.owasp.org/cheatsheets/HTTP_Headers_Cheat_Sheet.html
    examples:
      python:
        bad: |
          def add_headers(response):
              response.headers["X-Frame-Options"] = "ALLOWALL"
              return response
        good: |
          def add_headers(response):
              response.headers["X-Frame-Options"] = "DENY"
              return response

  - id: token-never-expires
    title: Token that never expires
    category: auth_bypass
    cwe: 613
    severity: low
    once_per: [file]
    why: >-
      The token has no expiry, or its expiry is not checked. Whoever gets hold of it keeps the user's
      access for good.
    fix: >-
      Give the token an `exp` claim, and leave the check of it on.
    references:
      - https://cwe.mitre.org/data/definitions/613.html
      - https://cheatsheetseries.owasp.org/cheatsheets/JSON_Web_Token_for_Java_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import jwt


          def issue(user, key):
              return jwt.encode({"sub": user.name}, key)
        good: |
          import time

          import jwt


          def issue(user, key):
              return jwt.encode({"sub": user.name, "exp": time.time() + 900}, key)

  - id: weak-password-policy
    title: Weak rule for new passwords
    category: auth_bypass
    cwe: 521
    severity: low
    once_per: [file]
    why: >-
      Users can choose passwords that are quickly guessed.
    fix: >-
      Ask for at least eight characters, and refuse the most common passwords.
    references:
      - https://cwe.mitre.org/data/definitions/521.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authentication_Cheat_Sheet.html
    examples:
      python:
        bad: |
          def is_acceptable(password):
              return len(password) >= 4
        good: |
          def is_acceptable(password):
              return len(password) >= 12

  - id: predictable-token
    title: Token that can be worked out
    category: auth_bypass
    cwe: 330
    severity: medium
    once_per: [line, function]
    part_of: unsigned-session
    why: >-
      The token is made only from the clock, or from what is known of the user. A hash or an encoding makes
      it no harder to guess, and anyone can compute the same value.
    fix: >-
      Draw the token from a secure source, such as `secrets.token_urlsafe`.
    references:
      - https://cwe.mitre.org/data/definitions/330.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Forgot_Password_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import time


          def start_recovery(user):
              user.reset_token = f"{user.email}-{int(time.time())}"
        good: |
          import secrets


          def start_recovery(user):
              user.reset_token = secrets.token_urlsafe()

  - id: unverified-password-change
    title: Password changed without the old one
    category: auth_bypass
    cwe: 620
    severity: low
    why: >-
      Whoever has the user's session for a moment, through an open browser or a forged request, can take the
      account for good.
    fix: >-
      Ask for the current password, and check it before setting the new one.
    references:
      - https://cwe.mitre.org/data/definitions/620.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authentication_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          app = Flask(__name__)


          @app.put("/password")
          @login_required
          def change_password():
              current_user.set_password(request.json["password"])
              return {}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          app = Flask(__name__)


          @app.put("/password")
          @login_required
          def change_password():
              if current_user.check_password(request.json["old_password"]):
                  current_user.set_password(request.json["password"])
              return {}

  - id: weak-password-reset
    title: Password reset that a stranger can take over
    category: auth_bypass
    cwe: 640
    severity: high
    why: >-
      Someone who knows only a user's name or address can end up choosing that user's password.
    fix: >-
      Send a random, single-use token to the account's own address, in a link whose host is a setting, and
      set the password only for whoever shows it.
    references:
      - https://cwe.mitre.org/data/definitions/640.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Forgot_Password_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          from shop import accounts

          app = Flask(__name__)


          @app.post("/reset-password")
          def reset_password():
              accounts.named(request.json["email"]).set_password(request.json["password"])
              return {}
        good: |
          from flask import Flask, request

          from shop import accounts

          app = Flask(__name__)


          @app.post("/reset-password")
          def reset_password():
              accounts.holder_of(request.json["token"]).set_password(request.json["password"])
              return {}
