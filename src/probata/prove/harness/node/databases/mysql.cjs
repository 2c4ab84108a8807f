// Speaks as much of MySQL's protocol, version 4.1, as a driver needs to send a statement and read its rows.
"use strict";

const { afterLoading } = require("../modules.cjs");
const { converse, kindsIn, textOf } = require("./wire.cjs");

const [QUIT, QUERY, PREPARE, EXECUTE, CLOSE] = [0x01, 0x03, 0x16, 0x17, 0x19];
const TYPES = { truth: 0x01, integer: 0x03, stamp: 0x0c, text: 0xfd };
const [AUTOCOMMIT, MORE_RESULTS] = [0x02, 0x08];
// Long passwords and flags, a database's name, version 4.1, transactions, its login, and several results.
const CAPABILITIES = 0x3a20d;
const UTF8 = 45;
// How a bound value of each type with a fixed size is read.
const FIXED = { 1: [1, "readInt8"], 3: [4, "readInt32LE"], 5: [8, "readDoubleLE"], 8: [8, "readInt32LE"] };

const number = (value, size) => Buffer.from(Array.from({ length: size }, (_, at) => (at < 4 ? value >> (8 * at) : 0)));
const counted = (value) => (value < 251 ? number(value, 1) : Buffer.concat([number(0xfd, 1), number(value, 3)]));
const text = (string) => Buffer.concat([counted(Buffer.byteLength(string)), Buffer.from(string)]);
const end = (status = AUTOCOMMIT) => [number(0xfe, 1), number(0, 2), number(status, 2)];
const done = ({ changes = 0, lastKey } = {}, status = AUTOCOMMIT) => [
  number(0, 1),
  counted(changes),
  counted(Number(lastKey) || 0),
  number(status, 2),
  number(0, 2),
];

const GREETING = [
  number(10, 1),
  Buffer.from("8.0.0\0"),
  number(1, 4),
  Buffer.from("made-up-\0"),
  number(CAPABILITIES, 2),
  number(UTF8, 1),
  number(AUTOCOMMIT, 2),
  number(CAPABILITIES >> 16, 2),
  number(0, 11),
  Buffer.from("made-up-salt\0"),
];

// There is no certificate that it could show.
afterLoading("mysql2/lib/connection_config.js|mysql/lib/ConnectionConfig.js", ({ prototype }) => {
  Object.defineProperty(prototype, "ssl", { get: () => false, set() {} });
});

function speakMysql(socket, database) {
  const prepared = [];
  let isOpen = false;

  function answer(body) {
    if (!isOpen) return ((isOpen = true), [done()]);
    if (body[0] === QUIT) socket.end();
    if (body[0] === QUIT || body[0] === CLOSE) return [];
    if (body[0] === PREPARE) {
      const statement = body.toString("utf8", 1);
      const count = statement.replace(/'(?:[^'\\]|\\[^])*'/g, "").split("?").length - 1;
      const start = [
        number(0, 1),
        number(prepared.push({ statement, count }), 4),
        number(0, 2),
        number(count, 2),
        number(0, 3),
      ];
      return [start, ...Array(count).fill(field("?", "text")), ...(count ? [end()] : [])];
    }
    if (body[0] !== QUERY && body[0] !== EXECUTE) return [done()];
    const known = body[0] === EXECUTE && prepared[body.readInt32LE(1) - 1];
    const statement = known ? known.statement : body.toString("utf8", 1);
    database.see(statement);
    const results = database.run(statement, known ? valuesIn(body, known) : []);
    const packets = results.flatMap((result, at) =>
      packetsOf(result, known ? binaryRow : textRow, AUTOCOMMIT | (at < results.length - 1 ? MORE_RESULTS : 0)),
    );
    return packets.length ? packets : [done()];
  }

  socket.write(framed(GREETING, 0));
  converse(
    socket,
    (unread) => unread.readUIntLE(0, 3) + 4,
    (packet) => answer(packet.subarray(4)).map((parts, at) => framed(parts, packet[3] + 1 + at)),
  );
}

function framed(parts, sequence) {
  const body = Buffer.concat(parts);
  return Buffer.concat([number(body.length, 3), number(sequence, 1), body]);
}

// After a map of the nulls and, the first time, a list of the types.
function valuesIn(body, known) {
  const flag = 10 + Math.ceil(known.count / 8);
  if (body[flag]) known.types = Array.from({ length: known.count }, (_, at) => body[flag + 1 + 2 * at]);
  let at = flag + 1 + (body[flag] ? 2 * known.count : 0);
  return (known.types ?? []).map((type, place) => {
    if (body[10 + (place >> 3)] & (1 << (place & 7))) return null;
    if (FIXED[type]) return body[FIXED[type][1]]((at += FIXED[type][0]) - FIXED[type][0]);
    const width = { 0xfc: 2, 0xfd: 3 }[body[at]] ?? 0;
    const size = width ? body.readUIntLE(at + 1, width) : body[at];
    at += 1 + width + size;
    return type === TYPES.stamp ? new Date() : body.toString("utf8", at - size, at);
  });
}

function packetsOf(result, rowOf, status) {
  if (!result.columns) return [done(result, status)];
  const columns = result.columns.length ? result.columns : ["nothing"];
  const kinds = kindsIn({ ...result, columns }).map((kind) =>
    kind === "stamp" && rowOf === binaryRow ? "text" : kind,
  );
  const fields = columns.map((name, at) => field(name, kinds[at]));
  const rows = result.columns.length ? result.rows.map((row) => rowOf(row, kinds)) : [];
  return [[counted(columns.length)], ...fields, end(status), ...rows, end(status)];
}

function field(name, kind) {
  const names = ["def", "", "", "", name, name].map(text);
  return [
    ...names,
    number(12, 1),
    number(UTF8, 2),
    number(kind === "truth" ? 1 : 255, 4),
    number(TYPES[kind], 1),
    number(0, 5),
  ];
}

function textRow(row) {
  return row.map((value) =>
    value === null ? number(0xfb, 1) : text(textOf(typeof value === "boolean" ? +value : value)),
  );
}

function binaryRow(row, kinds) {
  const nulls = Buffer.alloc((row.length + 9) >> 3);
  const cells = row.flatMap((value, at) => {
    if (value !== null)
      return kinds[at] === "text" ? text(textOf(value)) : number(value, kinds[at] === "truth" ? 1 : 4);
    nulls[(at + 2) >> 3] |= 1 << ((at + 2) & 7);
    return [];
  });
  return [number(0, 1), nulls, ...cells];
}

module.exports = { speakMysql };
