"""A flow into a shared helper is reported where it is spliced, and is still known by its sink."""

import subprocess
import sys

import pytest

HELPER = 'import sqlite3\n\ndef run(sql):\n    return sqlite3.connect("db").execute(sql)\n'
VIEWS = """from flask import Flask, request
from store import run
app = Flask(__name__)

@app.get("/a")
def towns():
    run("SELECT * FROM towns WHERE name = '" + request.args["n"] + "'")

@app.get("/b")
def roads():
    run("SELECT * FROM roads WHERE name = '" + request.args["n"] + "'")
"""


def places(findings):
    return [(one.path, one.line, one.function) for one in findings]


def test_two_callers_of_one_helper_are_two_findings(audited):
    findings = audited({"store.py": HELPER, "views.py": VIEWS}).findings
    assert places(findings) == [("views.py", 7, "towns"), ("views.py", 11, "roads")]
    assert len({one.fingerprint for one in findings}) == 2
    assert [(one.trace[-1].path, len(one.flows)) for one in findings] == [("store.py", 1)] * 2
    assert "used at store.py:4" in findings[0].why


def test_a_helper_with_one_caller_keeps_its_finding(audited):
    views = VIEWS[: VIEWS.index('@app.get("/b")')]
    assert places(audited({"store.py": HELPER, "views.py": views}).findings) == [("store.py", 4, "run")]


def test_a_helper_that_splices_by_itself_is_one_finding(audited):
    helper = HELPER.replace("execute(sql)", "execute('SELECT * FROM t WHERE a = ' + sql)")
    assert places(audited({"store.py": helper, "views.py": VIEWS}).findings) == [("store.py", 4, "run")]


@pytest.mark.parametrize(("path", "left"), [("views.py", [("views.py", 11, "roads")]), ("store.py", [])])
def test_a_suppression_holds_at_the_splice_or_at_the_sink(audited, path, left):
    files = {"store.py": HELPER, "views.py": VIEWS}
    end = '"\'")\n' if path == "views.py" else "(sql)\n"
    files[path] = files[path].replace(
        end, f"{end[:-1]}  # probata: ignore[sql-injection] checked upstream\n", 1
    )
    assert places(audited(files).findings) == left


def test_a_baseline_from_before_the_helper_was_shared_covers_only_the_old_caller(audited, tmp_path):
    audited({"store.py": HELPER, "views.py": VIEWS[: VIEWS.index('@app.get("/b")')]})
    subprocess.run(
        [sys.executable, "-m", "probata", "baseline"], cwd=tmp_path, check=True, capture_output=True
    )
    findings = audited({"views.py": VIEWS}, baseline=tmp_path / "probata-baseline.jsonl").findings
    assert places(one for one in findings if one.in_scope) == [("views.py", 11, "roads")]


def test_a_helper_whose_sink_is_in_a_promise_is_still_shared(audited):
    app = """const pool = require("mysql").createPool({}), app = require("express")();
function run(sql) { return new Promise((done) => pool.query(sql, done)); }
app.get("/a", (req) => run("SELECT * FROM towns WHERE name = '" + req.query.n + "'"));
app.get("/b", (req) => run("SELECT * FROM roads WHERE name = '" + req.query.n + "'"));
"""
    assert [one.line for one in audited({"app.js": app}, only=["injection"]).findings] == [3, 4]


def test_a_baseline_holds_the_findings_that_have_moved(audited, tmp_path):
    audited({"store.py": HELPER, "views.py": VIEWS})
    subprocess.run(
        [sys.executable, "-m", "probata", "baseline"], cwd=tmp_path, check=True, capture_output=True
    )
    findings = audited({}, baseline=tmp_path / "probata-baseline.jsonl").findings
    assert [one.baselined for one in findings] == [True, True]
