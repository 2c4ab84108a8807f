# Input that is run as a command, as code or as a template.
version: 1
rules:
  - id: command-injection
    title: Command injection
    category: injection
    cwe: 78
    severity: high
    grammar: shell
    stored: [reply]
    local: spliced
    why: >-
      Input becomes part of a shell command, or names the program to run. Whoever controls it can run
      any command with the application's rights.
    fix: >-
      Run a fixed program with a list of arguments and no shell. Where a shell is needed, quote each
      value for it.
    references:
      - https://cwe.mitre.org/data/definitions/78.html
      - https://cheatsheetseries.owasp.org/cheatsheets/OS_Command_Injection_Defense_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import subprocess

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/notes")
          def search_notes():
              word = request.args["word"]
              result = subprocess.run(f"grep -q {word} notes.txt", shell=True)
              return {"found": result.returncode == 0}
        good: |
          import subprocess

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/notes")
          def search_notes():
              word = request.args["word"]
              result = subprocess.run(["grep", "-q", "--", word, "notes.txt"])
              return {"found": result.returncode == 0}

  - id: argument-injection
    title: Argument injection
    category: injection
    cwe: 88
    severity: medium
    grammar: argument
    why: >-
      Input is passed to a program at a place where it reads options. A value that starts with a dash
      can make many programs write files or run other commands.
    fix: >-
      Put `--` before the value, or reject values that start with a dash.
    references:
      - https://cwe.mitre.org/data/definitions/88.html
      - https://cheatsheetseries.owasp.org/cheatsheets/OS_Command_Injection_Defense_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import subprocess

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/remotes")
          def check_remote():
              remote = request.args["remote"]
              result = subprocess.run(["git", "ls-remote", remote, "HEAD"])
              return {"reachable": result.returncode == 0}
        good: |
          import subprocess

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/remotes")
          def check_remote():
              remote = request.args["remote"]
              result = subprocess.run(["git", "ls-remote", "--", remote, "HEAD"])
              return {"reachable": result.returncode == 0}

  - id: code-injection
    title: Code injection
    category: injection
    cwe: 94
    severity: high
    grammar: code
    stored: [reply]
    local: spliced
    why: >-
      Input is evaluated as program code. Whoever controls it can do anything that the application can.
    fix: >-
      Parse the value with a parser for data, such as JSON, or use it to choose from a fixed table of
      functions.
    references:
      - https://cwe.mitre.org/data/definitions/94.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Injection_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/total")
          def total():
              numbers = eval(request.args["numbers"])
              return {"total": sum(numbers)}
        good: |
          import json

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/total")
          def total():
              numbers = json.loads(request.args["numbers"])
              return {"total": sum(numbers)}

  - id: unsafe-import
    title: Import of a module that input names
    category: injection
    cwe: 470
    severity: medium
    why: >-
      Input names a module or class to load. Whoever controls it can load any code that is installed,
      and loading runs it.
    fix: >-
      Look the name up in a fixed table of the modules or classes that are allowed.
    references:
      - https://cwe.mitre.org/data/definitions/470.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Input_Validation_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import importlib

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/export")
          def export():
              exporter = importlib.import_module(request.args["format"])
              return {"rows": exporter.export()}
        good: |
          import importlib

          from flask import Flask, request

          app = Flask(__name__)
          EXPORTERS = {"csv": "exporters.csv", "pdf": "exporters.pdf"}


          @app.get("/export")
          def export():
              exporter = importlib.import_module(EXPORTERS[request.args["format"]])
              return {"rows": exporter.export()}

  - id: template-injection
    title: Template injection
    category: injection
    cwe: 1336
    severity: high
    grammar: word
    breaks: "{"
    stored: [database, reply]
    local: spliced
    why: >-
      Input becomes part of a template's source. Whoever controls it can write template expressions,
      which in most engines can read secrets and run code on the server.
    fix: >-
      Keep the template constant, and pass the value to it as a variable.
    references:
      - https://cwe.mitre.org/data/definitions/1336.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Injection_Prevention_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, render_template_string, request

          app = Flask(__name__)


          @app.get("/hello")
          def greet():
              name = request.args["name"]
              return render_template_string(f"<p>Hello, {name}</p>")
        good: |
          from flask import Flask, render_template_string, request

          app = Flask(__name__)


          @app.get("/hello")
          def greet():
              name = request.args["name"]
              return render_template_string("<p>Hello, {{ name }}</p>", name=name)

  - id: unsafe-deserialization
    title: Unsafe deserialization
    category: injection
    cwe: 502
    severity: high
    stored: [database, file, archive, reply]
    local: spliced
    why: >-
      Input is read by a deserializer that can build any object. Whoever controls it can run code while
      it is being read.
    fix: >-
      Use a format that holds only data, such as JSON, or the library's safe loader.
    references:
      - https://cwe.mitre.org/data/definitions/502.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Deserialization_Cheat_Sheet.html
    examples:
      python:
        bad: |
          import pickle

          from flask import Flask, request

          app = Flask(__name__)


          @app.post("/basket")
          def restore_basket():
              basket = pickle.loads(request.get_data())
              return {"items": len(basket)}
        good: |
          import json

          from flask import Flask, request

          app = Flask(__name__)


          @app.post("/basket")
          def restore_basket():
              basket = json.loads(request.get_data())
              return {"items": len(basket)}
