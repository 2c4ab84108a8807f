// Serves one of Next.js's route handlers behind the project's middleware, with no build and no server of Next's.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { buffer } = require("node:stream/consumers");

const { insteadOf } = require("../modules.cjs");

const ROUTE_FILE = /^((?:src\/)?)(?:app((?:\/.+)?)\/route|pages(\/api(?:\/.+?)??)(?:\/index)?)\.[jt]sx?$/;
const VARIABLE = /\[+(\.\.\.)?(\w+)\]+/g;
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const PASSED_ON = "x-middleware-request-";

class Next {
  #request;

  constructor(project, watcher) {
    Object.assign(this, { project, watcher });
    const [, source, app, page] = ROUTE_FILE.exec(path.relative(project.home, project.file)) ?? [];
    this.isEntry = source !== undefined && project.has("next/server");
    if (!this.isEntry) return;
    // Groups and slots are no part of an address.
    Object.assign(this, {
      source,
      isAPage: Boolean(page),
      address: page ?? (app.replace(/\/(\(.*?\)|@[^/]*)/g, "") || "/"),
    });
    project.compiler.isBundled = true;
    globalThis.AsyncLocalStorage = require("node:async_hooks").AsyncLocalStorage;
    project.compiler.aliases.set("server-only", "next/dist/compiled/server-only/empty.js");
    insteadOf("next/headers.js", () => ({
      headers: () => awaitable(this.#request.headers),
      cookies: () => awaitable(this.#request.cookies),
      draftMode: () => awaitable({ isEnabled: false }),
    }));
  }

  async application() {
    const { project } = this;
    const names = ["middleware", "proxy"].flatMap((name) => [`${name}.ts`, `${name}.js`]);
    const guard = names.map((name) => path.join(project.home, this.source, name)).find(fs.existsSync);
    this.middleware = guard && (await project.load(guard));
    this.handlers = await project.load(project.file);
    const pattern = this.address.replace(VARIABLE, "{$2}");
    const routes = this.isAPage
      ? [{ pattern, methods: METHODS, handlers: [this.handlers.default ?? this.handlers] }]
      : METHODS.filter((name) => this.handlers[name]).map((name) => ({
          pattern,
          methods: [name],
          handlers: [this.handlers[name]],
        }));
    const listener = (request, response) =>
      this.#answer(request, response).catch((error) => this.#answerThrown(error, response));
    return { listener, routes };
  }

  async #answer(request, response) {
    const { NextRequest } = this.project.require("next/server");
    const url = new URL(`http://${request.headers.host}${request.url}`);
    const { method, headers } = request;
    const body = method === "GET" || this.isAPage ? undefined : await buffer(request);
    const standard = () => (this.#request = new NextRequest(url, { method, headers, body }));

    const verdict = this.#isGuarded(url.pathname) && (await this.#guard()(standard(), { waitUntil() {} }));
    if (verdict && !verdict.headers.has("x-middleware-next")) return send(verdict, response);
    for (const [name, value] of verdict ? verdict.headers : []) {
      if (name.startsWith(PASSED_ON)) headers[name.slice(PASSED_ON.length)] = value;
    }
    const params = this.#parametersIn(url.pathname);
    if (!this.isAPage) return send(await this.handlers[method](standard(), { params: awaitable(params) }), response);
    const resolver = ["node/api-resolver", "node"].map((name) => `next/dist/server/api-utils/${name}`);
    const { apiResolver } = this.project.require(resolver.find((name) => this.project.has(name)));
    const query = { ...Object.fromEntries(url.searchParams), ...params };
    return apiResolver(request, response, query, this.handlers, {}, true);
  }

  // `redirect()` and `notFound()` throw, and say in a digest what the answer is to be.
  #answerThrown(error, response) {
    const [, location, status] = /^NEXT_REDIRECT;\w+;(.*);(\d+);$/s.exec(error?.digest) ?? [];
    if (!location) this.watcher.failed(error);
    const refusal = /^NEXT_HTTP_ERROR_FALLBACK;(\d+)/.exec(error?.digest)?.[1] ?? 500;
    if (!response.headersSent) response.writeHead(Number(status ?? refusal), location ? { location } : {});
    response.end();
  }

  #guard() {
    return this.middleware.middleware ?? this.middleware.proxy ?? this.middleware.default;
  }

  #isGuarded(address) {
    if (!this.middleware) return false;
    const { pathToRegexp } = this.project.require("next/dist/compiled/path-to-regexp");
    const matchers = [this.middleware.config?.matcher ?? "/:any*"].flat();
    return matchers.some((matcher) => pathToRegexp(matcher.source ?? matcher).test(address));
  }

  #parametersIn(address) {
    const given = address.split("/").map(decodeURIComponent);
    const entries = this.address
      .split("/")
      .flatMap((part, at) =>
        [...part.matchAll(VARIABLE)].map(([, isRest, name]) => [name, isRest ? given.slice(at) : given[at]]),
      );
    return Object.fromEntries(entries);
  }
}

// Up to version 14 a handler reads these at once, and from 15 it awaits them.
function awaitable(value) {
  const promise = Promise.resolve(value);
  const get = (_, key) => {
    const holder = ["then", "catch", "finally"].includes(key) ? promise : value;
    return typeof holder[key] === "function" ? holder[key].bind(holder) : holder[key];
  };
  return new Proxy(value, { get });
}

async function send(answer, response) {
  response.writeHead(answer.status, [...answer.headers].flat());
  response.end(Buffer.from(await answer.arrayBuffer()));
}

module.exports = { Next };
