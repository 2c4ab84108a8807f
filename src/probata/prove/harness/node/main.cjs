// Answers the prover: opens the entry point, and then makes each request or call that it is sent.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const { callerOf } = require("./functions.cjs");
const { Site } = require("./express.cjs");
const { Watcher } = require("./watcher.cjs");

const ERROR_CHARACTERS = 200;
const SETTLE_MILLISECONDS = 15;

// Taken before the program can replace them.
const { readSync, writeSync } = fs;
const { parse, stringify } = JSON;
const [requests, replies] = process.argv.splice(2).map(Number);

function receive() {
  const chunk = Buffer.alloc(65536);
  const parts = [];
  do {
    const size = readSync(requests, chunk);
    if (size === 0) process.exit(0);
    parts.push(Buffer.from(chunk.subarray(0, size)));
  } while (parts.at(-1).at(-1) !== 10);
  return parse(Buffer.concat(parts).toString());
}

function described(error) {
  if (!error) return {};
  const missing = /MODULE_NOT_FOUND/.test(error.code) && /'([^.\/'][^']*)'/.exec(error.message);
  const text = `${error.code ?? error.name}: ${error.message}`.replace(/\s+/g, " ");
  return { error: text.slice(0, ERROR_CHARACTERS).toWellFormed?.() ?? text, missing: missing ? missing[1] : "" };
}

async function load(file) {
  try {
    return require(file);
  } catch (error) {
    if (!/ERR_REQUIRE_(ESM|ASYNC_MODULE)/.test(error.code)) throw error;
    return import(pathToFileURL(file).href);
  }
}

async function main() {
  const { token, ...brief } = receive();
  const reply = (message) => {
    let rest = Buffer.from(`${token} ${stringify(message)}\n`);
    while (rest.length) rest = rest.subarray(writeSync(replies, rest));
  };

  fs.cpSync(brief.source, brief.work, { recursive: true, verbatimSymlinks: true });
  // Code that opens a file only if it exists must find one where a path that leaves its folder leads.
  fs.writeFileSync(`/tmp/${brief.marker}`, "");
  const file = path.join(brief.work, brief.path);
  const watcher = new Watcher(brief);
  const site = new Site(brief, file, watcher);
  for (const event of ["uncaughtException", "unhandledRejection"]) {
    process.on(event, (error) => (watcher.error ??= error));
  }

  let call;
  try {
    const exported = await load(file);
    await site.open(exported, load);
    call = site.routes.length ? (attempt) => site.send(attempt) : callerOf(exported, brief.function, watcher);
    reply({ routes: site.routes, is_callable: Boolean(call) });
  } catch (error) {
    return reply(described(error));
  }

  for (;;) {
    const attempt = receive();
    let result = {};
    watcher.start();
    try {
      result = await call(attempt);
    } catch (error) {
      watcher.error = error;
    }
    await new Promise((done) => setTimeout(done, SETTLE_MILLISECONDS));
    watcher.stop();
    reply({ ...result, ...described(watcher.error), sightings: watcher.sightings, entered: watcher.entered });
  }
}

main();
