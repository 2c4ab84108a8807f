// Turns positions in running code into the program's own files and lines, through source maps if need be.
"use strict";

const { SourceMap } = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

const { captureStackTrace } = Error;
const FRAME = /^\s+at (?:.*\()?((?:file:\/\/)?\/[^\n]*?):(\d+):(\d+)\)?$/gm;

const fileOf = (name) => (name?.startsWith("file:") ? fileURLToPath(name) : (name ?? ""));

class Places {
  // Where the program was last seen, for when it waits and has no frame.
  latest = "";
  #maps = new Map();

  constructor(work) {
    this.work = work;
    Error.stackTraceLimit = 100;
  }

  isOwn(file) {
    return file.startsWith(`${this.work}/`) && !file.includes("/node_modules/");
  }

  compiled(file, map) {
    this.#maps.set(file, new SourceMap(map));
  }

  // The position counts from 0, and the line that it gives from 1.
  lineOf(file, { lineNumber, columnNumber }) {
    const map = this.#maps.get(file);
    return (map ? (map.findEntry(lineNumber, columnNumber).originalLine ?? -1) : lineNumber) + 1;
  }

  named({ file, line }) {
    return `${path.relative(this.work, file)}:${line}`;
  }

  // The program's own frames that are running, the innermost first.
  frames() {
    const { prepareStackTrace, stackTraceLimit } = Error;
    const holder = {};
    Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: 100 });
    captureStackTrace(holder);
    const sites = holder.stack.filter((site) => !site.isAsync());
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    return this.#own(sites.map((site) => [site.getFileName(), site.getLineNumber(), site.getColumnNumber()]));
  }

  here() {
    return this.#innermost(this.frames());
  }

  of(error) {
    return this.#innermost(this.#own([...String(error.stack).matchAll(FRAME)].map((found) => found.slice(1))));
  }

  #own(positions) {
    return positions.flatMap(([name, line, column]) => {
      const file = fileOf(name);
      const position = { lineNumber: line - 1, columnNumber: column - 1 };
      return this.isOwn(file) ? { file, line: this.lineOf(file, position) } : [];
    });
  }

  #innermost([frame]) {
    return frame ? this.named(frame) : "";
  }
}

module.exports = { Places, fileOf };
