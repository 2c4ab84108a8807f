# Numbers from a request that are used with no bound.
version: 1
rules:
  - id: unbounded-size
    title: Size or count with no upper bound
    category: injection
    cwe: 400
    severity: medium
    once_per: [function]
    why: >-
      A number from the request sets how much memory or time the server spends. One request with a large
      number can exhaust it.
    fix: >-
      Refuse a number above the largest that makes sense, or cap it with `min`.
    references:
      - https://cwe.mitre.org/data/definitions/400.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Denial_of_Service_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/ruler")
          def ruler():
              width = int(request.args["width"])
              return {"line": "-" * width}
        good: |
          from flask import Flask, request

          app = Flask(__name__)


          @app.get("/ruler")
          def ruler():
              width = min(int(request.args["width"]), 200)
              return {"line": "-" * width}

  - id: negative-amount
    title: Amount that may be negative
    category: injection
    cwe: 20
    severity: medium
    once_per: [function]
    why: >-
      An amount from the request is taken from a balance, and nothing checks its sign. A negative one adds
      to the balance.
    fix: >-
      Refuse an amount that is not above zero.
    references:
      - https://cwe.mitre.org/data/definitions/20.html
      - https://cheatsheetseries.owasp.org/cheatsheets/Input_Validation_Cheat_Sheet.html
    examples:
      python:
        bad: |
          from flask import Flask, abort, request

          from shop.wallets import own_wallet

          app = Flask(__name__)


          @app.post("/tips")
          def tip():
              wallet, amount = own_wallet(), int(request.json["amount"])
              if amount > wallet.balance:
                  abort(400)
              wallet.balance -= amount
              return {"left": wallet.balance}
        good: |
          from flask import Flask, abort, request

          from shop.wallets import own_wallet

          app = Flask(__name__)


          @app.post("/tips")
          def tip():
              wallet, amount = own_wallet(), int(request.json["amount"])
              if not 0 < amount <= wallet.balance:
                  abort(400)
              wallet.balance -= amount
              return {"left": wallet.balance}
