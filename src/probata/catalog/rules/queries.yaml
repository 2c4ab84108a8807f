# Input that changes the meaning of a query.
version: 1
rules:
  - id: sql-injection
    title: SQL injection
    category: injection
    cwe: 89
    severity: high
    grammar: sql
    local: spliced
    why: >-
      Input becomes part of the text of a SQL statement. Whoever controls it can change the statement,
      and read or alter any data that the connection reaches.
    fix: >-
      Pass the value as a bound parameter. Choose table names, column names and sort orders from a fixed
      list.
    references:
      - https://cwe.mitre.org/data/definitions/89.html
      - https://cheatsheetseries.owasp.org/cheatsheets/SQL_Injection_Prevention_Cheat_Sheet.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Query_Parameterization_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import sqlite3

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/users")
          def find_users():
              db = sqlite3.connect("shop.db")
              name = request.args["name"]
              rows = db.execute(f"SELECT id FROM users WHERE name = '{name}'")
              return {"ids": rows.fetchall()}
        good: |
          import sqlite3

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/users")
          def find_users():
              db = sqlite3.connect("shop.db")
              name = request.args["name"]
              rows = db.execute("SELECT id FROM users WHERE name = ?", (name,))
              return {"ids": rows.fetchall()}

  - id: nosql-injection
    title: NoSQL injection
    category: injection
    cwe: 943
    severity: high
    grammar: document
    why: >-
      Input becomes part of a query to a document or graph database. Whoever controls it can send an
      operator, a clause or a script where a plain value was expected, and match records that are not
      theirs.
    fix: >-
      Convert the value to the string or number that the query expects, or pass it as a parameter. Never
      put input into a query's text, or into an operator that runs a script.
    references:
      - https://cwe.mitre.org/data/definitions/943.html
      - https://cheatsheetseries.owasp.org/cheatsheets/NoSQL_Security_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from pymongo import MongoClient

          app = Flask(__name__)
          coupons = MongoClient()["shop"]["coupons"]


          @app.post("/coupons")
          def check_coupon():
              code = request.get_json()["code"]
              coupon = coupons.find_one({"code": code})
              return {"valid": coupon is not None}
        good: |
          from flask import Flask, request
          from pymongo import MongoClient

          app = Flask(__name__)
          coupons = MongoClient()["shop"]["coupons"]


          @app.post("/coupons")
          def check_coupon():
              code = str(request.get_json()["code"])
              coupon = coupons.find_one({"code": code})
              return {"valid": coupon is not None}

  - id: xpath-injection
    title: XPath injection
    category: injection
    cwe: 643
    severity: high
    grammar: xpath
    local: spliced
    why: >-
      Input becomes part of an XPath expression. Whoever controls it can change the expression, and read
      any part of the document.
    fix: >-
      Pass the value as an XPath variable, or select with a fixed expression and compare in code.
    references:
      - https://cwe.mitre.org/data/definitions/643.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Injection_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from lxml import etree

          app = Flask(__name__)


          @app.get("/books")
          def count_books():
              catalogue = etree.parse("books.xml")
              author = request.args["author"]
              books = catalogue.xpath(f"//book[author='{author}']")
              return {"count": len(books)}
        good: |
          from flask import Flask, request
          from lxml import etree

          app = Flask(__name__)


          @app.get("/books")
          def count_books():
              catalogue = etree.parse("books.xml")
              author = request.args["author"]
              books = catalogue.xpath("//book[author=$author]", author=author)
              return {"count": len(books)}

  - id: ldap-injection
    title: LDAP injection
    category: injection
    cwe: 90
    severity: high
    grammar: ldap
    local: spliced
    why: >-
      Input becomes part of an LDAP filter or name. Whoever controls it can widen the search, read other
      entries or pass a login check.
    fix: >-
      Escape the value with the LDAP library's function for filters or for distinguished names.
    references:
      - https://cwe.mitre.org/data/definitions/90.html
      - https://cheatsheetseries.owasp.org/cheatsheets/LDAP_Injection_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from ldap3 import Connection

          app = Flask(__name__)


          @app.get("/people")
          def find_person():
              uid = request.args["uid"]
              directory = Connection("ldaps://ldap.example.com", auto_bind=True)
              found = directory.search("dc=example,dc=com", f"(uid={uid})")
              return {"found": found}
        good: |
          from flask import Flask, request
          from ldap3 import Connection
          from ldap3.utils.conv import escape_filter_chars

          app = Flask(__name__)


          @app.get("/people")
          def find_person():
              uid = escape_filter_chars(request.args["uid"])
              directory = Connection("ldaps://ldap.example.com", auto_bind=True)
              found = directory.search("dc=example,dc=com", f"(uid={uid})")
              return {"found": found}

  - id: regex-injection
    title: Regular expression injection
    category: injection
    cwe: 1333
    severity: medium
    grammar: word
    breaks: "(*+{"
    why: >-
      Input is used as a regular expression. Whoever controls it can send a pattern that takes hours to
      match, or one that matches more than was meant.
    fix: >-
      Escape the value before it joins the pattern, or use a plain text search. Where users need
      patterns, match them with a linear-time engine.
    references:
      - https://cwe.mitre.org/data/definitions/1333.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Denial_of_Service_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import re

          from flask import Flask, request

          app = Flask(__name__)
          TITLES = ["Emma", "Middlemarch", "Persuasion"]


          @app.get("/titles")
          def search_titles():
              pattern = request.args["q"]
              return {"titles": [title for title in TITLES if re.search(pattern, title)]}
        good: |
          import re

          from flask import Flask, request

          app = Flask(__name__)
          TITLES = ["Emma", "Middlemarch", "Persuasion"]


          @app.get("/titles")
          def search_titles():
              pattern = re.escape(request.args["q"])
              return {"titles": [title for title in TITLES if re.search(pattern, title)]}
