// Takes the place of the native part of `sqlite3` and of `better-sqlite3`, which need not have been built.
"use strict";

const Module = require("node:module");

const { around } = require("../modules.cjs");
const { textOf } = require("./wire.cjs");

const nothing = () => {};

function standInForSqlite(database) {
  const addons = { sqlite3: callbackAddon, "better-sqlite3": immediateAddon };
  around(Module.prototype, "require", (real, [name], { filename }) => {
    const [, driver] = (name === "bindings" && /\/node_modules\/([\w-]*sqlite3)\/lib\//.exec(filename)) || [];
    return addons[driver] ? () => addons[driver](database) : real(name);
  });
}

// Values come one by one, in a list, or by name.
function resultOf(database, sql, given) {
  const isByName = (one) => one?.constructor === Object;
  const values = Object.assign(
    given.flat().filter((one) => !isByName(one)),
    given.find(isByName),
  );
  const [{ columns = [], rows = [], changes = 0, lastKey = 0 } = {}] = database.run(sql, values);
  const plain = (value) => (typeof value === "boolean" ? Number(value) : value instanceof Date ? textOf(value) : value);
  const lists = rows.map((row) => row.map(plain));
  const objects = lists.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
  return { lists, objects, changes, lastKey };
}

function immediateAddon(database) {
  class Statement {
    #bound = [];
    #shape = ({ objects }) => objects;

    constructor(source) {
      database.see(source);
      const [{ columns } = {}] = database.run(source, [], { isRehearsal: true });
      Object.assign(this, { source, reader: Boolean(columns), columns: () => columns.map((name) => ({ name })) });
    }

    run(...given) {
      const { changes, lastKey } = this.#result(given);
      return { changes, lastInsertRowid: lastKey };
    }

    all = (...given) => this.#shape(this.#result(given));
    get = (...given) => this.all(...given)[0];
    iterate = (...given) => this.all(...given).values();
    bind = (...given) => ((this.#bound = given), this);
    raw = () => ((this.#shape = ({ lists }) => lists), this);
    pluck = () => ((this.#shape = ({ lists }) => lists.map(([first]) => first)), this);
    safeIntegers = () => this;

    #result(given) {
      return resultOf(database, this.source, given.length ? given : this.#bound);
    }
  }

  class Database {
    open = true;
    prepare = (sql) => new Statement(sql);
    exec = (sql) => (database.see(sql), database.run(sql));
  }
  for (const name of ["close", "function", "aggregate", "loadExtension", "defaultSafeIntegers", "unsafeMode"]) {
    Database.prototype[name] = nothing;
  }
  return { Database, setErrorConstructor: nothing };
}

function callbackAddon(database) {
  const later = (self, callback, ...results) => {
    if (typeof callback === "function") setImmediate(() => callback.call(self, null, ...results));
    return self;
  };

  class Database {
    open = true;

    constructor(filename, ...rest) {
      this.filename = filename;
      later(this, rest.at(-1));
      setImmediate(() => this.emit("open"));
    }

    exec(sql, callback) {
      database.see(sql);
      database.run(sql);
      return later(this, callback);
    }

    // Each statement is carried out at once, and so they are always in order.
    serialize(work) {
      work?.call(this);
      return this;
    }
  }

  class Statement {
    #bound = [];

    constructor(_, sql) {
      database.see((this.sql = sql));
    }

    bind(...given) {
      this.#bound = given.filter((one) => typeof one !== "function");
      return later(this, given.at(-1));
    }

    run(...given) {
      return later(this, this.#carryOut(given).callback);
    }

    get(...given) {
      const { callback, objects } = this.#carryOut(given);
      return later(this, callback, objects[0]);
    }

    all(...given) {
      const { callback, objects } = this.#carryOut(given);
      return later(this, callback, objects);
    }

    each(...given) {
      const { callback, last, objects } = this.#carryOut(given);
      for (const row of objects) later(this, callback, row);
      return later(this, last, objects.length);
    }

    #carryOut(given) {
      const [callback, last] = given.filter((one) => typeof one === "function");
      const values = given.filter((one) => typeof one !== "function");
      const { objects, changes, lastKey } = resultOf(database, this.sql, values.length ? values : this.#bound);
      Object.assign(this, { changes, lastID: lastKey });
      return { callback, last, objects };
    }
  }

  function acknowledge(...given) {
    return later(this, given.at(-1));
  }
  for (const name of ["close", "configure", "wait", "loadExtension"]) Database.prototype[name] = acknowledge;
  Object.assign(Database.prototype, { parallelize: Database.prototype.serialize });
  Object.assign(Statement.prototype, { finalize: acknowledge, reset: acknowledge });
  return { Database, Statement, Backup: class {}, OPEN_READONLY: 1, OPEN_READWRITE: 2, OPEN_CREATE: 4 };
}

module.exports = { standInForSqlite };
