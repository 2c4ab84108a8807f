// Speaks as much of PostgreSQL's protocol, version 3, as a driver needs to send a statement and read its rows.
"use strict";

const { afterLoading, before } = require("../modules.cjs");
const { converse, kindsIn, textOf } = require("./wire.cjs");

const TYPES = { integer: 23, truth: 16, stamp: 1114, text: 25 };
const ASKS_FOR_TLS = 80877103;
const SETTINGS = { server_version: "16.0", client_encoding: "UTF8", standard_conforming_strings: "on" };

const short = (number) => Buffer.from([number >> 8, number]);
const long = (number) => Buffer.from([number >> 24, number >> 16, number >> 8, number]);
const text = (string) => Buffer.from(`${string}\0`);

function message(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(type), long(body.length + 4), body]);
}

const READY = message("Z", Buffer.from("I"));

// There is no certificate that it could show.
afterLoading("pg/lib/client.js", ({ prototype }) => {
  before(prototype, "connect", (_, client) => (client.ssl = client.connection.ssl = false));
});

function speakPostgres(socket, database) {
  const prepared = new Map();
  let [isOpen, bound] = [false];
  const sizeOf = (unread) => (isOpen ? unread.readInt32BE(1) + 1 : unread.readInt32BE(0));

  converse(socket, sizeOf, (received) => {
    if (!isOpen) {
      if (received.readInt32BE(4) === ASKS_FOR_TLS) return [Buffer.from("N")];
      isOpen = true;
      const settings = Object.entries(SETTINGS).map((pair) => message("S", ...pair.map(text)));
      return [message("R", long(0)), ...settings, message("K", long(1), long(1)), READY];
    }
    const body = received.subarray(5);
    const [first, second] = body.toString().split("\0");
    switch (String.fromCharCode(received[0])) {
      case "Q":
        database.see(first);
        return [...database.run(first).flatMap((one) => [...(one.columns ? [heading(one)] : []), ...rest(one)]), READY];
      case "P":
        prepared.set(first, second);
        return [message("1")];
      case "B":
        database.see(prepared.get(second));
        [bound] = database.run(prepared.get(second), valuesIn(body));
        return [message("2")];
      case "D":
        return first.startsWith("S") ? described(prepared.get(first.slice(1)), database) : [heading(bound)];
      case "E":
        return bound ? rest(bound) : [message("I")];
      case "C":
        return [message("3")];
      case "S":
        return [READY];
      case "X":
        socket.end();
    }
    return [];
  });
}

// After two names and a list of formats.
function valuesIn(body) {
  let at = body.indexOf(0, body.indexOf(0) + 1) + 1;
  at += 4 + 2 * body.readInt16BE(at);
  return Array.from({ length: body.readInt16BE(at - 2) }, () => {
    const size = body.readInt32BE(at);
    at += 4 + Math.max(size, 0);
    return size < 0 ? null : body.toString("utf8", at - size, at);
  });
}

function described(statement, database) {
  const count = Math.max(0, ...[...statement.matchAll(/\$(\d+)/g)].map(([, number]) => Number(number)));
  const [result] = database.run(statement, [], { isRehearsal: true });
  return [message("t", short(count), ...Array(count).fill(long(TYPES.text))), heading(result)];
}

function heading(result) {
  if (!result?.columns) return message("n");
  const kinds = kindsIn(result);
  const field = (name, at) => [text(name), long(0), short(0), long(TYPES[kinds[at]]), short(-1), long(-1), short(0)];
  return message("T", short(kinds.length), ...result.columns.flatMap(field));
}

function rest({ command, rows, changes }) {
  const cell = (value) => {
    const bytes = Buffer.from(typeof value === "boolean" ? String(value)[0] : textOf(value));
    return value === null ? [long(-1)] : [long(bytes.length), bytes];
  };
  const tag = `${command.toUpperCase()}${command === "insert" ? " 0" : ""} ${changes || rows.length}`;
  return [...rows.map((row) => message("D", short(row.length), ...row.flatMap(cell))), message("C", text(tag))];
}

module.exports = { speakPostgres };
