// Answers Mongoose's collections from the made-up records, so that a program on MongoDB starts and finds its user.
"use strict";

const { createRequire } = require("node:module");
const path = require("node:path");

const { afterLoading } = require("../modules.cjs");
const { kindOf } = require("./samples.cjs");

const CONNECTED = 1;
const UNANSWERED = [
  "createIndex",
  "ensureIndex",
  "insert",
  "insertOne",
  "insertMany",
  "update",
  "updateOne",
  "updateMany",
  "remove",
  "deleteOne",
  "deleteMany",
];

function standInForMongo(records) {
  afterLoading("mongoose/lib/index.js", (mongoose, file) => {
    const driver = (name) => createRequire(file)(path.join(path.dirname(file), "drivers/node-mongodb-native", name));
    // Up to version 6 a callback may come last.
    const answering = (answer) =>
      function (...given) {
        const result = answer.call(this, given[0]);
        const callback = given.findLast((one) => typeof one === "function");
        return callback ? void setImmediate(callback, null, result) : Promise.resolve(result);
      };

    const open = answering(function () {
      records.uses++;
      this.readyState = CONNECTED;
      setImmediate(() => this.emit("open"));
      return this;
    });
    for (const { prototype } of [mongoose.Connection, driver("connection")]) {
      Object.assign(prototype, { open, openUri: open, createCollection: answering(() => ({})) });
    }

    const found = (collection, filter) => {
      const table = tableOf(collection, mongoose, records);
      const documents = table.rows.map((row) => table.objectOf(row));
      return documents.filter((document) => isMatch(document, filter ?? {}));
    };
    const cursor = (documents) => ({ toArray: answering(() => documents) });
    const count = answering(function (filter) {
      return found(this, filter).length;
    });
    Object.assign(driver("collection").prototype, {
      ...Object.fromEntries(UNANSWERED.map((name) => [name, answering(() => ({ acknowledged: true }))])),
      onOpen() {},
      count,
      countDocuments: count,
      findOne: answering(function (filter) {
        return found(this, filter)[0] ?? null;
      }),
      find(filter, ...rest) {
        const result = cursor(found(this, filter));
        return typeof rest.at(-1) === "function" ? rest.at(-1)(null, result) : result;
      },
    });
    records.keyKind = "document";
  });
}

function tableOf(collection, mongoose, records) {
  const table = records.table(collection.name);
  const models = Object.values({ ...mongoose.models, ...collection.conn.models });
  const { schema } = models.find((model) => model.collection.name === collection.name) ?? {};
  for (const [name, { instance, enumValues }] of Object.entries(schema?.paths ?? {})) {
    if (!name.includes("."))
      table.declare({ name, kind: kindOf(instance), choices: enumValues, isKey: name === "_id" });
  }
  return table;
}

// Any operator but these finds nothing.
function isMatch(document, filter) {
  const fits = (value, wanted) => {
    if (wanted?.constructor !== Object) return String(value ?? null) === String(wanted ?? null);
    return Object.entries(wanted).every(([operator, one]) =>
      operator === "$in" ? one.some((each) => fits(value, each)) : operator === (fits(value, one) ? "$eq" : "$ne"),
    );
  };
  return Object.entries(filter).every(([name, wanted]) =>
    name === "$or"
      ? wanted.some((one) => isMatch(document, one))
      : !name.startsWith("$") && fits(document[name], wanted),
  );
}

module.exports = { standInForMongo };
