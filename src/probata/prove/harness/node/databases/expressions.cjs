// Reads the plain part of SQL's expressions. Each becomes a function of a way to look up a column.
"use strict";

const { NotUnderstood } = require("./words.cjs");

const COMPARISONS = {
  "=": (order) => order === 0,
  "<>": (order) => order !== 0,
  "!=": (order) => order !== 0,
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};
const CONSTANTS = new Map([
  ["null", null],
  ["default", null],
  ["true", true],
  ["false", false],
]);
const FUNCTIONS = new Map(
  Object.entries({
    lower: (text) => text?.toString().toLowerCase() ?? null,
    upper: (text) => text?.toString().toUpperCase() ?? null,
    coalesce: (...all) => all.find((one) => one !== null) ?? null,
    now: () => new Date(),
    current_timestamp: () => new Date(),
    current_schema: () => "public",
    current_database: () => "made_up",
    database: () => "made_up",
  }),
);

// All of the words must be one expression.
function expressionOf(words) {
  const expression = either(words);
  if (words.next) throw new NotUnderstood();
  return expression;
}

// As in SQL, null is neither true nor false.
const not = (value) => (value === null ? null : !value);
const any = (values) => values.some(Boolean) || (values.includes(null) ? null : false);

function either(words) {
  const parts = [both(words)];
  while (words.take("or")) parts.push(both(words));
  return parts.length > 1 ? (column) => any(parts.map((part) => part(column))) : parts[0];
}

function both(words) {
  const parts = [test(words)];
  while (words.take("and")) parts.push(test(words));
  return parts.length > 1 ? (column) => not(any(parts.map((part) => not(part(column))))) : parts[0];
}

function test(words) {
  if (words.take("not")) return negated(test(words));
  const left = operand(words);
  if (words.take("is", "null")) return (column) => left(column) === null;
  if (words.take("is", "not", "null")) return (column) => left(column) !== null;
  return words.take("not") ? negated(comparison(left, words)) : comparison(left, words);
}

const negated = (expression) => (column) => not(expression(column));

function comparison(left, words) {
  const compared = (holds, right) => (column) => {
    const [a, b] = [left(column), right(column)];
    return a === null || b === null ? null : holds(a, b);
  };
  if (words.take("in")) {
    const tests = words.bracketed().map((part) => compared((a, b) => orderOf(a, b) === 0, expressionOf(part)));
    return (column) => any(tests.map((one) => one(column)));
  }
  if (words.take("like") || words.take("ilike")) return compared(isLike, operand(words));
  const sign = Object.keys(COMPARISONS).find((one) => words.take(one));
  return sign ? compared((a, b) => COMPARISONS[sign](orderOf(a, b)), operand(words)) : left;
}

function operand(words) {
  const found = primary(words);
  while (words.take("::")) words.names();
  return found;
}

function primary(words) {
  const { next } = words;
  if (next && ("value" in next || CONSTANTS.has(next.as))) {
    words.at++;
    return () => ("value" in next ? next.value : CONSTANTS.get(next.as));
  }
  if (words.isNext("(")) {
    const [inner, ...more] = words.bracketed();
    if (more.length) throw new NotUnderstood();
    return expressionOf(inner);
  }
  const names = words.names();
  if (!words.isNext("(")) return next.as === "current_timestamp" ? () => new Date() : (column) => column(names);
  if (!FUNCTIONS.has(next.as)) throw new NotUnderstood();
  const given = words
    .bracketed()
    .filter((part) => part.next)
    .map(expressionOf);
  return (column) => FUNCTIONS.get(next.as)(...given.map((one) => one(column)));
}

// A driver may send any value as text.
function orderOf(a, b) {
  const like = (value, other) => {
    if (other instanceof Date || value instanceof Date) return new Date(value).getTime();
    if (typeof other === "string" && typeof value === "string") return value;
    return Number(/^(t|true|f|false)$/.test(value) ? String(value).startsWith("t") : value);
  };
  const [left, right] = [like(a, b), like(b, a)];
  return left === right ? 0 : left < right ? -1 : left > right ? 1 : NaN;
}

function isLike(text, pattern) {
  const wild = (sign) => ({ "%": "[^]*", _: "[^]" })[sign] ?? `\\${sign}`;
  return new RegExp(`^${String(pattern).replace(/[_%$()*+.?[\\\]^{|}]/g, wild)}$`, "i").test(text);
}

module.exports = { expressionOf };
