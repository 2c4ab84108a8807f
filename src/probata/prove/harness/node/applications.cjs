// Starts the program, and finds the applications that it makes. Each has a `listener` and `routes`.
"use strict";

const { Express } = require("./frameworks/express.cjs");
const { Fastify } = require("./frameworks/fastify.cjs");
const { Nest } = require("./frameworks/nest.cjs");
const { Next } = require("./frameworks/next.cjs");
const { until } = require("./waiting.cjs");

const LISTEN_MILLISECONDS = 1500;
const TURN_MILLISECONDS = 80;
const FACTORY = /^((create|make|get|build|init|setup)_?\w*(app|application|server)|build|default)$/i;

class Applications {
  constructor({ brief, project, network, watcher }) {
    Object.assign(this, { brief, project, network, watcher });
    this.express = new Express(watcher);
    this.nest = new Nest(watcher);
    this.next = new Next(project, watcher);
    this.frameworks = [this.express, new Fastify(watcher)];
  }

  // The user's choice, then those that likely files make, as they are loaded or by a factory.
  async *[Symbol.asyncIterator]() {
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
      await this.started(factories.length ? TURN_MILLISECONDS : LISTEN_MILLISECONDS);
      yield* await this.#made();
      for (const [, factory] of this.network.listeners.length ? [] : factories) {
        await this.nest.initialise(await factory());
        yield* await this.#made();
      }
    }
    const cause = this.watcher.error ?? (making.length > 0 && this.network.refusal);
    if (cause && !this.network.listeners.length) throw cause;
    // Routers are served bare only where there is no application whose guards they would lose.
    const isBare = (!making.length || this.brief.route) && project.has("express");
    if (isBare) yield this.express.bare(project.require("express"), await project.load(project.file));
  }

  // Until it listens or fails, or has waited that long for something else.
  started(idleMilliseconds = TURN_MILLISECONDS) {
    return until(() => this.network.listeners.length || this.watcher.error, idleMilliseconds);
  }

  // Some add their routes only as they start.
  async #made() {
    if (this.nest.isStarting) await this.started(LISTEN_MILLISECONDS);
    else if (this.frameworks.some((one) => one.isStarting)) await this.started(TURN_MILLISECONDS);
    return (await Promise.all(this.frameworks.map((one) => one.applications()))).flat();
  }
}

module.exports = { Applications };
