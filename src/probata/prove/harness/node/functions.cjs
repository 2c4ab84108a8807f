// Calls an exported function or method, and fills in the arguments that are not the input.
"use strict";

const { patiently } = require("./waiting.cjs");

const CALLBACK = /^(cb|callback|done|next|fn|on[A-Z]\w*)$/;
const OBJECT = /^(o|obj\w*|opt\w*|config|settings|target|dest\w*|dst|into|base|root|ctx|context|data|store|state)$/i;
const PATIENCE_MILLISECONDS = 300;

// Every exported function, with the key under which it stands and a way to get its `this`.
function* exportsOf(value, key = "", holder = () => undefined, depth = 0) {
  if (typeof value === "function") {
    yield { key, value, holder };
    for (const name of Object.getOwnPropertyNames(value.prototype ?? {})) {
      const method = Object.getOwnPropertyDescriptor(value.prototype, name).value;
      if (name !== "constructor" && typeof method === "function") {
        yield { key: name, value: method, holder: () => new value({}) };
      }
    }
  }
  if (depth < 2 && Object(value) === value) {
    const inherited = typeof value === "object" ? Object.getOwnPropertyNames(Object.getPrototypeOf(value) ?? {}) : [];
    for (const name of [...Object.keys(value), ...inherited.filter((one) => !(one in Object.prototype))]) {
      yield* exportsOf(value[name], name, () => value, depth + 1);
    }
  }
}

function callerOf(exported, qualified, tracer) {
  const name = qualified.split(".").at(-1);
  const all = [...exportsOf(exported)];
  // A function with no name of its own goes by that of its file.
  const found =
    all.find(({ key, value }) => key === name || value.name === name) ??
    all.find(({ key, value }) => ["", "default"].includes(key) && ["", "default"].includes(value.name));
  if (!found) return undefined;
  tracer.follow(found.value);

  return async (attempt) => {
    const given = Object.entries(attempt.arguments).map(([parameter, value]) => {
      if (parameter === attempt.input) return value;
      if (CALLBACK.test(parameter)) return () => {};
      return OBJECT.test(parameter) ? {} : value;
    });
    // A function that merges into its first argument needs an object there, whatever it is called.
    if (given.slice(1).some((value) => JSON.stringify(value)?.includes("proto")) && typeof given[0] === "string") {
      given[0] = {};
    }
    const self = found.holder();
    tracer.entered = true;
    await patiently(found.value.apply(self, given), PATIENCE_MILLISECONDS);
    return {};
  };
}

module.exports = { callerOf };
