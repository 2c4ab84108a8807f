// Meets each Fastify application as it is made, and notes its routes as they are added.
"use strict";

const { subscribe } = require("node:diagnostics_channel");

const { patternOf } = require("../routes.cjs");

const HOOKS = ["onRequest", "preValidation", "preHandler", "handler"];
const ORDINARY = "7431";
const BY_FORMAT = {
  email: "someone@example.com",
  uri: "http://example.com/",
  uuid: "00000000-0000-4000-8000-000000007431",
};

class Fastify {
  #made = new Map();

  constructor(watcher) {
    subscribe("fastify.initialization", ({ fastify }) => {
      const routes = [];
      this.#made.set(fastify, routes);
      fastify.addHook("onRoute", (options) => void routes.push(routeOf(options)));
      fastify.addHook("onError", async (_request, _reply, error) => watcher.failed(error));
    });
  }

  get isStarting() {
    return this.#made.size > 0;
  }

  async applications() {
    for (const fastify of this.#made.keys()) await fastify.ready();
    return [...this.#made].map(([fastify, routes]) => ({
      listener: fastify.routing,
      routes: routes.filter(({ methods }) => methods.length),
    }));
  }
}

function routeOf(options) {
  const { body, querystring, query, params } = options.schema ?? {};
  return {
    pattern: patternOf(options.url),
    methods: [options.method].flat().filter((name) => !["HEAD", "OPTIONS", "TRACE"].includes(name)),
    handlers: HOOKS.flatMap((name) => options[name] ?? []),
    samples: Object.assign({}, ...[body, querystring, query, params].map(requiredBy)),
  };
}

function requiredBy(schema) {
  const names = Array.isArray(schema?.required) ? schema.required : [];
  return Object.fromEntries(names.map((name) => [name, sampleOf(schema.properties?.[name] ?? {})]));
}

function sampleOf(schema) {
  const number = Math.max(Math.min(Number(ORDINARY), schema.maximum ?? Infinity), schema.minimum ?? 0);
  const byType = { integer: number, number, boolean: false, array: [], object: requiredBy(schema) };
  const text = BY_FORMAT[schema.format] ?? ORDINARY.padEnd(schema.minLength, "x").slice(0, schema.maxLength);
  return schema.const ?? schema.enum?.[0] ?? byType[schema.type] ?? text;
}

module.exports = { Fastify };
