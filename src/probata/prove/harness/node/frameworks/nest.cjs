// Knows which controller's method stands behind each handler that NestJS gives to Express or to Fastify.
"use strict";

const { afterLoading, around, before } = require("../modules.cjs");

class Nest {
  isLoaded = false;
  isStarting = false;
  #methods = new WeakMap();

  constructor(watcher) {
    afterLoading("@nestjs/common/index.js", () => void (this.isLoaded = true));
    afterLoading("@nestjs/core/router/router-explorer.js", ({ RouterExplorer: { prototype } }) => {
      const noting = (methodIn) => (make, given) => {
        const handler = make(...given);
        this.#methods.set(handler, methodIn(given));
        return handler;
      };
      around(
        prototype,
        "createCallbackProxy",
        noting(([, method]) => method),
      );
      around(
        prototype,
        "createRequestScopedHandler",
        noting((given) => given[0].instance[given.at(-1)]),
      );
    });
    afterLoading("@nestjs/core/exceptions/exceptions-handler.js", ({ ExceptionsHandler }) => {
      before(ExceptionsHandler.prototype, "next", ([error]) => watcher.failed(error));
    });
    // By default it aborts the process when it cannot start, and the cause is lost.
    afterLoading("@nestjs/core/nest-factory.js", ({ NestFactory }) => {
      before(NestFactory, "create", () => (this.isStarting = true));
      before(NestFactory, "handleInitializationError", () => (NestFactory.abortOnError = false));
    });
    afterLoading("@nestjs/core/errors/exception-handler.js", ({ ExceptionHandler }) => {
      before(ExceptionHandler.prototype, "handle", ([error]) => watcher.failed(error));
    });
  }

  methodOf(handler) {
    return this.#methods.get(handler);
  }

  // One that a factory returns has no routes yet.
  async initialise(made) {
    if (!this.isLoaded || !made?.getHttpAdapter) return;
    await made.init();
    this.isStarting = false;
  }
}

module.exports = { Nest };
