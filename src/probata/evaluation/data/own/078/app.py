import re
import subprocess

from flask import Flask, abort, request

app = Flask(__name__)
UNIT = re.compile(r"[a-z][a-z0-9]*")


@app.post("/units/reload")
def reload_unit():
    unit = request.form["unit"]
    if not UNIT.fullmatch(unit):
        abort(400)
    subprocess.check_call("systemctl reload " + unit, shell=True)
    return "", 204


@app.post("/units/restart")
def restart_unit():
    unit = request.form["unit"]
    if not UNIT.match(unit):
        abort(400)
    subprocess.check_call("systemctl restart " + unit, shell=True)
    return "", 204
