# Ways around access control.
version: 1
rules:
  - id: missing-authentication
    title: Route without authentication
    category: auth_bypass
    cwe: 306
    severity: high
    once_per: [habit]
    why: >-
      The route changes or shows restricted data, and never asks who the user is.
      Anyone who can reach the application can call it.
    fix: >-
      Give it a guard, such as its siblings have, or put one on the whole router. If it is meant to be
      public, say so in a suppression.
    references:
      - https://cwe.mitre.org/data/definitions/306.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authorization_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.get("/admin/users")
          @login_required
          def list_users():
              return {"names": [user.name for user in User.query.all()]}


          @app.delete("/admin/users")
          def purge_users():
              User.query.delete()
              db.session.commit()
              return {}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.get("/admin/users")
          @login_required
          def list_users():
              return {"names": [user.name for user in User.query.all()]}


          @app.delete("/admin/users")
          @login_required
          def purge_users():
              User.query.delete()
              db.session.commit()
              return {}

  - id: missing-ownership-check
    title: Record fetched without an ownership check
    category: auth_bypass
    cwe: 639
    severity: high
    why: >-
      The record is chosen by an id that the client sends, and nothing checks that it is this user's. Any
      user who is logged in can reach another's by changing the id.
    fix: >-
      Limit the query to the current user's records, or compare the record's owner with the user before
      using it.
    references:
      - https://cwe.mitre.org/data/definitions/639.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Insecure_Direct_Object_Reference_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import db

          app = Flask(__name__)


          class Order(db.Model):
              user_id = db.Column(db.ForeignKey("users.id"))


          @app.get("/orders/<int:order_id>")
          @login_required
          def show_order(order_id):
              order = Order.query.filter_by(id=order_id).first_or_404()
              return {"total": order.total}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import db

          app = Flask(__name__)


          class Order(db.Model):
              user_id = db.Column(db.ForeignKey("users.id"))


          @app.get("/orders/<int:order_id>")
          @login_required
          def show_order(order_id):
              order = Order.query.filter_by(id=order_id, user_id=current_user.id).first_or_404()
              return {"total": order.total}

  - id: mass-assignment
    title: Mass assignment
    category: auth_bypass
    cwe: 915
    severity: high
    why: >-
      Every field that the client sends is written to the record, including those that no form shows, such
      as a role, an owner or a balance.
    fix: >-
      Copy only the fields that the client may set, by name or through a schema that lists them.
    references:
      - https://cwe.mitre.org/data/definitions/915.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Mass_Assignment_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.post("/signup")
          def sign_up():
              db.session.add(User(**request.get_json()))
              db.session.commit()
              return {}
        good: |
          from flask import Flask, request
          from flask_login import current_user, login_required

          from shop.models import Order, User, db

          app = Flask(__name__)


          @app.post("/signup")
          def sign_up():
              db.session.add(User(name=request.get_json()["name"]))
              db.session.commit()
              return {}

  - id: spoofable-address
    title: Access by an address that can be forged
    category: auth_bypass
    cwe: 290
    severity: medium
    why: >-
      The application lets a client in by the address that a header gives. The header is whatever its sender
      makes it, so anyone can pass for a trusted host.
    fix: >-
      Authenticate the caller. Where an address must decide, take the connection's own, or only the item
      that your own proxy appended.
    references:
      - https://cwe.mitre.org/data/definitions/290.html
    examples:
      python:
        bad: |
          from flask import Flask, abort, request

          app = Flask(__name__)


          @app.get("/queue")
          def queue():
              if request.headers.get("X-Forwarded-For") != "127.0.0.1":
                  abort(403)
              return {"waiting": 12}
        good: |
          from flask import Flask, abort, request

          app = Flask(__name__)


          @app.get("/queue")
          def queue():
              if request.remote_addr != "127.0.0.1":
                  abort(403)
              return {"waiting": 12}

  - id: client-supplied-role
    title: Role taken from the client
    category: auth_bypass
    cwe: 285
    severity: high
    why: >-
      The application takes the client's word for its role. A cookie, a header or a field is whatever its
      sender makes it, so anyone can claim to be an administrator.
    fix: >-
      Read the role from the server's own record of the authenticated user, and never store one that the
      request names.
    references:
      - https://cwe.mitre.org/data/definitions/285.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authorization_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, abort, request, session

          app = Flask(__name__)


          @app.get("/reports")
          def reports():
              if request.cookies.get("role") != "admin":
                  abort(403)
              return {"sales": 12}
        good: |
          from flask import Flask, abort, request, session

          app = Flask(__name__)


          @app.get("/reports")
          def reports():
              if session.get("role") != "admin":
                  abort(403)
              return {"sales": 12}

  - id: unverified-jwt
    title: JWT signature not verified
    category: auth_bypass
    cwe: 347
    severity: high
    why: >-
      The token's claims are read without checking its signature, so anyone can write a token that names
      any user.
    fix: >-
      Verify the signature with your key, and list the algorithms that you accept, without `none`.
    references:
      - https://cwe.mitre.org/data/definitions/347.html
      - https://www.rfc-editor.org/rfc/rfc8725
    examples:
      python:
        bad: |
          import os

          import jwt
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/me")
          def me():
              token = request.headers["X-Token"]
              claims = jwt.decode(token, options={"verify_signature": False})
              return {"id": int(claims["sub"])}
        good: |
          import os

          import jwt
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/me")
          def me():
              token = request.headers["X-Token"]
              claims = jwt.decode(token, os.environ["JWT_KEY"], algorithms=["HS256"])
              return {"id": int(claims["sub"])}

  - id: csrf-disabled
    title: CSRF protection turned off
    category: auth_bypass
    cwe: 352
    severity: medium
    once_per: [habit]
    why: >-
      Browsers send cookies with requests that other sites cause. With the check off, a page that a user
      visits can make changes in that user's name.
    fix: >-
      Leave the framework's CSRF protection on, and send its token with each form or request. Exempt only
      views that require a token or a signature of their own.
    references:
      - https://cwe.mitre.org/data/definitions/352.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Cross-Site_Request_Forgery_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask
          from flask_wtf import CSRFProtect

          app = Flask(__name__)
          app.config["WTF_CSRF_ENABLED"] = False
          CSRFProtect(app)
        good: |
          from flask import Flask
          from flask_wtf import CSRFProtect

          app = Flask(__name__)
          CSRFProtect(app)

  - id: backdoor-credential
    title: Backdoor credential
    category: auth_bypass
    cwe: 288
    severity: high
    why: >-
      A fixed value is accepted in place of the real password or key. Whoever has read the code can log in
      as anyone, and no user can change it.
    fix: >-
      Remove the comparison. For support access, use accounts of their own, which can be logged and
      revoked.
    references:
      - https://cwe.mitre.org/data/definitions/288.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authentication_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from werkzeug.security import check_password_hash


          def may_log_in(user, password):
              return check_password_hash(user.digest, password) or password == "open-sesame"
        good: |
          from werkzeug.security import check_password_hash


          def may_log_in(user, password):
              return check_password_hash(user.digest, password)

  - id: client-set-privilege
    title: Privilege set by the client
    category: auth_bypass
    cwe: 915
    severity: high
    why: >-
      An account's role, or its flag of an administrator, is stored as the request gives it. Anyone who can
      send the request can grant it to themselves.
    fix: >-
      Set the field on the server, and let only an administrator's route change it.
    references:
      - https://cwe.mitre.org/data/definitions/915.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Mass_Assignment_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          from shop.models import User, db

          app = Flask(__name__)


          @app.post("/signup")
          def sign_up():
              db.session.add(User(name=request.json["name"], is_admin=request.json["admin"]))
              return {}
        good: |
          from flask import Flask, request

          from shop.models import User, db

          app = Flask(__name__)


          @app.post("/signup")
          def sign_up():
              db.session.add(User(name=request.json["name"], is_admin=False))
              return {}

  - id: access-check-removed
    title: Access check removed or weakened
    category: auth_bypass
    cwe: 862
    severity: high
    why: >-
      Users who were turned away before the change can now get through.
    fix: >-
      Put the check back. If the route is meant to be open to them, say so in a suppression on this line.
    references:
      - https://cwe.mitre.org/data/definitions/862.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authorization_Cheat_Sheet.html
    of_a_change: true
    examples:
      python:
        bad: |
          from flask import Flask
          from flask_login import login_required

          from shop.models import Order

          app = Flask(__name__)


          @app.get("/takings")
          @login_required
          def takings():
              return {"orders": Order.query.count()}
        good: |
          from flask import Flask, abort
          from flask_login import current_user, login_required

          from shop.models import Order

          app = Flask(__name__)


          @app.get("/takings")
          @login_required
          def takings():
              if not current_user.is_manager:
                  abort(403)
              return {"orders": Order.query.count()}

  - id: missing-role-check
    title: Privileged route without a check of the role
    category: auth_bypass
    cwe: 862
    severity: high
    once_per: [habit]
    why: >-
      The route asks that the user be logged in, and not that they have a role. Any user can call it.
    fix: >-
      Require the role, on the route or on its whole router.
    references:
      - https://cwe.mitre.org/data/definitions/862.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Authorization_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask
          from flask_login import login_required

          from shop.models import User

          app = Flask(__name__)


          @app.get("/admin/staff")
          @login_required
          def count_staff():
              return {"count": User.query.filter_by(is_admin=True).count()}
        good: |
          from flask import Flask, abort
          from flask_login import current_user, login_required

          from shop.models import User

          app = Flask(__name__)


          @app.get("/admin/staff")
          @login_required
          def count_staff():
              if not current_user.is_admin:
                  abort(403)
              return {"count": User.query.filter_by(is_admin=True).count()}
