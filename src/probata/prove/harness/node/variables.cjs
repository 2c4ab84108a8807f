// Makes up the environment's variables that the program cannot start without.
"use strict";

const { around } = require("./modules.cjs");

const ESSENTIAL = /SECRET|(DATABASE|DB|SQL|MONGO).*UR[LI]/;
const NAME = /\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b|(?<=\benv\.)[A-Z]+\b/g;
const PRINTED_CHARACTERS = 4000;

class Variables {
  #printed = "";

  constructor(brief, project) {
    Object.assign(this, { brief, project });
    for (const name of brief.wanted) process.env[name] = this.#madeUp(name);
    for (const [name, value] of Object.entries(brief.setup.environment)) process.env[name] = String(value);
    // Many a program prints what it lacks, and exits. The rest is dropped, or its log of each try would be a flood.
    for (const stream of [process.stdout, process.stderr]) {
      around(stream, "write", (write, [text, ...rest]) => {
        this.#printed = (this.#printed + text).slice(-PRINTED_CHARACTERS);
        return write("", ...rest);
      });
    }
    process.exit = (code) => {
      const lastWords = this.#printed.split("\n").findLast((line) => /^\S.*\w/.test(line)) ?? "";
      throw Object.assign(new Error(`${code ?? 0} ${lastWords}`), { name: "SystemExit" });
    };
  }

  // Those of its own that it names, and those that few programs do without.
  wantedBy(error) {
    const said = `${error?.message} ${this.#printed}`;
    const names = new Set(this.project.texts().flatMap((text) => text.match(NAME) ?? []));
    const isNamed = (name) => new RegExp(`\\b${name}\\b`).test(said);
    return [...names].filter((name) => !process.env[name] && (ESSENTIAL.test(name) || isNamed(name))).sort();
  }

  #madeUp(name) {
    if (name === "NODE_ENV") return "production";
    const fits = (pattern) => new RegExp(pattern.replace("(?i)", ""), pattern.startsWith("(?i)") ? "i" : "").test(name);
    const [, value] = this.brief.made_up.find(([pattern]) => fits(pattern));
    // A database's address is of the kind for which the program has a driver.
    if (/MONGO/.test(name)) return value.replace(/^postgresql:/, "mongodb:");
    const hasOnlyMysql = !this.project.has("pg") && ["mysql", "mysql2"].some((one) => this.project.has(one));
    return hasOnlyMysql ? value.replace(/^postgresql:/, "mysql:") : value;
  }
}

module.exports = { Variables };
