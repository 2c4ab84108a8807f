// Answers the prover: opens the entry point, and then makes each request or call that it is sent.
"use strict";

const fs = require("node:fs");

const { standInForDatabases } = require("./databases/drivers.cjs");
const { Records } = require("./databases/records.cjs");
const { callerOf } = require("./functions.cjs");
const { Network } = require("./network.cjs");
const { Places } = require("./places.cjs");
const { Project } = require("./project.cjs");
const { Site } = require("./site.cjs");
const { Tracer } = require("./tracer.cjs");
const { Variables } = require("./variables.cjs");
const { Watchdog, settled } = require("./waiting.cjs");
const { Watcher } = require("./watcher.cjs");

const ERROR_CHARACTERS = 200;

// Taken before the program can replace them.
const { readSync, writeSync } = fs;
const { parse, stringify } = JSON;
const { exit } = process;
const [requests, replies] = process.argv.splice(2).map(Number);

function receive() {
  const chunk = Buffer.alloc(65536);
  const parts = [];
  do {
    const size = readSync(requests, chunk);
    if (size === 0) exit(0);
    parts.push(Buffer.from(chunk.subarray(0, size)));
  } while (parts.at(-1).at(-1) !== 10);
  return parse(Buffer.concat(parts).toString());
}

function described(error, places) {
  if (!error) return {};
  const missing = /MODULE_NOT_FOUND/.test(error.code) && /'([^.\/'][^']*)'/.exec(error.message);
  const name = typeof error.code === "string" ? error.code : (error.name ?? "Error");
  const text = `${name}: ${error.message ?? error}`.replace(/\s+/g, " ").slice(0, ERROR_CHARACTERS);
  const place = places.of(error);
  return { error: text, missing: missing ? missing[1] : "", ...(place && { place }) };
}

async function main() {
  const { token, ...brief } = receive();
  const reply = (message, suffix = "") => {
    const wellFormed = (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value);
    let rest = Buffer.from(`${token}${suffix} ${stringify(message, wellFormed)}\n`);
    while (rest.length) rest = rest.subarray(writeSync(replies, rest));
  };
  const places = new Places(brief.work);
  const watchdog = new Watchdog(places, (place) => reply(place, "-late"));
  watchdog.allow(brief.seconds);

  fs.cpSync(brief.source, brief.work, { recursive: true, verbatimSymlinks: true });
  // Code that opens a file only if it exists must find one where a path that leaves its folder leads.
  fs.writeFileSync(`/tmp/${brief.marker}`, "");
  const project = new Project(brief, places);
  const variables = new Variables(brief, project);
  const tracer = new Tracer(brief, places);
  const watcher = new Watcher(brief, places, tracer);
  const network = new Network(watcher);
  const records = new Records(brief);
  await standInForDatabases(records, network, watcher);
  const site = new Site({ brief, project, network, records, tracer, watcher });

  let call;
  try {
    await site.open();
    call = site.callsAreRequests ? undefined : callerOf(await project.load(project.file), brief.function, tracer);
    watchdog.rest();
    reply({ ...site.described(), is_callable: Boolean(call) });
  } catch (error) {
    watchdog.rest();
    return reply({ ...described(error, places), wants: variables.wantedBy(error) });
  }

  for (;;) {
    const attempt = receive();
    let result = {};
    watchdog.allow(attempt.seconds);
    watcher.start();
    try {
      result = await (attempt.url ? site.send(attempt) : call(attempt));
    } catch (error) {
      watcher.error = error;
    }
    await settled();
    watcher.stop();
    watchdog.rest();
    reply({ ...result, ...tracer.report(), ...described(watcher.error, places), sightings: watcher.sightings });
  }
}

main();
