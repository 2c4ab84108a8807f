// The ways in which a user who was made for the run may be signed in. The first that the program accepts is kept.
"use strict";

const { Sessions } = require("./sessions.cjs");
const { SUBJECTS, Tokens } = require("./tokens.cjs");

// `{column}` stands for that column of the user's record. A value that is one column alone keeps its type.
function filled(values, user) {
  const fill = (text) =>
    /^\{\w+\}$/.test(text) ? user[text.slice(1, -1)] : text.replace(/\{(\w+)\}/g, (_, column) => user[column]);
  const entries = Object.entries(values).map(([key, one]) => [key, typeof one === "string" ? fill(one) : one]);
  return Object.fromEntries(entries);
}

class Logins {
  #preferred;

  constructor(brief, project, records) {
    Object.assign(this, { brief, project, records, sessions: new Sessions(), tokens: new Tokens(project) });
  }

  get ways() {
    const ways = [
      ...(Object.keys(this.brief.setup.headers).length ? ["headers"] : []),
      ...(this.sessions.isUsed ? ["session"] : []),
      ...(this.tokens.isUsed ? SUBJECTS : []),
    ];
    return ways.sort((a, b) => (b === this.#preferred) - (a === this.#preferred));
  }

  prefer(way) {
    this.#preferred = way ?? this.#preferred;
  }

  // Gives the headers of the next request. With no way, it is a stranger's.
  signIn(user, way) {
    this.sessions.signIn(way && user, way && this.#sessionOf(user));
    if (!way) return {};
    const bearer = SUBJECTS.includes(way) && { Authorization: `Bearer ${this.tokens.issue(user, way)}` };
    return { ...bearer, ...filled(this.brief.setup.headers, user) };
  }

  // Where the code reads the parts of `session.user`, it holds the record and not a name.
  #sessionOf(user) {
    const session = filled(this.brief.session, user);
    this.holdsTheRecord ??= this.project.texts().some((text) => /\bsession\??\.user\??\.\w/.test(text));
    return "user" in session && this.holdsTheRecord ? { ...session, user } : session;
  }
}

module.exports = { Logins };
