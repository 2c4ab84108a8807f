// Carries out plain SQL on the made-up records. What it does not understand finds nothing, and changes nothing.
"use strict";

const { expressionOf } = require("./expressions.cjs");
const { declare } = require("./schemas.cjs");
const { NotUnderstood, Words } = require("./words.cjs");

const AFTER_A_CONDITION = ["order", "group", "limit", "offset", "for", "returning", "having", "union", "except"];
const JOINS = ["join", "left", "inner", "right", "full", "cross", "natural"];
const AFTER_A_TABLE = [...AFTER_A_CONDITION, ...JOINS, "where", "on", "set", "using", "from", "values"];
const VERSIONS = { postgresql: "PostgreSQL 16.0 made up", mysql: "8.0.0", sql: null };
const SERVER_VERSION = { columns: ["server_version"], rows: [["16.0"]] };

// A rehearsal only names the columns.
function execute(words, records, isRehearsal = false) {
  const command = words.next.as ?? "";
  const result = { command, rows: [], changes: 0 };
  if (["select", "with", "show", "pragma", "describe", "("].includes(command)) result.columns = [];
  try {
    const statement = new Statement(words, records, result, isRehearsal);
    if (words.take("select")) statement.select();
    else if (words.take("insert")) statement.insert();
    else if (words.take("update")) statement.update();
    else if (words.take("delete", "from")) statement.delete();
    else if (words.take("show", "server_version")) Object.assign(result, SERVER_VERSION);
    else declare(words, records);
  } catch (error) {
    if (!(error instanceof NotUnderstood)) throw error;
  }
  return result;
}

class Statement {
  #sources = [];

  constructor(words, records, result, isRehearsal) {
    Object.assign(this, { words, records, result, isRehearsal });
  }

  select() {
    const { words, result } = this;
    words.take("distinct");
    const items = words.parts("from").map(itemOf);
    let matches = [];
    try {
      matches = this.#matches(words.take("from") ? this.#joined() : [[]]);
    } finally {
      this.#give(items, matches);
    }
    words.upTo("limit");
    if (words.take("limit") && words.list[words.at + 1]?.as !== ",") result.rows.splice(words.next?.value ?? Infinity);
  }

