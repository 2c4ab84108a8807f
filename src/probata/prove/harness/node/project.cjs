// Loads the audited code as its own programs would, and knows which files may start its application.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const { before } = require("./modules.cjs");
const { Compiler } = require("./typescript.cjs");

const MOST_APPLICATIONS = 3;
const ASIDE = /(^|\/)(examples?|demos?|docs?|bench\w*|e2e)\/|[.-]spec\./;
const STARTED_FILE = /\b(?:node|nodemon|tsx|ts-node(?:-dev)?)\s+(?:(?:-\S+|watch)\s+)*([\w./-]+)/;

class Project {
  #met = new Set();

  constructor(brief, places) {
    Object.assign(this, { brief, places, file: path.join(brief.work, brief.path), compiler: new Compiler(places) });
    this.home = path.dirname(this.file);
    while (this.home !== brief.work && !fs.existsSync(path.join(this.home, "package.json"))) {
      this.home = path.dirname(this.home);
    }
    process.chdir(this.home);
    this.require = Module.createRequire(this.file);
    before(Module.prototype, "load", ([file]) => places.isOwn(file) && this.#met.add(file));
  }

  has(name) {
    return this.#resolved(name) !== undefined;
  }

  async load(file) {
    this.places.latest = this.places.named({ file, line: 1 });
    try {
      const exported = require(file);
      await Promise.all(this.compiler.unfinished.splice(0));
      return exported;
    } catch (error) {
      if (!/ERR_REQUIRE_(ESM|ASYNC_MODULE)/.test(error?.code)) throw error;
      return import(pathToFileURL(file).href);
    }
  }

  // `src/app.js:name`.
  async named(name) {
    const [file, member] = name.split(":");
    const exported = await this.load(require.resolve(path.join(this.brief.work, file)));
    return member ? member.split(".").reduce((holder, key) => holder[key], exported) : exported;
  }

  async prepare() {
    for (const name of this.brief.setup.prepare) {
      const named = await this.named(name);
      if (name.includes(":")) await named();
    }
  }

  // Those that make an application, the nearest first, then the entry point's, and then what `npm start` runs.
  starters() {
    const shared = (file) => file.split("/").findIndex((part, at) => part !== this.file.split("/")[at]) >>> 0;
    const making = this.brief.applications
      .filter((name) => !ASIDE.test(name) || ASIDE.test(this.brief.path))
      .map((name) => path.join(this.brief.work, name))
      .filter((file) => !file.endsWith(".py"))
      .sort((a, b) => shared(b) - shared(a) || a.length - b.length)
      .slice(0, MOST_APPLICATIONS);
    return { making, all: [...new Set([...making, this.file, ...this.#started()])] };
  }

  // The text of each of its own files that has been loaded, or that it was loading when it failed.
  texts() {
    const files = new Set([this.file, ...this.#met]);
    return [...files].filter(fs.existsSync).map((file) => fs.readFileSync(file, "utf8"));
  }

  #started() {
    try {
      const { scripts } = JSON.parse(fs.readFileSync(path.join(this.home, "package.json"), "utf8"));
      const files = [scripts.start, scripts.dev].map((line) => STARTED_FILE.exec(line)?.[1]).filter(Boolean);
      return files.flatMap((file) => this.#resolved(path.join(this.home, file)) ?? []).slice(0, 1);
    } catch {
      return [];
    }
  }

  #resolved(name) {
    try {
      return require.resolve(name, { paths: [path.dirname(this.file)] });
    } catch {
      return undefined;
    }
  }
}

module.exports = { Project };
