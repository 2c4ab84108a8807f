// Picks, from an application's routes, those that lead to the entry point.
"use strict";

const path = require("node:path");

const MOST_ROUTES = 8;
const MOST_WRAPPERS = 30;
const DEEPEST = 3;

// `/notes/:id(\d+)?` is `/notes/{id}`.
const patternOf = (address) => address.replace(/[{}]/g, "").replace(/[:*](\w+)(\([^)]*\))?\??/g, "{$1}");

function remembered(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

// A route has a `pattern`, `methods` and `handlers`. A lead is a route, with a function that it comes to.
class Routes {
  constructor(brief, tracer, nest) {
    Object.assign(this, { brief, tracer, nest });
    this.placeOf = remembered((fn) => tracer.placeOf(fn));
    this.heldBy = remembered((fn) => tracer.heldBy(fn));
  }

  // The tracer is told to follow what they lead to.
  chosenFrom(all) {
    const { brief } = this;
    const routes = all.filter(({ pattern }) => !brief.route || pattern === brief.route);
    const chosen = new Map();
    for (const { route, fn } of this.#toTheEntry(routes)) {
      if (!chosen.has(route) && chosen.size < MOST_ROUTES) chosen.set(route, fn);
    }
    for (const fn of chosen.values()) this.tracer.follow(fn);
    return [...chosen.keys()];
  }

  #toTheEntry(routes) {
    const { brief } = this;
    const isInItsFile = ({ file }) => file === brief.path;
    const isTheEntry = (lead) =>
      isInItsFile(lead) && (lead.line === brief.entry_line || lead.fn.name === brief.function.split(".").at(-1));
    const leads = this.#leads(routes, isTheEntry);
    const exact = leads.filter(isTheEntry);
    if (exact.length) return exact.length > 1 ? this.#narrowed(exact, isTheEntry) : exact;

    const distance = ({ line }) => Math.abs(line - (brief.entry_line ?? line));
    const near = leads.filter((lead) => isInItsFile(lead) && (brief.route || !lead.route.isMiddleware));
    if (near.length || !brief.route) return near.sort((a, b) => distance(a) - distance(b));
    // A fix may have moved the handler of a replay's route.
    return routes.filter((route) => !route.isMiddleware).map((route) => ({ route, fn: route.handlers.at(-1) }));
  }

  // Where the entry point is a wrapper that many routes share, the rest of the input's way tells them apart.
  #narrowed(exact, isTheEntry) {
    const isOnTheWay = (lead) =>
      !isTheEntry(lead) && (this.brief.way ?? []).some(([file, line]) => file === lead.file && line === lead.line);
    const further = this.#leads([...new Set(exact.map(({ route }) => route))], isOnTheWay).filter(isOnTheWay);
    return further.length ? further : exact;
  }

  // Their handlers, then what those wrap, and so on until one is wanted.
  #leads(routes, isWanted) {
    const leadOf = (route, handler) => {
      const fn = this.nest.methodOf(handler) ?? handler;
      const { file, line } = this.placeOf(fn);
      return { route, fn, file: path.relative(this.brief.work, file), line };
    };
    const leads = [];
    let level = routes.map((route) => [route, [...route.handlers].reverse()]);
    for (let depth = 0; ; depth++) {
      leads.push(...level.flatMap(([route, functions]) => functions.map((fn) => leadOf(route, fn))));
      if (depth === DEEPEST || leads.some(isWanted)) return leads;
      const inner = (fn) => this.heldBy(this.nest.methodOf(fn) ?? fn);
      level = level
        .filter(([route]) => !route.isMiddleware)
        .map(([route, functions]) => [route, functions.flatMap(inner).slice(0, MOST_WRAPPERS)]);
    }
  }
}

module.exports = { Routes, patternOf };
