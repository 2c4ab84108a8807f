# Input that reaches into the program's own objects.
version: 1
rules:
  - id: unsafe-reflection
    title: Function chosen by input
    category: injection
    cwe: 470
    severity: medium
    why: >-
      Input names a member of a module. Whoever controls it can reach any function or value there, and
      not only those that were meant to be offered.
    fix: >-
      Look the name up in a fixed table of the functions that are allowed.
    references:
      - https://cwe.mitre.org/data/definitions/470.html
    examples:
      python:
        bad: |
          import statistics

          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/summary")
          def summary():
              measure = getattr(statistics, request.args["measure"])
              return {"value": measure([3, 5, 8])}
        good: |
          import statistics

          from flask import Flask, request

          app = Flask(__name__)
          MEASURES = {"mean": statistics.mean, "median": statistics.median}


          @app.get("/summary")
          def summary():
              measure = MEASURES[request.args["measure"]]
              return {"value": measure([3, 5, 8])}

  - id: format-string
    title: Format string from input
    category: injection
    cwe: 1336
    severity: medium
    grammar: word
    breaks: "{"
    why: >-
      Input is used as a format. A field such as `{0.__class__}` reads the attributes of the values
      that are given, and from them the settings and keys of the whole program.
    fix: >-
      Keep the format constant, or fill it with `string.Template`, which reads no attributes.
    references:
      - https://cwe.mitre.org/data/definitions/134.html
    examples:
      python:
        bad: |
          from flask import Flask, g, request

          app = Flask(__name__)


          @app.get("/greeting")
          def greeting():
              return {"text": request.args["pattern"].format(user=g.user)}
        good: |
          from string import Template

          from flask import Flask, g, request

          app = Flask(__name__)


          @app.get("/greeting")
          def greeting():
              return {"text": Template(request.args["pattern"]).safe_substitute(name=g.user.name)}

  - id: printf-injection
    title: Input as a format of `printf`
    category: injection
    cwe: 134
    severity: high
    grammar: word
    breaks: "%"
    stored: [database, file, reply]
    local: always
    why: >-
      Input is used as a format. Its `%x` and `%s` read the program's memory, and its `%n` writes there.
    fix: >-
      Keep the format constant, and pass the input as an argument: `printf("%s", text)`.
    references:
      - https://cwe.mitre.org/data/definitions/134.html
    examples:
      c:
        file: greeter.c
        bad: |
          void greet(int client) {
              char name[64] = "";
              recv(client, name, sizeof name - 1, 0);
              syslog(LOG_INFO, name);
          }
        good: |
          void greet(int client) {
              char name[64] = "";
              recv(client, name, sizeof name - 1, 0);
              syslog(LOG_INFO, "%s", name);
          }
