// Notes which lines of the entry point and of the sink run, with breakpoints that never pause.
"use strict";

const { Session } = require("node:inspector");
const path = require("node:path");

const { fileOf } = require("./places.cjs");

const PROBE = "probata$probe";
const MOST_HITS = 200;

class Tracer {
  #session = new Session();
  #files = new Map();
  #probes = [];
  #followed = new WeakSet();
  #isStarted = false;

  constructor(brief, places) {
    const [file, first, last] = brief.sink ?? [];
    this.sink = file && { file: path.join(brief.work, file), first, last };
    this.places = places;
    this.forget();
    const probe = (number) => this.#hit(this.#probes[number]);
    Object.defineProperty(globalThis, PROBE, { value: probe });
  }

  forget() {
    Object.assign(this, { entered: false, reached: false, place: "", isAwaited: false, isAnswered: false });
    for (const probe of this.#probes) {
      if (probe.hits > MOST_HITS) this.#set(probe);
      probe.hits = 0;
    }
  }

  report() {
    return { entered: this.entered, reached: this.reached, place: this.place };
  }

  isSink({ file, line }) {
    return file === this.sink?.file && line >= this.sink.first && line <= this.sink.last;
  }

  // The file and the line at which a function is written.
  placeOf(fn) {
    const { location } = this.#inspected(fn);
    const file = this.#files.get(location?.scriptId) ?? "";
    return { file, line: location ? this.places.lineOf(file, location) : 0 };
  }

  // The functions that it names from the scopes around it, as a wrapper names what it wraps.
  heldBy(fn) {
    const { scopes, target } = this.#inspected(fn);
    const words = new Set(Function.prototype.toString.call(fn).match(/[\w$]+/g));
    const held = target ? [this.#valueOf(target)] : [];
    for (const { value: scope } of scopes ? this.#properties(scopes).result : []) {
      if (!scope.objectId || scope.description === "Global") continue;
      for (const { name, value } of this.#properties(scope).result) {
        if (words.delete(name) && value?.type === "function") held.push(this.#valueOf(value));
      }
    }
    return held;
  }

  // Takes a function for the entry point.
  follow(fn) {
    if (this.#followed.has(fn)) return;
    this.#followed.add(fn);
    const { location, objectId } = this.#inspected(fn);
    const file = this.#files.get(location?.scriptId) ?? "";
    this.#add({ objectId, isEntry: true });
    if (!this.places.isOwn(file)) return;
    const lines = Function.prototype.toString.call(fn).split("\n");
    const columnNumber = lines.at(-1).length + (lines.length > 1 ? 0 : location.columnNumber);
    const end = { ...location, lineNumber: location.lineNumber + lines.length - 1, columnNumber };
    this.#addLines(file, this.#stops({ start: location, end }), { isOfTheEntry: true });
  }

  // It slows the loading of code, so it starts only when it is needed.
  #start() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    const sinks = [];
    let onSink = (scriptId) => sinks.push(scriptId);
    this.#session.connect();
    this.#session.on("Debugger.paused", () => this.#ask("Debugger.resume"));
    this.#session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
      const file = url.startsWith("file:///") || url.startsWith("/") ? fileOf(url) : "";
      if (file) this.#files.set(scriptId, file);
      if (file === this.sink?.file) onSink(scriptId);
    });
    this.#ask("Debugger.enable");
    onSink = (scriptId) => this.#followSink(scriptId);
    sinks.forEach(onSink);
  }

  #followSink(scriptId) {
    const { file } = this.sink;
    const all = this.#stops({ start: { scriptId, lineNumber: 0 } });
    const isSink = (location) => this.isSink({ file, line: this.places.lineOf(file, location) });
    const own = all.filter((location) => location.type !== "return" && isSink(location));
    const stops = own.length ? own : all.filter(isSink);
    for (const location of stops) this.#add({ location, isSink: true });
    const rest = stops.slice(0, 1).flatMap((start) => this.#stops({ start, restrictToFunction: true }));
    this.#addLines(file, rest, {});
  }

  // The inspector gives a thousand at a time.
  #stops(range) {
    const { locations = [] } = this.#ask("Debugger.getPossibleBreakpoints", range);
    if (locations.length < 1000) return locations;
    const start = locations.pop();
    return [...locations, ...this.#stops({ ...range, start })];
  }

  #addLines(file, locations, facts) {
    const lines = new Set();
    for (const location of locations) {
      const place = { file, line: this.places.lineOf(file, location) };
      if (location.type === "return" || lines.has(place.line) || this.isSink(place)) continue;
      lines.add(place.line);
      this.#add({ location, place: this.places.named(place), ...facts });
    }
  }

  // One location takes one breakpoint.
  #add(facts) {
    const key = facts.location && JSON.stringify(facts.location);
    const known = key && this.#probes.find((probe) => probe.key === key);
    if (known) return Object.assign(known, facts);
    const probe = { ...facts, key, number: this.#probes.length, hits: 0 };
    this.#probes.push(probe);
    return this.#set(probe);
  }

  #set(probe) {
    const { location, objectId, number } = probe;
    const method = location ? "Debugger.setBreakpoint" : "Debugger.setBreakpointOnFunctionCall";
    probe.id = this.#ask(method, { location, objectId, condition: `void ${PROBE}(${number})` }).breakpointId;
  }

  // `isAwaited` holds from the sink's line until the program moves on with an answer to what it asked there.
  #hit(probe) {
    if (probe.hits++ === MOST_HITS) this.#ask("Debugger.removeBreakpoint", { breakpointId: probe.id });
    if (probe.isEntry) this.entered = true;
    if (probe.isOfTheEntry) this.place = this.places.latest = probe.place;
    if (probe.isSink) Object.assign(this, { reached: true, isAwaited: true, isAnswered: false });
    else if (this.isAnswered) this.isAwaited = false;
  }

  #inspected(fn) {
    this.#start();
    globalThis[PROBE].held = fn;
    const { result } = this.#ask("Runtime.evaluate", { expression: `${PROBE}.held` });
    const { internalProperties = [] } = this.#properties(result);
    const internal = (name) => internalProperties.find((one) => one.name === `[[${name}]]`)?.value;
    const [location, scopes, target] = ["FunctionLocation", "Scopes", "TargetFunction"].map(internal);
    return { objectId: result.objectId, location: location?.value, scopes, target };
  }

  #valueOf({ objectId }) {
    this.#ask("Runtime.callFunctionOn", { objectId, functionDeclaration: `function () { ${PROBE}.held = this; }` });
    return globalThis[PROBE].held;
  }

  #properties({ objectId }) {
    return this.#ask("Runtime.getProperties", { objectId, ownProperties: true });
  }

  // Within one thread, the inspector answers at once.
  #ask(method, parameters = {}) {
    let answer;
    this.#session.post(method, parameters, (_, result) => (answer = result));
    return answer ?? {};
  }
}

module.exports = { Tracer };
