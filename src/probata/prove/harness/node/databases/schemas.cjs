// Learns the columns of a table from the statements that create and alter it.
"use strict";

const { kindOf } = require("./samples.cjs");

const CONSTRAINTS = ["constraint", "primary", "foreign", "unique", "check", "index", "fulltext", "exclude"];

function declare(words, records) {
  if (words.take("create", "table")) {
    words.take("if", "not", "exists");
    const table = records.table(words.names().at(-1));
    for (const part of words.bracketed()) declarePart(part, table);
    table.isDeclared = true;
  } else if (words.take("alter", "table")) {
    words.take("only");
    const table = records.table(words.names().at(-1));
    for (const part of words.parts().filter((one) => one.take("add"))) {
      part.take("column");
      part.take("if", "not", "exists");
      declarePart(part, table);
    }
  }
}

function declarePart(words, table) {
  const has = (keyword) => words.list.some(({ as }) => as === keyword);
  const facts = { ...(has("primary") && { isKey: true }), ...(has("references") && { parent: parentIn(words) }) };
  const isAnIndex = words.isNext("key") && words.list.at(-1).as === ")" && words.list.at(-2).name !== undefined;
  if (isAnIndex || words.isNext(...CONSTRAINTS)) {
    words.upTo("(");
    const columns = Object.keys(facts).length ? words.bracketed() : [];
    if (columns.length === 1) Object.assign(table.column(columns[0].names()[0]), facts);
    return;
  }
  const [name] = words.names();
  const listed = has("enum") || has("in") ? words.list.map(({ value }) => value) : [];
  const choices = listed.filter((value) => typeof value === "string");
  table.declare({ name, kind: kindOf(words.next?.as ?? ""), choices, ...facts });
}

function parentIn({ list }) {
  const start = list.findIndex(({ as }) => as === "references") + 1;
  return list[list[start + 1]?.as === "." ? start + 2 : start]?.name;
}

module.exports = { declare };
