// A web application, as far as the prover needs it: the entry point's routes, and a way to request them.
"use strict";

const { Applications } = require("./applications.cjs");
const { Logins } = require("./logins/logins.cjs");
const { Routes } = require("./routes.cjs");
const { patiently, settled } = require("./waiting.cjs");

const ANSWER_MILLISECONDS = 400;
const FURNISH_MILLISECONDS = 60;
const MOST_TURNS = 20;
const WITH_A_BODY = ["POST", "PUT", "PATCH"];
const REFUSALS = [401, 403];
const OF_A_WRONG_KEY = [400, 403, 404, 422, 500];
const A_KEY = /(?<=\/)743\d(?=[/?]|$)/g;

class Site {
  #routes = [];
  #writers = [];

  constructor(parts) {
    Object.assign(this, parts);
    const { brief, project, records } = parts;
    this.logins = new Logins(brief, project, records);
    this.applications = new Applications(parts);
  }

  // To call such a function would be to pass by what guards it.
  get callsAreRequests() {
    const { next, nest } = this.applications;
    return next.isEntry || nest.isLoaded || (this.#routes.length > 0 && this.brief.route !== null);
  }

  async open() {
    const routes = new Routes(this.brief, this.tracer, this.applications.nest);
    try {
      for await (const application of this.applications) {
        this.#routes = routes.chosenFrom(application.routes);
        if (this.#routes.length) return await this.#serve(application);
      }
    } catch (error) {
      // The replay of a call names no route, and needs no application.
      if (this.brief.route !== null) throw error;
    }
    return this.#furnish();
  }

  described() {
    const shown = ({ pattern, methods, samples }) => ({ pattern, methods, samples });
    const given = Object.entries(this.brief.setup.fields).map(([name, value]) => [name, String(value)]);
    return {
      routes: this.#routes.map(shown),
      writers: this.#writers.map(shown),
      actors: ["stranger", ...(this.logins.ways.length ? this.records.actors() : [])],
      fields: { ...(this.brief.wants_writers && this.records.fields()), ...Object.fromEntries(given) },
    };
  }

  async send(attempt) {
    const { records, watcher } = this;
    const response = await this.#inTheBestWay(attempt, records.user(attempt.actor));
    if (!response) {
      watcher.failed(Object.assign(new Error("The request was never answered"), { name: "Timeout", stack: "" }));
      return {};
    }
    const { status, location, body } = response;
    if (status < 500) watcher.error = null;
    watcher.sawResponse(response);
    return { status, location, effects: attempt.wants_effects ? records.effects(status < 400 ? body : "") : [] };
  }

  // If the program accepts none, what is told is of the one that got furthest.
  async #inTheBestWay(attempt, user) {
    const { logins, tracer } = this;
    const ways = user && logins.ways.length ? logins.ways : [null];
    const sentIn = (way) =>
      this.#withEitherKey({ ...attempt, headers: { ...attempt.headers, ...logins.signIn(user, way) } });
    let best = { progress: -1 };
    for (const way of ways) {
      const response = await sentIn(way);
      if (tracer.entered && !REFUSALS.includes(response?.status)) {
        logins.prefer(way);
        return response;
      }
      const progress = 2 * tracer.entered + (response?.status !== 401);
      if (progress >= best.progress) best = { way, progress, response };
    }
    return best.way === ways.at(-1) ? best.response : sentIn(best.way);
  }

  // An address does not say whether its variable is a number, a UUID or a document's key.
  async #withEitherKey(request) {
    let response;
    for (const url of new Set([request.url, request.url.replace(A_KEY, (key) => this.records.spelled(key))])) {
      if (!request.keeps_records) this.records.putBack();
      this.watcher.forget();
      response = await this.#answerTo({ ...request, url });
      if (response?.status === 429) response = await this.#answerTo({ ...request, url });
      if (this.tracer.reached || !OF_A_WRONG_KEY.includes(response?.status)) break;
    }
    return response;
  }

  // A handler that waits for what was stopped never answers.
  async #answerTo(request) {
    const leaving = new AbortController();
    return patiently(this.exchange(request, leaving.signal), ANSWER_MILLISECONDS).finally(() => leaving.abort());
  }

  async #serve({ listener, routes }) {
    const writing = routes.map((one) => ({
      ...one,
      methods: WITH_A_BODY.filter((name) => one.methods.includes(name)),
    }));
    this.#writers = this.brief.wants_writers ? writing.filter((one) => one.methods.length && !one.isMiddleware) : [];
    this.exchange = await this.network.serve(listener);
    await this.applications.started();
    await settled();
    await this.#furnish();
  }

  async #furnish() {
    const { records } = this;
    // It may still be connecting, or making its tables.
    for (let uses = 0, turn = 0; uses !== records.uses && turn < MOST_TURNS; turn++) {
      uses = records.uses;
      await settled(FURNISH_MILLISECONDS);
    }
    await this.project.prepare();
    records.keep();
  }
}

module.exports = { Site };
