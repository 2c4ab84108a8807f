// A web application, as far as the prover needs it: the entry point's routes, and a way to request them.
"use strict";

const { Express } = require("./frameworks/express.cjs");
const { Fastify } = require("./frameworks/fastify.cjs");
const { Nest } = require("./frameworks/nest.cjs");
const { Next } = require("./frameworks/next.cjs");
const { Logins } = require("./logins/logins.cjs");
const { routesTo } = require("./routes.cjs");
const { patiently, settled, until } = require("./waiting.cjs");

const ANSWER_MILLISECONDS = 400;
const LISTEN_MILLISECONDS = 1500;
const FURNISH_MILLISECONDS = 40;
const FACTORY = /^((create|make|get|build|init|setup)_?\w*(app|application|server)|build|default)$/i;
const WITH_A_BODY = ["POST", "PUT", "PATCH"];
const A_KEY = /(?<=\/)743\d(?=[/?]|$)/g;

class Site {
  #routes = [];
  #writers = [];

  constructor(parts) {
    Object.assign(this, parts);
    const { brief, project, records, watcher } = parts;
    this.logins = new Logins(brief, project, records);
    this.express = new Express(watcher);
    this.nest = new Nest(watcher);
    this.next = new Next(project, watcher);
    this.frameworks = [this.express, new Fastify(watcher)];
  }

  // To call such a function would be to pass by what guards it.
  get callsAreRequests() {
    return this.next.isEntry || this.nest.isLoaded || (this.#routes.length > 0 && this.brief.route !== null);
  }

  async open() {
    try {
      for await (const application of this.#applications()) {
        this.#routes = routesTo(this.brief, application.routes, this.tracer, this.nest);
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
    const { logins, records, tracer, watcher } = this;
    const user = records.user(attempt.actor);
    let response;
    for (const way of user && logins.ways.length ? [...logins.ways] : [null]) {
      const headers = { ...attempt.headers, ...logins.signIn(user, way) };
      response = await this.#withEitherKey({ ...attempt, headers });
      if (tracer.entered && response?.status !== 401) {
        logins.prefer(way);
        break;
      }
    }
    if (!response) {
      watcher.failed(Object.assign(new Error("The request was never answered"), { name: "Timeout", stack: "" }));
      return {};
    }
    const { status, location, body } = response;
    if (status < 500) watcher.error = null;
    watcher.sawResponse(response);
    return { status, location, effects: attempt.wants_effects ? records.effects(status < 400 ? body : "") : [] };
  }

  // An address does not say whether its variable is a number, a UUID or a document's key.
  async #withEitherKey(request) {
    let response;
    for (const url of new Set([request.url, request.url.replace(A_KEY, (key) => this.records.spelled(key))])) {
      if (!request.keeps_records) this.records.putBack();
      this.watcher.forget();
      const leaving = new AbortController();
      // A handler that waits for what was stopped never answers.
      response = await patiently(this.exchange({ ...request, url }, leaving.signal), ANSWER_MILLISECONDS);
      leaving.abort();
      if (this.tracer.reached || ![400, 404, 422, 500].includes(response?.status)) break;
    }
    return response;
  }

  async #serve({ listener, routes }) {
    const writing = routes.map((one) => ({ ...one, methods: WITH_A_BODY.filter((name) => one.methods.includes(name)) }));
    this.#writers = this.brief.wants_writers ? writing.filter((one) => one.methods.length && !one.isMiddleware) : [];
    this.exchange = await this.network.serve(listener);
    await this.#furnish();
  }

  async #furnish() {
    await settled(this.records.isUsed ? FURNISH_MILLISECONDS : 0);
    await this.project.prepare();
    this.records.keep();
  }

  // The user's choice, then those that likely files make, as they are loaded or by a factory.
  async *#applications() {
    const { project } = this;
    const chosen = this.brief.setup.application;
    if (this.next.isEntry) return yield await this.next.application();
    if (!(chosen || ["express", "fastify", "@nestjs/core"].some((name) => project.has(name)))) return;
    if (chosen) {
      const named = await project.named(chosen);
      const isAFactory = typeof named === "function" && !named.listen;
      await this.nest.initialise(isAFactory ? await named() : named);
      yield* await this.#made();
    }
    const { making, all } = project.starters();
    for (const file of all) {
      const exported = await project.load(file);
      yield* await this.#made();
      if (file === project.file && !making.includes(file)) continue;
      // One that is loaded has a turn to start itself, before its factory is called.
      const factories = Object.entries({ default: exported, ...exported }).filter(
        ([name, one]) => FACTORY.test(name) && typeof one === "function" && !one.listen && !/^class\b/.test(one),
      );
      await until(() => this.network.listeners.length || this.watcher.error, factories.length ? 100 : LISTEN_MILLISECONDS);
      yield* await this.#made();
      for (const [, factory] of this.network.listeners.length ? [] : factories) {
        await this.nest.initialise(await factory());
        yield* await this.#made();
      }
    }
    if (this.watcher.error && !this.network.listeners.length) throw this.watcher.error;
    // Routers are served bare only where there is no application whose guards they would lose.
    const isBare = (!making.length || this.brief.route) && project.has("express");
    if (isBare) yield this.express.bare(project.require("express"), await project.load(project.file));
  }

  // Some add their routes only as they start.
  async #made() {
    if (this.nest.isStarting || this.frameworks.some((one) => one.isStarting)) {
      const patience = this.nest.isStarting ? LISTEN_MILLISECONDS : FURNISH_MILLISECONDS;
      await until(() => this.network.listeners.length || this.watcher.error, patience);
    }
    return (await Promise.all(this.frameworks.map((one) => one.applications()))).flat();
  }
}

module.exports = { Site };
