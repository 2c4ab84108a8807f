import sqlite3

from flask import Flask, jsonify, request

app = Flask(__name__)


def finder(table):
    def find(db, code):
        return db.execute(f"SELECT id FROM {table} WHERE code = '{code}'").fetchall()

    return find


def counter(table):
    def count(db, code):
        return db.execute(f"SELECT count(*) FROM {table} WHERE code = ?", (code,)).fetchall()

    return count


find_crate = finder("crates")
count_crates = counter("crates")


@app.get("/crates")
def crates():
    db = sqlite3.connect("dock.db")
    code = request.args["code"]
    return jsonify(ids=find_crate(db, code), count=count_crates(db, code))
