import pytest

import probata

SERVER = """\
const express = require("express");
CONNECT;

const app = express();
app.get("/books", async (req, res) => {
  const author = req.query.author;
  res.json(await QUERY);
});
app.listen(8080);
"""
FIND = "SELECT title FROM books WHERE author = "
JOINED = f'"{FIND}\'" + author + "\'"'

DRIVERS = {
    "pg": (
        'const { Pool } = require("pg"); const db = new Pool({ host: "db", port: 6543, ssl: true })',
        f"db.query({JOINED})",
        f'db.query("{FIND}$1", [author])',
    ),
    "mysql2": (
        'const db = require("mysql2/promise").createPool({ host: "db", ssl: {} })',
        f"db.execute({JOINED})",
        f'db.query("{FIND}?", [author])',
    ),
    "sqlite3": (
        'const sqlite3 = require("sqlite3"); const db = new sqlite3.Database("shop.db")',
        f"new Promise((done) => db.all({JOINED}, (error, rows) => done(rows)))",
        f'new Promise((done) => db.all("{FIND}?", [author], (error, rows) => done(rows)))',
    ),
    "better-sqlite3": (
        'const Database = require("better-sqlite3"); const db = new Database("shop.db")',
        f"db.prepare({JOINED}).all()",
        f'db.prepare("{FIND}?").all(author)',
    ),
    "knex pg": (
        'const db = require("knex")({ client: "pg", connection: "postgres://db/shop" })',
        "db(\"books\").whereRaw(`author = '${author}'`)",
        'db("books").whereRaw("author = ?", [author])',
    ),
    "sequelize mysql2": (
        'const { Sequelize } = require("sequelize"); const db = new Sequelize("mysql://db/shop")',
        f"db.query({JOINED})",
        f'db.query("{FIND}?", {{ replacements: [author] }})',
    ),
}


@pytest.mark.parametrize("packages", DRIVERS)
def test_sql_is_judged_at_the_driver_with_no_server(node_project, packages):
    connect, flaw, mended = DRIVERS[packages]
    node_project.install(*packages.split())
    server = SERVER.replace("CONNECT", connect).replace("QUERY", flaw)
    proof = node_project.check_twins({"server.js": server}, "sql-injection", flaw, mended)
    assert proof.observed.endswith("author = '1' OR probata0mark=''")


def test_a_statement_counts_only_for_the_line_that_sent_it(node_project):
    node_project.install("pg")
    server = SERVER.replace("CONNECT", DRIVERS["pg"][0]).replace("QUERY", f"db.query({JOINED})")
    safe = JOINED.replace("author +", "author.slice(0, 1) +")
    node_project.write({"server.js": server.replace("  res.json", f"  await db.query({safe});\n  res.json")})
    findings = probata.audit(node_project.root, prove=True).findings
    assert {one.line: one.proof.outcome for one in findings} == {7: "not_shown", 8: "proved"}


NOTES = """\
const express = require("express");
const session = require("express-session");
const Database = require("better-sqlite3");

const db = new Database("notes.db");
db.exec(`CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, password TEXT);
  CREATE TABLE notes (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), title TEXT)`);

const app = express();
app.use(express.urlencoded(), session({ secret: process.env.SESSION_SECRET }));
function requireLogin(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}
app.post("/notes", requireLogin, (req, res) => {
  db.prepare("INSERT INTO notes (user_id, title) VALUES (?, ?)").run(req.session.userId, req.body.title);
  res.sendStatus(201);
});
app.get("/notes/:id", requireLogin, (req, res) => {
  const note = db.prepare("SELECT * FROM notes WHERE id = ? AND user_id = ?").get(req.params.id, req.session.userId);
  res.send(`<h1>${note.title}</h1>`);
});
app.listen(8080);
"""


def test_stored_xss_is_written_by_one_request_and_read_by_another(node_project):
    node_project.install("express-session", "better-sqlite3")
    proof = node_project.check_twins(
        {"server.js": NOTES}, "xss", "${note.title}", "${encodeURIComponent(note.title)}"
    )
    assert ", then GET /notes/" in proof.input


PARCELS = """\
const express = require("express");
const session = require("express-session");
const { DataTypes, Sequelize } = require("sequelize");

const sequelize = new Sequelize("postgres://db/shop", { logging: false });
const Parcel = sequelize.define("Parcel", { userId: DataTypes.INTEGER, label: DataTypes.STRING });

const app = express();
app.use(session({ secret: process.env.SESSION_SECRET }));
function requireLogin(req, res, next) {
  if (!req.session.userId) return res.sendStatus(401);
  next();
}
app.get("/parcels/:id", requireLogin, async (req, res) => {
  res.json(await Parcel.findOne({ where: { id: req.params.id, userId: req.session.userId } }));
});
app.delete("/parcels/:id", requireLogin, async (req, res) => {
  await Parcel.destroy({ where: { id: req.params.id } });
  res.sendStatus(204);
});
sequelize.sync().then(() => app.listen(8080));
"""


def test_one_user_deletes_the_record_of_another(node_project):
    node_project.install("express-session", "sequelize", "pg")
    flaw, mended = "{ id: req.params.id }", "{ id: req.params.id, userId: req.session.userId }"
    proof = node_project.check_twins({"server.js": PARCELS}, "missing-ownership-check", flaw, mended)
    assert proof.observed == "204, and it deletes the record 7431 of Parcels"
