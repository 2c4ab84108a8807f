import sqlite3

from flask import Flask, jsonify, request

app = Flask(__name__)


@app.get("/trams")
def trams():
    line = request.args["line"]
    try:
        line = int(line)
    except ValueError:
        app.logger.info("a line was given by name")
    rows = sqlite3.connect("city.db").execute(f"SELECT stop FROM trams WHERE line = {line}")
    return jsonify(rows.fetchall())


@app.get("/buses")
def buses():
    line = request.args["line"]
    try:
        line = int(line)
    except ValueError:
        line = 1
    rows = sqlite3.connect("city.db").execute(f"SELECT stop FROM buses WHERE line = {line}")
    return jsonify(rows.fetchall())
