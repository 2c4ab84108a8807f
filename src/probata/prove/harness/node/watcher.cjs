// Sees the dangerous operations that the program attempts, and stops those that hold the marker.
"use strict";

const childProcess = require("node:child_process");
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const { promisify } = require("node:util");

const OPENS = "readFile writeFile appendFile open readdir unlink rm rmdir mkdir rename copyFile chmod".split(" ");
const ASKS = "stat lstat access exists".split(" ");
const MOST_SIGHTINGS = 100;
const { captureStackTrace } = Error;

class Watcher {
  sightings = [];
  entered = false;
  error = null;
  #isOn = false;

  constructor(brief) {
    this.brief = brief;
    Error.stackTraceLimit = 100;
    this.#tapProcesses();
    this.#tapFiles();
    syncBuiltinESMExports();
    // Whatever compiles the input, `eval` included, it can reach this name only by running as code.
    const ran = () => this.#see("code", "eval", [brief.marker, "ran"]);
    Object.defineProperty(globalThis, brief.marker, { value: { ran }, writable: true, configurable: true });
    const vm = require("node:vm");
    for (const name of ["createContext", "runInNewContext"]) {
      const position = name === "createContext" ? 0 : 1;
      wrap(vm, name, (given) => (given[position] = Object.assign(given[position] ?? {}, { [brief.marker]: { ran } })));
    }
  }

  start() {
    Object.assign(this, { sightings: [], entered: false, error: null });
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

  #tapProcesses() {
    for (const name of ["exec", "execSync"]) {
      wrap(childProcess, name, ([line]) => this.#see("command", name, ["sh", "-c", line]));
    }
    for (const name of ["execFile", "execFileSync", "spawn", "spawnSync"]) {
      wrap(childProcess, name, ([program, ...rest]) => {
        const words = [program, ...(rest.find(Array.isArray) ?? [])];
        const hasShell = rest.some((options) => options?.shell);
        this.#see("command", name, hasShell ? ["sh", "-c", words.join(" ")] : words);
      });
    }
  }

  #tapFiles() {
    const names = [...OPENS, ...ASKS].flatMap((name) => [name, `${name}Sync`]);
    for (const holder of [fs, fs.promises]) {
      for (const name of [...names, "createReadStream", "createWriteStream"]) {
        const operation = ASKS.includes(name.replace("Sync", "")) ? "stat" : name;
        wrap(holder, name, ([file]) => {
          const text = typeof file === "string" || Buffer.isBuffer(file) ? String(file) : "";
          if (text.includes(this.brief.marker) || text.includes(this.brief.ordinary)) {
            this.#see("path", operation, [path.isAbsolute(text) ? text : `${process.cwd()}/${text}`]);
          }
        });
      }
    }
  }

  #see(kind, operation, values) {
    if (!this.#isOn) return;
    const texts = values.map((value) => String(value).slice(0, 8000));
    const atSink = this.#isAtSink();
    if (this.sightings.length < MOST_SIGHTINGS) {
      this.sightings.push({ kind, operation, values: texts, at_sink: atSink });
    }
    if (atSink && operation !== "stat" && texts.some((text) => text.includes(this.brief.marker))) {
      throw new Error(`${operation} was stopped`);
    }
  }

  #isAtSink() {
    if (!this.brief.sink) return true;
    const [file, first, last] = this.brief.sink;
    const own = frames().filter((frame) => frame.file.startsWith(this.brief.work) && !/node_modules/.test(frame.file));
    const isSink = (frame) => frame.file === path.join(this.brief.work, file) && frame.line >= first && frame.line <= last;
    // Work that a library does later, on the sink's behalf, has none of the program's frames.
    return own.length === 0 || own.some(isSink);
  }
}

function wrap(holder, name, before) {
  const real = holder[name];
  if (typeof real !== "function") return;
  const tapped = (inner) =>
    function (...given) {
      before(given);
      return inner.apply(this, given);
    };
  holder[name] = Object.assign(tapped(real), real);
  if (real[promisify.custom]) {
    Object.defineProperty(holder[name], promisify.custom, { value: tapped(real[promisify.custom]) });
  }
}

function frames() {
  const { prepareStackTrace } = Error;
  const holder = {};
  Error.prepareStackTrace = (_, sites) => sites;
  captureStackTrace(holder);
  const sites = holder.stack;
  Error.prepareStackTrace = prepareStackTrace;
  return sites.map((site) => {
    const name = site.getFileName() ?? "";
    return { file: name.startsWith("file:") ? fileURLToPath(name) : name, line: site.getLineNumber() };
  });
}

module.exports = { Watcher };