  insert() {
    const { words } = this;
    words.upTo("into");
    words.expect("into");
    const table = this.#source();
    const names = words.isNext("(") ? words.bracketed().map((part) => part.names().at(-1)) : table.names();
    const given = [];
    if (words.take("set")) given.push(this.#assigned()([]));
    else words.expect("values");
    while (words.isNext("(")) {
      const values = words.bracketed().map((part) => this.#valueOf(part, []));
      given.push(Object.fromEntries(names.map((name, at) => [name, values[at] ?? null])));
      words.take(",");
    }
    const rows = this.isRehearsal ? [] : given.map((values) => table.insert(values));
    this.result.lastKey = rows.length && table.valueOf(rows.at(-1), table.key.name);
    this.#changed(rows.map((row) => [row]));
  }

  update() {
    const table = this.#source();
    this.words.expect("set");
    const assigned = this.#assigned();
    const matches = this.#matches(table.rows.map((row) => [row]));
    for (const match of matches) table.write(match[0], assigned(match));
    this.#changed(matches);
  }

  delete() {
    const table = this.#source();
    const matches = this.#matches(table.rows.map((row) => [row]));
    table.rows = table.rows.filter((row) => !matches.some(([one]) => one === row));
    this.#changed(matches);
  }

  #source() {
    const { words } = this;
    const names = words.names();
    // What describes the database itself has no records.
    const table = this.records.table(/schema|catalog/i.test(names.at(-2)) ? names.join("_") : names.at(-1));
    const hasAlias = words.take("as") || (words.next?.name !== undefined && !words.isNext(...AFTER_A_TABLE));
    this.#sources.push({ table, alias: (hasAlias ? words.names()[0] : names.at(-1)).toLowerCase() });
    return table;
  }

  // A match has a row, or none, for each source.
  #joined() {
    const { words } = this;
    let matches = this.#source().rows.map((row) => [row]);
    while (words.isNext("join", "left", "inner")) {
      const isOptional = words.isNext("left");
      words.upTo("join");
      words.expect("join");
      const { rows } = this.#source();
      words.expect("on");
      const holds = expressionOf(words.upTo(...AFTER_A_CONDITION, ...JOINS, "where"));
      matches = matches.flatMap((match) => {
        const found = rows.map((row) => [...match, row]).filter((one) => holds(this.#columnsOf(one)));
        return found.length || !isOptional ? found : [[...match, undefined]];
      });
    }
    return matches;
  }

  #matches(candidates) {
    const { words } = this;
    const holds = words.take("where") ? expressionOf(words.upTo(...AFTER_A_CONDITION)) : () => true;
    const narrows = words.list.slice(words.at).some(({ as }) => ["having", "except", "intersect"].includes(as));
    if (narrows || (words.next && !words.isNext(...AFTER_A_CONDITION))) throw new NotUnderstood();
    return this.isRehearsal ? [] : candidates.filter((match) => holds(this.#columnsOf(match)));
  }

  #assigned() {
    const pairs = this.words.parts("where", "returning", "from", "on").map((part) => {
      const name = part.names().at(-1);
      part.expect("=");
      return [name, part.upTo()];
    });
    return (match) => Object.fromEntries(pairs.map(([name, value]) => [name, this.#valueOf(value, match)]));
  }

  #changed(matches) {
    this.result.changes = matches.length;
    this.words.upTo("returning");
    if (this.words.take("returning")) this.#give(this.words.parts().map(itemOf), matches);
  }

  #give(given, matches) {
    const items = given.flatMap((item) => {
      if (item.name !== "*") return item;
      const owner = item.words.list.at(-3)?.name.toLowerCase();
      const sources = this.#sources.filter(({ alias }) => !owner || alias === owner);
      const wordsOf = (alias, name) => new Words([{ name: alias }, { as: "." }, { name }]);
      return sources.flatMap(({ table, alias }) =>
        table.names().map((name) => ({ name, words: wordsOf(alias, name) })),
      );
    });
    const counts = ({ words }) => words.isNext("count") && words.list[1]?.as === "(";
    const valueOf = (item, match) => (counts(item) ? matches.length : this.#valueOf(item.words, match));
    this.result.columns = items.map(({ name }) => name);
    this.result.rows = (items.some(counts) ? [matches[0] ?? []] : matches).map((match) =>
      items.map((item) => valueOf(item, match)),
    );
  }

  #valueOf({ list }, match) {
    if (list[0]?.as === "version" && list[1]?.as === "(") return VERSIONS[this.words.dialect];
    try {
      return expressionOf(new Words(list))(this.#columnsOf(match));
    } catch (error) {
      if (error instanceof NotUnderstood) return null;
      throw error;
    }
  }

  #columnsOf(match) {
    return (names) => {
      const [name, owner] = [names.at(-1), names.at(-2)?.toLowerCase()];
      const known = this.#sources.findIndex(({ table, alias }) => (owner ? alias === owner : table.has(name)));
      const at = known < 0 && !owner ? 0 : known;
      if (!this.#sources[at] || name.includes(this.records.brief.marker)) throw new NotUnderstood();
      return match[at] ? this.#sources[at].table.valueOf(match[at], name) : null;
    };
  }
}

// One of the things that a statement gives, and its name.
function itemOf({ list }) {
  const [before, last] = [list.at(-2), list.at(-1)];
  if (!last) throw new NotUnderstood();
  const hasAlias = last.name !== undefined && before && (before.name !== undefined || before.as === ")");
  const words = new Words(hasAlias ? list.slice(0, before.as === "as" ? -2 : -1) : list);
  return { name: last.name ?? (last.as === "*" ? "*" : (list[0].name ?? "?column?")), words };
}

module.exports = { execute };
