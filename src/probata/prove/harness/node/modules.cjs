// Lets the harness meet a library's file as it is loaded, whichever copy it is and whoever asks for it.
"use strict";

const { promisify } = require("node:util");

const NOT_BUILT = /Could not locate the bindings file|No native build was found|Cannot find module '[^']*\.node'/;
const changes = [];
const replacements = [];

const inPackages = (pattern) => new RegExp(`/node_modules/(?:${pattern})$`);

// `change` is given the file's exports, and may return others to take their place.
function afterLoading(pattern, change) {
  changes.push([inPackages(pattern), change]);
}

// The file is not run.
function insteadOf(pattern, make) {
  replacements.push([inPackages(pattern), make]);
}

// `instead` is given the real function, bound, and then its arguments and its `this`.
function around(holder, name, instead) {
  const real = holder?.[name];
  if (typeof real !== "function") return;
  holder[name] = Object.assign(wrapped(real, instead), real);
  if (real[promisify.custom]) {
    Object.defineProperty(holder[name], promisify.custom, { value: wrapped(real[promisify.custom], instead) });
  }
}

function wrapped(real, instead) {
  return function (...given) {
    return instead(real.bind(this), given, this);
  };
}

function before(holder, name, see) {
  around(holder, name, (real, given, self) => (see(given, self), real(...given)));
}

// A package that was installed without its scripts has no native part. It fails only where it is used.
function unbuilt(name) {
  const fail = () => {
    throw Object.assign(new Error(`The native part of ${name} is not built`), { code: "ERR_NOT_BUILT" });
  };
  const get = (target, key) => (key in target || typeof key === "symbol" || key === "then" ? target[key] : proxy);
  const proxy = new Proxy(
    Object.assign(function () {}, { __esModule: false }),
    { get, apply: fail, construct: fail },
  );
  return proxy;
}

around(require.extensions, ".js", (load, [module, file]) => {
  const [, make] = replacements.find(([pattern]) => pattern.test(file)) ?? [];
  if (make) return void (module.exports = make());
  try {
    load(module, file);
  } catch (error) {
    const packageOf = (one) => /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(one?.filename)?.[1];
    const name = packageOf(module);
    if (!name || name === packageOf(module.parent) || !NOT_BUILT.test(error?.message)) throw error;
    return void (module.exports = unbuilt(name));
  }
  for (const [pattern, change] of changes) {
    if (pattern.test(file)) module.exports = change(module.exports, file) ?? module.exports;
  }
});

module.exports = { afterLoading, around, before, insteadOf, wrapped };
