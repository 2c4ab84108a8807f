// Meets each Express application as it is made, and lists its routes.
"use strict";

const { afterLoading, around, before } = require("../modules.cjs");
const { patternOf } = require("../routes.cjs");

const ANY_METHOD = ["GET", "POST"];

class Express {
  #made = [];
  #mounts = new WeakMap();

  constructor(watcher) {
    afterLoading("express/lib/express.js", (express) => {
      before(express.application, "init", (_, application) => this.#made.push(application));
      this.#noteMounts(express);
    });
    afterLoading("(express/lib/router|router/lib)/layer.js", (Layer) => {
      const noting = (next) => (error) => (error instanceof Error && watcher.failed(error), next(error));
      for (const name of ["handle_request", "handleRequest"]) {
        around(Layer.prototype, name, (handle, [request, response, next]) => handle(request, response, noting(next)));
      }
    });
  }

  applications() {
    return this.#made.filter((one) => !one.parent).map((one) => this.#described(one));
  }

  bare(express, exported) {
    const application = express().use([express.json?.(), express.urlencoded?.({ extended: true })].filter(Boolean));
    for (const router of [exported, ...Object.values(exported ?? {})]) {
      if (Array.isArray(router?.stack)) application.use(router);
    }
    return this.#described(application);
  }

  #described(application) {
    return { listener: application, routes: [...this.#routesIn(application, "")] };
  }

  // Express keeps neither the path at which a router is mounted, nor an application that is.
  #noteMounts(express) {
    around(express.Router.prototype?.use ? express.Router.prototype : express.Router, "use", (use, given, router) => {
      const count = router.stack.length;
      const result = use(...given);
      const [address] = given.flat();
      for (const layer of router.stack.slice(count)) {
        this.#mounts.set(layer, { address: typeof address === "string" ? address : "", inner: layer.handle });
      }
      return result;
    });
    around(express.application, "use", (use, given, application) => {
      const result = use(...given);
      const mounted = given.flat(Infinity).filter((one) => typeof one === "function");
      for (const [at, layer] of stackOf(application).slice(-mounted.length).entries()) {
        Object.assign(this.#mounts.get(layer) ?? {}, { inner: mounted[at] });
      }
      return result;
    });
  }

  *#routesIn(router, prefix) {
    for (const layer of stackOf(router)) {
      const { route } = layer;
      if (!route) {
        const { address = "", inner = layer.handle } = this.#mounts.get(layer) ?? {};
        const start = prefix + address.replace(/\/$/, "");
        yield* this.#routesIn(inner, start);
        yield { pattern: patternOf(start) || "/", methods: ANY_METHOD, handlers: [inner], isMiddleware: true };
        continue;
      }
      const isForAll = route.methods._all || (route.methods.get && route.methods.trace);
      for (const address of [route.path].flat().filter((one) => typeof one === "string")) {
        for (const method of isForAll ? [undefined] : Object.keys(route.methods)) {
          const layers = route.stack.filter((one) => !method || (one.method ?? method) === method);
          const methods = method ? [method.toUpperCase()] : ANY_METHOD;
          yield { pattern: patternOf(prefix + address), methods, handlers: layers.map((one) => one.handle) };
        }
      }
    }
  }
}

// An application of version 4 has `lazyrouter`, and throws if it is asked for `router`.
function stackOf(one) {
  const router = typeof one.listen !== "function" ? one : one.lazyrouter ? one._router : one.router;
  return Array.isArray(router?.stack) ? router.stack : [];
}

module.exports = { Express };
