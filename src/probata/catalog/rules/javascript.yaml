# Flaws that only JavaScript has.
version: 1
rules:
  - id: prototype-pollution
    title: Prototype pollution
    category: injection
    cwe: 1321
    severity: medium
    grammar: key
    why: >-
      Input chooses the key by which an object is reached, and a property is then written on that object.
      With the key `__proto__` the write goes to the prototype that all objects share, so whoever controls
      the input can give every object a property, such as a flag that the program trusts.
    fix: >-
      Turn away the keys `__proto__`, `constructor` and `prototype`, or keep the data in a `Map` or in an
      object made by `Object.create(null)`.
    references:
      - https://cwe.mitre.org/data/definitions/1321.html
    examples:
      javascript:
        file: app.js
        bad: |
          const app = require("express")();
          const settings = {};

          app.post("/settings", (req, res) => {
            settings[req.body.section][req.body.name] = req.body.value;
            res.sendStatus(204);
          });
        good: |
          const app = require("express")();
          const settings = new Map();

          app.post("/settings", (req, res) => {
            settings.get(req.body.section).set(req.body.name, req.body.value);
            res.sendStatus(204);
          });
