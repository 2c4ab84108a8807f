// Puts into a request's session what the program's own login would have put there.
"use strict";

const { afterLoading, before, wrapped } = require("../modules.cjs");

class Sessions {
  isUsed = false;
  #passports = new Set();
  #user;
  #values;

  constructor() {
    // A store that needs a server gives way to the one in memory.
    afterLoading("(express|cookie)-session/index.js", (session) =>
      withOptions(session, (make, options) => {
        this.isUsed = true;
        const load = make({ ...options, store: undefined, secret: options?.secret ?? "made up" });
        return (request, response, next) =>
          load(request, response, (error) => (error ? next(error) : this.#fill(request, next)));
      }),
    );
    afterLoading("passport/lib/authenticator.js", ({ prototype }) => {
      before(
        prototype,
        "serializeUser",
        ([first], passport) => first instanceof Function && this.#passports.add(passport),
      );
    });
    // Whoever sends the request could fetch a token first.
    afterLoading("(@[^/]+/)?csurf/index.js", (csurf) =>
      withOptions(csurf, (make, options) => make({ ...options, value: (request) => request.csrfToken() })),
    );
  }

  signIn(user, values) {
    [this.#user, this.#values] = [user, values];
  }

  #fill(request, next) {
    const [passport] = this.#passports;
    if (!this.#user || !request.session) return next();
    Object.assign(request.session, this.#values);
    if (!passport) return next();
    return passport.serializeUser({ ...this.#user }, request, (error, user) => {
      request.session.passport = { user };
      next(error);
    });
  }
}

const withOptions = (factory, make) =>
  Object.assign(
    wrapped(factory, (real, [options]) => make(real, options)),
    factory,
  );

module.exports = { Sessions };
