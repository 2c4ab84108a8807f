// Sees the dangerous operations that the program attempts, and stops those that hold the marker.
"use strict";

const childProcess = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

const { around, before } = require("./modules.cjs");

const OPENS = "readFile writeFile appendFile open readdir unlink rm rmdir mkdir rename copyFile chmod".split(" ");
const ASKS = "stat lstat access exists".split(" ");
const FAILURES = ["uncaughtException", "unhandledRejection"];
const MOST_SIGHTINGS = 100;
const CHARACTERS = 8000;
const PAGE_CHARACTERS = 200_000;
const CODE = /\.[cm]?[jt]sx?$/;

class Watcher {
  sightings = [];
  error = null;
  #isOn = false;

  constructor(brief, places, tracer) {
    Object.assign(this, { brief, places, tracer });
    for (const event of FAILURES) process.on(event, (error) => this.failed(error));
    // The program's own handlers would shut it down at the first operation that is stopped.
    around(process, "on", (on, given) => (FAILURES.includes(given[0]) ? process : on(...given)));
    this.#tapProcesses();
    this.#tapFiles();
    syncBuiltinESMExports();
    // Whatever compiles the input, `eval` included, it can reach this name only by running as code.
    const ran = () => this.#stopIfMarked("code", "eval", [brief.marker, "ran"]);
    Object.defineProperty(globalThis, brief.marker, { value: { ran }, writable: true, configurable: true });
    for (const name of ["createContext", "runInNewContext"]) {
      const position = name === "createContext" ? 0 : 1;
      before(
        vm,
        name,
        (given) => (given[position] = Object.assign(given[position] ?? {}, { [brief.marker]: { ran } })),
      );
    }
  }

  forget() {
    Object.assign(this, { sightings: [], error: null });
    this.tracer.forget();
  }

  failed(error) {
    this.error ??= error;
  }

  start() {
    this.forget();
    this.known = new Set(Object.getOwnPropertyNames(Object.prototype));
    this.#isOn = true;
  }

  stop() {
    this.#isOn = false;
    for (const name of Object.getOwnPropertyNames(Object.prototype)) {
      if (this.known.has(name)) continue;
      delete Object.prototype[name];
      this.sightings.push({ kind: "prototype", operation: "set", values: [name], at_sink: true });
    }
  }

  // A library may send it later, or from a line that only runs what the sink's line built.
  sawStatement(dialect, text) {
    const { sink, entered, isAwaited } = this.tracer;
    const atSink = sink ? isAwaited || this.#isCalledAtSink() : entered || text.includes(this.brief.marker);
    this.#note("sql", dialect, [text], atSink);
    this.tracer.isAnswered = true;
  }

  sawConnection(host) {
    this.#note("connection", "connect", [host], this.#isAtSink());
    this.tracer.isAnswered = true;
  }

  // Its page counts for the sink if the sink's line ran, or is in a template.
  sawResponse({ status, type, body, location }) {
    const { tracer } = this;
    const isInATemplate = !CODE.test(tracer.sink?.file ?? "");
    const values = [type, body.slice(0, PAGE_CHARACTERS), location];
    this.sightings.push({ kind: "response", operation: "", values, at_sink: tracer.reached || isInATemplate });
    tracer.reached ||= isInATemplate && tracer.entered && status === 200;
  }

  #tapProcesses() {
    for (const name of ["exec", "execSync"]) {
      before(childProcess, name, ([line]) => this.#stopIfMarked("command", name, ["sh", "-c", line]));
    }
    for (const name of ["execFile", "execFileSync", "spawn", "spawnSync"]) {
      before(childProcess, name, ([program, ...rest]) => {
        const words = [program, ...(rest.find(Array.isArray) ?? [])];
        const hasShell = rest.some((options) => options?.shell);
        this.#stopIfMarked("command", name, hasShell ? ["sh", "-c", words.join(" ")] : words);
      });
    }
  }

  #tapFiles() {
    const names = [...OPENS, ...ASKS].flatMap((name) => [name, `${name}Sync`]);
    for (const holder of [fs, fs.promises]) {
      for (const name of [...names, "createReadStream", "createWriteStream"]) {
        const operation = ASKS.includes(name.replace("Sync", "")) ? "stat" : name;
        before(holder, name, ([file]) => {
          const text = typeof file === "string" || Buffer.isBuffer(file) ? String(file) : "";
          if (text.includes(this.brief.marker) || text.includes(this.brief.ordinary)) {
            this.#stopIfMarked("path", operation, [path.isAbsolute(text) ? text : `${process.cwd()}/${text}`]);
          }
        });
      }
    }
  }

  #stopIfMarked(kind, operation, values) {
    if (this.#note(kind, operation, values, this.#isAtSink()) && operation !== "stat") {
      throw new Error(`${operation} was stopped`);
    }
  }

  // Whether the sink was given the marker.
  #note(kind, operation, values, atSink) {
    if (!this.#isOn) return false;
    const texts = values.map((value) => String(value).slice(0, CHARACTERS));
    const isMarked = texts.some((text) => text.includes(this.brief.marker));
    if (this.sightings.length < MOST_SIGHTINGS * (isMarked ? 2 : 1)) {
      this.sightings.push({ kind, operation, values: texts, at_sink: atSink });
    }
    return atSink && isMarked;
  }

  // Work that a library does later, on the sink's behalf, has none of the program's frames.
  #isAtSink() {
    if (!this.tracer.sink) return true;
    return this.#isCalledAtSink() || (this.tracer.isAwaited && !this.places.frames().length);
  }

  #isCalledAtSink() {
    return this.places.frames().some((frame) => this.tracer.isSink(frame));
  }
}

module.exports = { Watcher };
