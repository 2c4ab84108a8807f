// Splits SQL into statements and words, with each bound value in the place of its mark.
"use strict";

const WORD = (text, comment) =>
  new RegExp(
    String.raw`\s+|--.*|/\*[^]*?\*/|${comment}|(?<text>${text})|(?<quoted>"(?:[^"]|"")*"|\x60[^\x60]*\x60)` +
      String.raw`|(?<mark>\?\d*|(?<!:)[$:@]\w+)|(?<number>\d+(?:\.\d+)?\b)|(?<bare>\w+)|(?<sign><>|[<>!]=|::|\|\||[^])`,
    "g",
  );
const PLAIN = "'(?:[^']|'')*'";
const WORDS = {
  sql: WORD(PLAIN, "(?!)"),
  postgresql: WORD(String.raw`${PLAIN}|\$\$[^]*?\$\$`, "(?!)"),
  mysql: WORD(String.raw`'(?:[^'\\]|\\[^]|'')*'|"(?:[^"\\]|\\[^])*"`, "#.*"),
};
const ESCAPES = { n: "\n", r: "\r", t: "\t", 0: "\0" };

class NotUnderstood extends Error {}

// A word has a `value`, or else a `name`, and `as` is the keyword or the sign for which it may stand.
class Words {
  at = 0;

  constructor(list, dialect) {
    Object.assign(this, { list, dialect });
  }

  get next() {
    return this.list[this.at];
  }

  isNext(...any) {
    return any.includes(this.next?.as);
  }

  // Takes all of these in a row, or none.
  take(...all) {
    const fits = all.every((one, at) => this.list[this.at + at]?.as === one);
    this.at += fits ? all.length : 0;
    return fits;
  }

  expect(...all) {
    if (!this.take(...all)) throw new NotUnderstood();
  }

  // The parts of `schema.table.column`.
  names() {
    const names = [];
    do {
      if (this.next?.name === undefined && !this.isNext("*")) throw new NotUnderstood();
      names.push(this.list[this.at++].name ?? "*");
    } while (this.take("."));
    return names;
  }

  // Takes the words before any of these, outside brackets.
  upTo(...any) {
    const start = this.at;
    for (let depth = 0; this.next && (depth || !this.isNext(")", ...any)); this.at++) {
      depth += this.isNext("(") - this.isNext(")");
    }
    return new Words(this.list.slice(start, this.at));
  }

  // Likewise, as the parts between commas.
  parts(...any) {
    const parts = [];
    do parts.push(this.upTo(",", ...any));
    while (this.take(","));
    return parts;
  }

  bracketed() {
    this.expect("(");
    const parts = this.parts();
    this.expect(")");
    return parts;
  }
}

// `values` is a list, which may also hold values by name.
function statementsIn(sql, dialect, values = []) {
  const statements = [[]];
  let marks = 0;
  for (const { groups } of sql.matchAll(WORDS[dialect])) {
    const { text, quoted, mark, number, bare, sign } = groups;
    const words = statements.at(-1);
    if (sign === ";") statements.push([]);
    else if (text) words.push({ value: unquoted(text, dialect) });
    else if (quoted) words.push({ name: quoted.slice(1, -1) });
    else if (number) words.push({ value: Number(number) });
    else if (bare || sign) words.push({ name: bare, as: (bare ?? sign).toLowerCase() });
    else if (mark) {
      const name = mark.slice(1);
      const value = !name ? values[marks++] : (values[mark] ?? values[/^\d+$/.test(name) ? name - 1 : name]);
      words.push({ value: value ?? null });
    }
  }
  return statements.filter((words) => words.length).map((words) => new Words(words, dialect));
}

function unquoted(text, dialect) {
  const unescape = (found, letter) => (letter ? (ESCAPES[letter] ?? letter) : "'");
  return text.slice(1, -1).replace(dialect === "mysql" ? /''|\\([^])/g : /''()/g, unescape);
}

module.exports = { NotUnderstood, Words, statementsIn };
