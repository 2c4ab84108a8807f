// Issues a JWT for a user who was made for the run, as the program's own login would.
//
// The program's key is known only once it checks a token, so its library is told to accept these, and no other.
"use strict";

const { randomBytes, webcrypto } = require("node:crypto");

const { RANK } = require("../databases/samples.cjs");
const { afterLoading, around, wrapped } = require("../modules.cjs");

// The columns by which a program may name the user in `sub`.
const SUBJECTS = ["id", "email", "username"];
const HEADER = { alg: "HS256", typ: "JWT" };

class Tokens {
  #issued = new Map();
  #isChecked = false;

  constructor(project) {
    this.project = project;
    afterLoading("jsonwebtoken/verify.js", (verify) => {
      this.#isChecked = true;
      return wrapped(verify, (real, given) => this.#verified(real, given, given[2]));
    });
    afterLoading("fast-jwt/src/verifier.js", (create) => {
      this.#isChecked = true;
      return (options) => wrapped(create(options), (real, given) => this.#verified(real, given, options));
    });
    // jose, and whatever else checks a signature with Web Crypto.
    around(webcrypto.subtle, "verify", async (real, given) => {
      const [signature, signed] = given.slice(2).map((one) => Buffer.from(one));
      return this.#issued.has(`${signed}.${signature.toString("base64url")}`) || real(...given);
    });
  }

  get isUsed() {
    return (this.#isChecked ||= this.project.has("jose"));
  }

  // It says who they are, and nothing of any rank.
  issue(user, subject) {
    const now = Math.floor(Date.now() / 1000);
    const claims = {
      ...Object.fromEntries(["id", "_id", "user_id", "userId", "uid"].map((name) => [name, user.id])),
      email: user.email,
      username: user.username,
      sub: String(user[subject]),
      iat: now,
      exp: now + 3600,
      type: "access",
    };
    const parts = [JSON.stringify(HEADER), JSON.stringify(claims), randomBytes(32)];
    const token = parts.map((part) => Buffer.from(part).toString("base64url")).join(".");
    this.#issued.set(token, claims);
    return token;
  }

  #verified(real, given, options) {
    const claims = this.#issued.get(String(given[0]));
    if (!claims || RANK.test(options?.audience ?? options?.allowedAud ?? "")) return real(...given);
    const result = options?.complete ? { header: HEADER, payload: { ...claims } } : { ...claims };
    return given.length > 1 && given.at(-1) instanceof Function ? given.at(-1)(null, result) : result;
  }
}

module.exports = { SUBJECTS, Tokens };
