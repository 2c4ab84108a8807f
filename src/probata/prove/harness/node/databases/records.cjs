// The made-up records: three users, and one record of the first user's in each other table that is asked for.
"use strict";

const { RANK, guessedKind, spelled, valueFor } = require("./samples.cjs");

const USERS = /^(\w+_)?(users?|accounts?|members?)$/i;
const OF_A_USER = /^((user|owner|author|creator|account|member)_?id|user|owner|author|created_?by)$/i;
// A row there could give a user a rank, or take their rights away, or is the database's own.
const GRANTS =
  /admin|moderat|staff|super|permission|role|grant|ban(s|ned)?\b|block|session|migrat|meta$|schema|^(pg|sqlite)_/i;
const USUAL_COLUMNS = { users: ["id", "username", "email", "name", "password", "role"], others: ["id", "name"] };

class Table {
  columns = new Map();
  // Whether all of its columns are known.
  isDeclared = false;

  constructor(name, text, records) {
    const { keys, setup } = records.brief;
    Object.assign(this, { name, records, holdsUsers: USERS.test(name) && !GRANTS.test(name) });
    const given = setup.records[name];
    const made = this.holdsUsers ? Object.values(keys) : GRANTS.test(name) && !given ? [] : [keys.user];
    this.rows = made.map((key) => ({
      made: { key, text: key === keys.user ? text : `made${key}`, isRanked: key === keys.administrator },
      values: Object.fromEntries(Object.entries(given ?? {}).map(([one, value]) => [this.column(one).name, value])),
    }));
    this.kept = structuredClone(this.rows);
  }

  declare(column) {
    this.columns.set(column.name.toLowerCase(), column);
    if (column.kind === "uuid" || column.kind === "document") this.records.keyKind = column.kind;
  }

  column(name) {
    if (!this.columns.has(name.toLowerCase())) this.declare({ name });
    return this.columns.get(name.toLowerCase());
  }

  has(name) {
    return this.columns.has(name.toLowerCase());
  }

  names() {
    for (const name of this.isDeclared ? [] : USUAL_COLUMNS[this.holdsUsers ? "users" : "others"]) this.column(name);
    return [...this.columns.values()].map(({ name }) => name);
  }

  get key() {
    return [...this.columns.values()].find(({ isKey }) => isKey) ?? this.column("id");
  }

  get isOwned() {
    return this.holdsUsers || [...this.columns.values()].some((one) => this.#refersToUsers(one));
  }

  valueOf(row, name) {
    const column = this.column(name);
    if (column.name in row.values || !row.made) return row.values[column.name] ?? null;
    const isKey = column.isKey || this.#refersToUsers(column) || (column.parent && !GRANTS.test(column.parent));
    const kind = column.kind ?? (isKey || guessedKind(name) === "integer" ? this.records.keyKind : undefined);
    return valueFor({ ...column, kind, isKey }, row.made);
  }

  objectOf(row) {
    return Object.fromEntries(this.names().map((name) => [name, this.valueOf(row, name)]));
  }

  write(row, values) {
    for (const [name, value] of Object.entries(values)) row.values[this.column(name).name] = value;
    return row;
  }

  insert(values) {
    const row = this.write({ values: {} }, values);
    row.values[this.key.name] ??= spelled(this.rows.length + 1, this.key.kind);
    this.rows.push(row);
    return row;
  }

  #refersToUsers({ name, parent }) {
    return parent ? USERS.test(parent) : OF_A_USER.test(name);
  }
}

class Records {
  // How often the program has turned to a database.
  uses = 0;
  keyKind = "integer";
  #tables = new Map();

  constructor(brief) {
    this.brief = brief;
  }

  table(name) {
    const known = name.toLowerCase();
    if (!this.#tables.has(known)) this.#tables.set(known, new Table(name, this.#textOf(this.#tables.size), this));
    return this.#tables.get(known);
  }

  spelled(key) {
    return spelled(key, this.keyKind);
  }

  actors() {
    return Object.keys(this.brief.keys);
  }

  // The columns of their record, with its key as `id`.
  user(actor) {
    if (!this.brief.keys[actor]) return undefined;
    const tables = [...this.#tables.values()].filter(({ holdsUsers }) => holdsUsers);
    const table = tables.find(({ name }) => /^users?$/i.test(name)) ?? tables[0] ?? this.table("users");
    const row = table.kept.find(({ made }) => made?.key === this.brief.keys[actor]) ?? table.kept[0];
    const { key, text } = row.made;
    const names = { username: String(key), email: `${text}@example.com` };
    return { ...names, ...table.objectOf(row), id: table.valueOf(row, table.key.name) };
  }

  // What a form might ask for. None is a rank.
  fields() {
    const columns = this.#declared().flatMap((table) => [...table.columns.values()]);
    const asked = columns.filter(({ name, kind, isKey }) => kind === "text" && !isKey && !RANK.test(name));
    const { ordinary } = this.brief;
    return Object.fromEntries(asked.map((one) => [one.name, String(valueFor(one, { key: ordinary, text: ordinary }))]));
  }

  // From now on, this is what each request finds, with the made records whatever the start did to them.
  keep() {
    for (const table of this.#tables.values()) {
      table.kept = [
        ...table.kept.filter(({ made }) => made),
        ...structuredClone(table.rows.filter(({ made }) => !made)),
      ];
    }
  }

  putBack() {
    for (const table of this.#tables.values()) table.rows = structuredClone(table.kept);
  }

  // What the request did to the first user's records, and the records in which it left the marker.
  effects(response) {
    return this.#declared().flatMap((table) => {
      const effect = (does, row) => ({
        does,
        table: table.name,
        key: String(table.valueOf(row, table.key.name)),
        is_owned: table.isOwned,
        holds_the_marker: JSON.stringify(row.values).includes(this.brief.marker),
      });
      const isTheirs = ({ made }) => made?.key === this.brief.keys.user;
      const [was, is] = [table.kept.find(isTheirs), table.rows.find(isTheirs)];
      return [
        was && response.includes(was.made.text) && effect("reads", was),
        was && !is && effect("deletes", was),
        is && JSON.stringify(is.values) !== JSON.stringify(was.values) && effect("writes", is),
        ...table.rows
          .filter(({ made }) => !made)
          .map((row) => effect("creates", row))
          .filter((one) => one.holds_the_marker),
      ].filter(Boolean);
    });
  }

  #declared() {
    return [...this.#tables.values()].filter(({ isDeclared }) => isDeclared);
  }

  #textOf(number) {
    return `${this.brief.owned}${number}x`;
  }
}

module.exports = { Records };
