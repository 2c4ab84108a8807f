# Settings of a web application that leave it open.
version: 1
rules:
  - id: debug-console
    title: Interactive debugger
    category: misconfig
    cwe: 489
    severity: medium
    why: >-
      The server answers an error with a console that runs any code. At most a PIN stands between it and
      whoever can reach the port.
    fix: >-
      Turn the debugger on from the command line during development, and never in the code.
    references:
      - https://cwe.mitre.org/data/definitions/489.html
    examples:
      python:
        bad: |
          from flask import Flask

          app = Flask(__name__)
          app.run(host="0.0.0.0", debug=True)
        good: |
          from flask import Flask

          app = Flask(__name__)
          app.run(host="0.0.0.0")

  - id: debug-pages
    title: Debug mode
    category: misconfig
    cwe: 215
    severity: medium
    why: >-
      In debug mode an error page shows the stack, and often source code, variables and settings, to
      whoever caused the error.
    fix: >-
      Read the setting from the environment, and let it be off unless it is set.
    references:
      - https://cwe.mitre.org/data/definitions/215.html
    examples:
      python:
        file: settings.py
        bad: |
          INSTALLED_APPS = ["shop"]
          DEBUG = True
        good: |
          import os

          INSTALLED_APPS = ["shop"]
          DEBUG = os.environ.get("SHOP_DEBUG") == "1"

  - id: wildcard-hosts
    title: Any host is accepted
    category: misconfig
    cwe: 16
    severity: medium
    why: >-
      The application trusts whatever `Host` a request names. Links that it builds, such as those that
      reset a password, can be made to lead to another site.
    fix: >-
      List the application's own host names.
    references:
      - https://cwe.mitre.org/data/definitions/16.html
    examples:
      python:
        file: settings.py
        bad: |
          INSTALLED_APPS = ["shop"]
          ALLOWED_HOSTS = ["*"]
        good: |
          INSTALLED_APPS = ["shop"]
          ALLOWED_HOSTS = ["shop.example.com"]

  - id: permissive-cors
    title: Any origin may read responses
    category: misconfig
    cwe: 942
    severity: medium
    why: >-
      Scripts on any site can call the application from a visitor's browser and read its answers. That
      exposes whatever the visitor's network or cookies give access to.
    fix: >-
      List the origins that need access. Allow all only for public data, and then without credentials.
    references:
      - https://cwe.mitre.org/data/definitions/942.html
    examples:
      python:
        bad: |
          from flask import Flask
          from flask_cors import CORS

          app = Flask(__name__)
          CORS(app, supports_credentials=True)
        good: |
          from flask import Flask
          from flask_cors import CORS

          app = Flask(__name__)
          CORS(app, origins=["https://shop.example.com"], supports_credentials=True)

  - id: cookie-sent-cross-site
    title: Session cookie with SameSite=None
    category: misconfig
    cwe: 1275
    severity: low
    why: >-
      Browsers send the session's cookie with requests that other sites start, so nothing but a token
      stops forged requests.
    fix: >-
      Set SameSite to Lax, unless the application has to work inside another site's frame.
    references:
      - https://cwe.mitre.org/data/definitions/1275.html
    examples:
      python:
        bad: |
          from flask import Flask

          app = Flask(__name__)
          app.config["SESSION_COOKIE_SAMESITE"] = "None"
        good: |
          from flask import Flask

          app = Flask(__name__)
          app.config["SESSION_COOKIE_SAMESITE"] = "Lax"

  - id: default-secret-key
    title: Default signing key
    category: misconfig
    cwe: 798
    severity: high
    why: >-
      Sessions are signed with a key that is a well-known default or a placeholder. Anyone who guesses
      it can forge a session for any user.
    fix: >-
      Read a random key from the environment, and refuse to start without one.
    references:
      - https://cwe.mitre.org/data/definitions/798.html
    examples:
      python:
        bad: |
          from flask import Flask

          app = Flask(__name__)
          app.secret_key = "changeme"
        good: |
          import os

          from flask import Flask

          app = Flask(__name__)
          app.secret_key = os.environ["SECRET_KEY"]

  - id: graphql-explorer
    title: GraphQL explorer left on
    category: misconfig
    cwe: 200
    severity: low
    once_per: [file]
    why: >-
      GraphiQL shows every visitor the whole schema, with the queries and mutations that no page uses.
    fix: >-
      Serve the explorer only in development, and turn introspection off with it.
    references:
      - https://cwe.mitre.org/data/definitions/200.html
      - https://cheatsheetseries.owasp.org/cheatsheets/GraphQL_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from django.conf import settings
          from django.urls import path
          from graphene_django.views import GraphQLView

          urlpatterns = [path("graphql", GraphQLView.as_view(graphiql=True))]
        good: |
          from django.conf import settings
          from django.urls import path
          from graphene_django.views import GraphQLView

          urlpatterns = [path("graphql", GraphQLView.as_view(graphiql=settings.DEBUG))]
