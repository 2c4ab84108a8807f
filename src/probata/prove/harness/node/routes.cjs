// Picks, from an application's routes, those that lead to the entry point.
"use strict";

const path = require("node:path");

const MOST_ROUTES = 8;
const MOST_WRAPPERS = 30;
const DEEPEST = 3;

// `/notes/:id(\d+)?` is `/notes/{id}`.
const patternOf = (address) => address.replace(/[{}]/g, "").replace(/[:*](\w+)(\([^)]*\))?\??/g, "{$1}");

// Each route has a `pattern`, `methods` and `handlers`. The tracer is told to follow what they lead to.
function routesTo(brief, routes, tracer, nest) {
  const file = path.join(brief.work, brief.path);
  const name = brief.function.split(".").at(-1);
  const named = routes.filter(({ pattern }) => !brief.route || pattern === brief.route);
  const levels = new Map(named.map((route) => [route, route.handlers.toReversed()]));
  const remembered = (compute, known = new Map()) => (fn) => known.get(fn) ?? known.set(fn, compute(fn)).get(fn);
  const placeOf = remembered((fn) => tracer.placeOf(fn));
  const heldBy = remembered((fn) => (nest.methodOf(fn) ? [nest.methodOf(fn)] : tracer.heldBy(fn)));

  const found = [];
  for (let depth = 0; depth <= DEEPEST && !found.some(({ distance }) => distance === 0); depth++) {
    for (const [route, level] of levels) {
      const functions = depth && !route.isMiddleware ? level.flatMap(heldBy).slice(0, MOST_WRAPPERS) : level;
      levels.set(route, functions);
      for (const fn of functions.map((one) => nest.methodOf(one) ?? one)) {
        const { file: home, line } = placeOf(fn);
        const distance = fn.name === name ? 0 : Math.abs(line - (brief.entry_line ?? -1));
        if (home === file) found.push({ route, fn, distance: distance && !brief.entry_line ? 1 : distance });
      }
    }
  }
  // A fix may have moved the handler of a replay's route.
  if (!found.length && brief.route) {
    found.push(...named.filter((one) => !one.isMiddleware).map((route) => ({ route, fn: route.handlers.at(-1) })));
  }

  const exact = found.filter(({ distance }) => distance === 0);
  const near = found.filter(({ route }) => !route.isMiddleware).sort((a, b) => a.distance - b.distance);
  const chosen = new Map();
  for (const { route, fn } of exact.length ? exact : near.length || !brief.route ? near : found) {
    if (!chosen.has(route) && chosen.size < MOST_ROUTES) chosen.set(route, fn);
  }
  for (const fn of chosen.values()) tracer.follow(fn);
  return [...chosen.keys()];
}

module.exports = { patternOf, routesTo };
