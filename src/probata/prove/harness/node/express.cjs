// Finds the Express routes whose handlers stand in the entry point's file, and requests them over loopback.
"use strict";

const fs = require("node:fs");
const http = require("node:http");
const { createRequire } = require("node:module");
const path = require("node:path");

const PATIENCE_MILLISECONDS = 400;
const MOST_ROUTES = 8;

class Site {
  routes = [];
  #listeners = [];
  #mounts = new WeakMap();

  constructor(brief, file, watcher) {
    Object.assign(this, { brief, file, watcher, text: fs.readFileSync(file, "utf8") });
    // An application that starts itself, and exports nothing, is met when it asks to listen.
    const listeners = this.#listeners;
    this.listen = http.Server.prototype.listen;
    http.Server.prototype.listen = function () {
      listeners.push(...this.listeners("request"));
      return this;
    };
    this.express = this.#tappedExpress();
  }

  async open(exported, load) {
    if (!this.express) return;
    const found = (module) => [module, ...Object.values(module ?? {}), ...this.#listeners];
    const isApplication = (one) => typeof one?.listen === "function" && typeof one.handle === "function";
    if (this.#serve(found(exported).filter(isApplication))) return this.#start();
    for (const name of this.brief.applications.filter((one) => !one.endsWith(".py")).slice(0, 3)) {
      const module = await load(path.join(this.brief.work, name));
      if (this.#serve(found(module).filter(isApplication))) return this.#start();
    }
    // With no application in the project, its routers are served bare.
    const bare = this.express().use(this.express.json(), this.express.urlencoded({ extended: true }));
    for (const router of found(exported).filter((one) => Array.isArray(one?.stack))) bare.use(router);
    if (this.#serve([bare])) await this.#start();
  }

  send({ method, url, headers, body }) {
    const { port } = this.server.address();
    return new Promise((resolve, reject) => {
      const request = http.request({ host: "127.0.0.1", port, method, path: url, headers, agent: false }, (response) => {
        response.resume();
        resolve({ status: response.statusCode, location: response.headers.location ?? "" });
      });
      // A handler that waits for what was stopped never answers.
      request.setTimeout(PATIENCE_MILLISECONDS, () => (resolve({}), request.destroy()));
      request.on("error", reject).end(body);
    });
  }

  // Express does not keep the path at which a router is mounted, so it is noted on the way.
  #tappedExpress() {
    let express;
    try {
      express = createRequire(this.file)("express");
    } catch {
      return undefined;
    }
    const mounts = this.#mounts;
    const router = express.Router.prototype?.use ? express.Router.prototype : express.Router;
    const use = router.use;
    router.use = function (...given) {
      const before = this.stack.length;
      const result = use.apply(this, given);
      for (const layer of this.stack.slice(before)) mounts.set(layer, typeof given[0] === "string" ? given[0] : "");
      return result;
    };
    return express;
  }

  #serve(applications) {
    const line = this.text.split("\n").slice(0, (this.brief.entry_line ?? 1) - 1).join("\n").length;
    for (const application of applications) {
      const routes = [...this.#routesIn(application._router ?? application.router, "")];
      const distance = ({ at }) => Math.abs(at - line);
      const wanted = routes.filter(({ pattern }) => !this.brief.route || pattern === this.brief.route);
      for (const { pattern, methods, layer } of wanted.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_ROUTES)) {
        this.routes.push({ pattern, methods });
        this.#noteEntry(layer);
      }
      this.application = application;
      if (this.routes.length) return true;
    }
    return false;
  }

  *#routesIn(router, prefix) {
    for (const layer of router?.stack ?? []) {
      if (!layer.route) {
        yield* this.#routesIn(layer.handle, prefix + (this.#mounts.get(layer) ?? "").replace(/\/$/, ""));
        continue;
      }
      const last = layer.route.stack.at(-1);
      const at = this.text.indexOf(last.handle.toString());
      const methods = Object.keys(layer.route.methods).flatMap((name) => (name === "_all" ? ["get", "post"] : name));
      if (typeof layer.route.path === "string" && (at >= 0 || this.text.includes(layer.route.path))) {
        const pattern = (prefix + layer.route.path).replace(/[:*](\w+)(\([^)]*\))?\??/g, "{$1}");
        yield { pattern, methods: methods.map((name) => name.toUpperCase()), at, layer: last };
      }
    }
  }

  #noteEntry(layer) {
    const { handle } = layer;
    layer.handle = (request, response, next) => {
      this.watcher.entered = true;
      return handle(request, response, next);
    };
  }

  #start() {
    this.server = http.createServer(this.application);
    return new Promise((done) => this.listen.call(this.server, 0, "127.0.0.1", done));
  }
}

module.exports = { Site };
