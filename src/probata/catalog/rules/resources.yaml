# Input that chooses which file or host the program reaches.
version: 1
rules:
  - id: path-traversal
    title: Path traversal
    category: injection
    cwe: 22
    severity: high
    grammar: path
    stored: [file, archive, reply]
    local: spliced
    why: >-
      Input becomes part of a file's path. With `..` or an absolute path, whoever controls it can reach
      files outside the folder that was meant.
    fix: >-
      Keep only the last part of the name, or resolve the whole path and check that it still lies inside
      the folder.
    references:
      - https://cwe.mitre.org/data/definitions/22.html
      - https://cheatsheetseries.owasp.org/cheatsheets/File_Upload_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import os

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/reports")
          def count_lines():
              name = request.args["name"]
              with open(os.path.join("/srv/reports", name)) as report:
                  return {"lines": len(report.readlines())}
        good: |
          import os

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/reports")
          def count_lines():
              name = os.path.basename(request.args["name"])
              with open(os.path.join("/srv/reports", name)) as report:
                  return {"lines": len(report.readlines())}

  - id: unsafe-extraction
    title: Unsafe archive extraction
    category: injection
    cwe: 22
    severity: high
    grammar: path
    stored: [archive]
    why: >-
      An archive is unpacked with the paths and links that it holds. Whoever made it can write files
      outside the target folder.
    fix: >-
      Use the library's filter for untrusted archives, or refuse links and every member whose resolved
      path leaves the folder.
    references:
      - https://cwe.mitre.org/data/definitions/22.html
      - https://cheatsheetseries.owasp.org/cheatsheets/File_Upload_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import tarfile

          from flask import Flask, request

          app = Flask(__name__)


          @app.post("/themes")
          def install_theme():
              with tarfile.open(fileobj=request.files["theme"].stream) as archive:
                  archive.extractall("/srv/themes")
              return {"installed": True}
        good: |
          import tarfile

          from flask import Flask, request

          app = Flask(__name__)


          @app.post("/themes")
          def install_theme():
              with tarfile.open(fileobj=request.files["theme"].stream) as archive:
                  archive.extractall("/srv/themes", filter="data")
              return {"installed": True}

  - id: ssrf
    title: Server-side request forgery
    category: injection
    cwe: 918
    severity: high
    grammar: url
    why: >-
      Input chooses the host to which the server sends a request. Whoever controls it can reach internal
      services and cloud credentials that only the server can see.
    fix: >-
      Fix the scheme and host in code, or parse the URL and check its host against a list of allowed
      hosts.
    references:
      - https://cwe.mitre.org/data/definitions/918.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Server_Side_Request_Forgery_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import requests
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/stock")
          def check_stock():
              reply = requests.get(request.args["url"], timeout=5)
              return {"in_stock": reply.ok}
        good: |
          import requests
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/stock")
          def check_stock():
              item = request.args["item"]
              reply = requests.get(f"https://stock.example.com/items/{item}", timeout=5)
              return {"in_stock": reply.ok}

  - id: xxe
    title: XML external entities
    category: injection
    cwe: 611
    severity: high
    stored: [file, archive, reply]
    why: >-
      Input is read by an XML parser that resolves external entities. Whoever controls the document can
      read the server's files and make it send requests.
    fix: >-
      Turn off external entities and DTD loading in the parser.
    references:
      - https://cwe.mitre.org/data/definitions/611.html
      - https://cheatsheetseries.owasp.org/cheatsheets/XML_External_Entity_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request
          from lxml import etree

          app = Flask(__name__)


          @app.post("/orders")
          def import_order():
              parser = etree.XMLParser(resolve_entities=True)
              order = etree.fromstring(request.get_data(), parser)
              return {"items": len(order)}
        good: |
          from flask import Flask, request
          from lxml import etree

          app = Flask(__name__)


          @app.post("/orders")
          def import_order():
              parser = etree.XMLParser(resolve_entities=False)
              order = etree.fromstring(request.get_data(), parser)
              return {"items": len(order)}
