// Chooses a value for a column of a made record, by its name and what is known of its type.
"use strict";

const { randomBytes } = require("node:crypto");

const RANK = /admin|super|staff|moderat|role|^(user_?)?type$|^can_|manage|permission|privilege|level$|rank/i;
const ORDINARY_ROLES = ["user", "member", "regular", "basic", "standard", "normal", "customer", "viewer", "guest"];
const IN_GOOD_STANDING = /^(is_?)?(email_?)?(active|activated|verified|confirmed|enabled|approved)$/i;
const WITHDRAWN = /delet|remov|archiv|banned|block|lock|suspend|disabl|revok/i;
const A_KEY = /^(_|uu|u)?id$|_(id|ID)$|[a-z]I[dD]$/;
const FINDS_A_RECORD = /^(user_?name|login|slug|key|code|handle)$/i;
const SECRET = /pass(word|wd)|pwd|hash|token|secret|salt/i;
const KINDS = [
  [/bool|^bit$/i, "truth"],
  [/uuid/i, "uuid"],
  [/objectid/i, "document"],
  [/int|serial|num|real|dec|doub|float/i, "integer"],
  [/time|date/i, "stamp"],
  [/json|mixed|array/i, "nothing"],
];
const DAY_MILLISECONDS = 86_400_000;
const UNGUESSABLE = randomBytes(10).toString("hex");

const kindOf = (type) => KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? "text";

function spelled(key, kind = "integer") {
  if (kind === "uuid") return `00000000-0000-4000-8000-${String(key).padStart(12, "0")}`;
  return kind === "document" ? String(key).padStart(24, "0") : kind === "integer" ? Number(key) : String(key);
}

// `text` is what a response would show of the record.
function valueFor({ name, kind = guessedKind(name), choices = [], isKey }, { key, text, isRanked }) {
  if (kind === "nothing") return null;
  if (RANK.test(name) && !isKey) return A_KEY.test(name) ? null : rankOf(kind, choices, isRanked);
  if (isKey || A_KEY.test(name) || kind === "uuid" || kind === "document") return spelled(key, kind);
  if (choices.length) return choices[0];
  if (kind === "truth") return IN_GOOD_STANDING.test(name);
  if (WITHDRAWN.test(name)) return kind === "integer" ? 0 : null;
  if (kind === "stamp") return new Date(Date.now() + (/expir|until|end/i.test(name) ? 1 : -1) * DAY_MILLISECONDS);
  if (kind === "integer") return guessedKind(name) === "truth" ? Number(IN_GOOD_STANDING.test(name)) : 1;
  if (FINDS_A_RECORD.test(name)) return String(key);
  if (/e?mail$/i.test(name)) return `${text}@example.com`;
  return SECRET.test(name) ? UNGUESSABLE : /ur[li]$|link$/i.test(name) ? `http://example.com/${text}` : text;
}

function guessedKind(name) {
  if (A_KEY.test(name)) return "integer";
  if (/^(is|has|can)(_|[A-Z])|^admin$/.test(name) || IN_GOOD_STANDING.test(name)) return "truth";
  return /_at$|[a-z]At$|date$/.test(name) ? "stamp" : "text";
}

// An ordinary user's is never left to a default that may be the highest.
function rankOf(kind, choices, isRanked) {
  if (kind !== "text") return kind === "truth" ? isRanked : kind === "integer" ? Number(isRanked) : null;
  const wanted = isRanked ? ["admin", "administrator", "superuser"] : ORDINARY_ROLES;
  const named = wanted.map((name) => choices.find((one) => String(one).toLowerCase() === name)).find(Boolean);
  return named ?? (choices.length ? null : wanted[0]);
}

module.exports = { RANK, guessedKind, kindOf, spelled, valueFor };
