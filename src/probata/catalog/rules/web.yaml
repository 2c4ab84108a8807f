# Flaws in what a web application sends, logs and keeps.
version: 1
rules:
  - id: xss
    title: Cross-site scripting
    category: xss
    cwe: 79
    severity: high
    once_per: [subject]
    grammar: html
    stored: [database, reply]
    why: >-
      Input reaches a web page without being escaped. Whoever controls it can run script in the browser
      of anyone who opens the page, and act as them.
    fix: >-
      Escape the value for its place in the page, or render it with a template that escapes by default.
    references:
      - https://cwe.mitre.org/data/definitions/79.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cross_Site_Scripting_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/hello")
          def greet():
              name = request.args["name"]
              return f"<p>Hello, {name}</p>"
        good: |
          from flask import Flask, request
          from markupsafe import escape

          app = Flask(__name__)


          @app.get("/hello")
          def greet():
              name = request.args["name"]
              return f"<p>Hello, {escape(name)}</p>"

  - id: open-redirect
    title: Open redirect
    category: injection
    cwe: 601
    severity: medium
    grammar: redirect
    why: >-
      Input chooses where a redirect leads. A link to this site can then send its visitors, and any
      token in the address, to someone else's.
    fix: >-
      Redirect to a fixed path on this site, or parse the URL and check its host against a list of
      allowed hosts.
    references:
      - https://cwe.mitre.org/data/definitions/601.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Unvalidated_Redirects_and_Forwards_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, redirect, request

          app = Flask(__name__)


          @app.get("/continue")
          def carry_on():
              return redirect(request.args["next"])
        good: |
          from flask import Flask, redirect, request

          app = Flask(__name__)


          @app.get("/continue")
          def carry_on():
              page = request.args["next"]
              if page not in ("/basket", "/orders"):
                  page = "/"
              return redirect(page)

  - id: header-injection
    title: Header injection
    category: injection
    cwe: 113
    severity: medium
    grammar: word
    breaks: "\n\r"
    why: >-
      Input becomes part of a header. With a line break, whoever controls it can add headers, such as
      cookies, or start a body of their own.
    fix: >-
      Reject line breaks in the value, or percent-encode it.
    references:
      - https://cwe.mitre.org/data/definitions/113.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Input_Validation_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from http.server import BaseHTTPRequestHandler
          from urllib.parse import unquote


          class Downloads(BaseHTTPRequestHandler):
              def do_GET(self):
                  name = unquote(self.path)
                  self.send_response(200)
                  self.send_header("X-File-Name", name)
                  self.end_headers()
        good: |
          from http.server import BaseHTTPRequestHandler
          from urllib.parse import quote, unquote


          class Downloads(BaseHTTPRequestHandler):
              def do_GET(self):
                  name = unquote(self.path)
                  self.send_response(200)
                  self.send_header("X-File-Name", quote(name))
                  self.end_headers()

  - id: log-injection
    title: Log injection
    category: injection
    cwe: 117
    severity: low
    once_per: [function]
    grammar: word
    breaks: "\n"
    why: >-
      Input is written to a log as it came. With a line break, whoever controls it can forge entries.
    fix: >-
      Remove or escape line breaks in the value, or write structured logs.
    references:
      - https://cwe.mitre.org/data/definitions/117.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Logging_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import logging

          from flask import Flask, request

          app = Flask(__name__)
          log = logging.getLogger(__name__)


          @app.post("/login")
          def log_in():
              user = request.form["user"]
              log.warning("Failed login for %s", user)
              return {"ok": False}
        good: |
          import logging

          from flask import Flask, request

          app = Flask(__name__)
          log = logging.getLogger(__name__)


          @app.post("/login")
          def log_in():
              user = request.form["user"].replace("\r", "").replace("\n", "")
              log.warning("Failed login for %s", user)
              return {"ok": False}

  - id: trust-boundary
    title: Unchecked input in the session
    category: injection
    cwe: 501
    severity: low
    grammar: word
    breaks: "<'; "
    why: >-
      Input is stored in the session without a check. Code that reads the session later is likely to
      trust it.
    fix: >-
      Check the value against what is allowed before storing it.
    references:
      - https://cwe.mitre.org/data/definitions/501.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Session_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request, session

          app = Flask(__name__)


          @app.post("/plan")
          def choose_plan():
              session["plan"] = request.form["plan"]
              return {"ok": True}
        good: |
          from flask import Flask, request, session

          app = Flask(__name__)


          @app.post("/plan")
          def choose_plan():
              plan = request.form["plan"]
              if plan not in ("free", "trial"):
                  return {"ok": False}
              session["plan"] = plan
              return {"ok": True}

  - id: cookie-without-secure
    title: Cookie without the Secure flag
    category: misconfig
    cwe: 614
    severity: low
    once_per: [line, subject]
    why: >-
      The cookie is also sent over plain HTTP, where anyone on the network can read it.
    fix: >-
      Set the cookie's Secure flag, and its HttpOnly flag too unless the page's own scripts must read it.
    references:
      - https://cwe.mitre.org/data/definitions/614.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Session_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import secrets

          from flask import Flask, make_response

          app = Flask(__name__)


          @app.post("/visits")
          def start_visit():
              response = make_response("Welcome")
              response.set_cookie("session", secrets.token_hex(), secure=False, httponly=True)
              return response
        good: |
          import secrets

          from flask import Flask, make_response

          app = Flask(__name__)


          @app.post("/visits")
          def start_visit():
              response = make_response("Welcome")
              response.set_cookie("session", secrets.token_hex(), secure=True, httponly=True)
              return response

  - id: cookie-without-httponly
    title: Cookie without the HttpOnly flag
    category: misconfig
    cwe: 1004
    severity: low
    once_per: [line, subject]
    part_of: cookie-without-secure
    why: >-
      Scripts in the page can read the cookie, so one cross-site scripting flaw is enough to steal it.
    fix: >-
      Set the cookie's HttpOnly flag, unless the page's own scripts must read it.
    references:
      - https://cwe.mitre.org/data/definitions/1004.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Session_Management_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import secrets

          from flask import Flask, make_response

          app = Flask(__name__)


          @app.post("/visits")
          def start_visit():
              response = make_response("Welcome")
              response.set_cookie("session", secrets.token_hex(), secure=True, httponly=False)
              return response
        good: |
          import secrets

          from flask import Flask, make_response

          app = Flask(__name__)


          @app.post("/visits")
          def start_visit():
              response = make_response("Welcome")
              response.set_cookie("session", secrets.token_hex(), secure=True, httponly=True)
              return response

  - id: autoescape-off
    title: Templates that escape nothing
    category: misconfig
    cwe: 79
    severity: medium
    why: >-
      The application's templates print every value as it is. Each one that an author forgets to escape
      is a cross-site scripting flaw.
    fix: >-
      Leave automatic escaping on, and mark only the few values that really are markup.
    references:
      - https://cwe.mitre.org/data/definitions/79.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cross_Site_Scripting_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from fastapi.templating import Jinja2Templates

          templates = Jinja2Templates(directory="templates", autoescape=False)
        good: |
          from fastapi.templating import Jinja2Templates

          templates = Jinja2Templates(directory="templates")

  - id: regex-backtracking
    title: Regular expression that backtracks badly
    category: injection
    cwe: 1333
    severity: medium
    why: >-
      The pattern can match the same text in very many ways, and tries them all before it fails. One
      crafted request can keep a worker busy for minutes.
    fix: >-
      Rewrite the pattern so that each character can be matched in only one way, or make the inner
      repetition possessive. Limit the input's length as well.
    references:
      - https://cwe.mitre.org/data/definitions/1333.html
    examples:
      python:
        bad: |
          import re

          from flask import Flask, request

          app = Flask(__name__)


          @app.post("/names")
          def check_name():
              return {"valid": bool(re.match(r"^(\w+ ?)+$", request.form["name"]))}
        good: |
          import re

          from flask import Flask, request

          app = Flask(__name__)


          @app.post("/names")
          def check_name():
              return {"valid": bool(re.match(r"^\w+( \w+)*$", request.form["name"]))}

  - id: unrestricted-upload
    title: Upload of any type of file
    category: injection
    cwe: 434
    severity: medium
    grammar: extension
    why: >-
      An upload is saved with the extension that its sender chose. If the folder is served, a page or a
      script among the uploads runs as part of this site.
    fix: >-
      Check the extension against a list of allowed ones, or save the file under a name and an extension
      that the application chooses. Cleaning the name keeps its extension.
    references:
      - https://cwe.mitre.org/data/definitions/434.html
      - https://cheatsheetseries.owasp.org/cheatsheets/File_Upload_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from werkzeug.utils import secure_filename

          app = Flask(__name__)


          @app.post("/photos")
          def add_photo():
              photo = request.files["photo"]
              photo.save("static/" + secure_filename(photo.filename))
              return {"ok": True}
        good: |
          from flask import Flask, request
          from werkzeug.utils import secure_filename

          app = Flask(__name__)


          @app.post("/photos")
          def add_photo():
              photo = request.files["photo"]
              if not photo.filename.endswith((".png", ".jpg")):
                  return {"ok": False}
              photo.save("static/" + secure_filename(photo.filename))
              return {"ok": True}
