// Stands in for each database beneath its own driver. A statement is seen, and then answered from the records.
"use strict";

const { standInForMongo } = require("./mongoose.cjs");
const { speakMysql } = require("./mysql.cjs");
const { speakPostgres } = require("./postgres.cjs");
const { standInForSqlite } = require("./sqlite.cjs");
const { execute } = require("./statements.cjs");
const { statementsIn } = require("./words.cjs");

async function standInForDatabases(records, network, watcher) {
  const definitions = [...records.brief.tables];

  const database = (dialect) => ({
    see: (text) => watcher.sawStatement(dialect, text),
    // A result for each statement: its `columns` if it gives rows, its `rows`, its `changes` and its `lastKey`.
    run(text, values = [], { isRehearsal = false } = {}) {
      records.uses++;
      for (const words of statementsIn(definitions.splice(0).join(";"), dialect)) execute(words, records);
      return statementsIn(text, dialect, values).map((words) => execute(words, records, isRehearsal));
    },
  });

  const answering = (speak, dialect) => (socket) => (records.uses++, speak(socket, database(dialect)));
  await network.standIn(["pg", "postgres"], answering(speakPostgres, "postgresql"));
  await network.standIn(["mysql", "mysql2"], answering(speakMysql, "mysql"));
  standInForSqlite(database("sql"));
  standInForMongo(records);
}

module.exports = { standInForDatabases };
