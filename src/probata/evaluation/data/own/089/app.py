import html
import sqlite3

from flask import Flask, jsonify, request

app = Flask(__name__)


@app.get("/rooms")
def rooms():
    floor = html.escape(request.args["floor"])
    rows = sqlite3.connect("hotel.db").execute("SELECT name FROM rooms WHERE floor = " + floor)
    return jsonify(rows.fetchall())


@app.get("/suites")
def suites():
    floor = request.args["floor"]
    if not floor.isdecimal():
        return jsonify([])
    rows = sqlite3.connect("hotel.db").execute("SELECT name FROM suites WHERE floor = " + floor)
    return jsonify(rows.fetchall())
