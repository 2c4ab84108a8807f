"""A flaw stands at the line that has to be mended."""

import pytest

STORE = """
    import sqlite3

    def rows(query):
        return sqlite3.connect("birds.db").execute(query).fetchall()
"""
VIEWS = """
    from flask import Flask, request
    from store import rows

    app = Flask(__name__)

    @app.get("/by-name")
    def by_name():
        return {"n": len(rows("SELECT 1 FROM birds WHERE name = '" + request.args["name"] + "'"))}

    @app.get("/by-ring")
    def by_ring():
        query = f"SELECT 1 FROM birds WHERE ring = {%s}"
        return {"n": len(rows(query))}
"""
SERVER = """
    from http.server import BaseHTTPRequestHandler
    from urllib.parse import parse_qs, urlparse

    class Kiosk(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = parse_qs(urlparse(self.path).query)
            if "hello" in asked:
                page = "<p>Hello " + asked["hello"][0]
            elif "bye" in asked:
                page = "<p>Bye " + asked["bye"][0]
            elif "rule" in asked:
                page = "-" * int(asked["rule"][0])
            elif "about" in asked:
                page = "<p>A kiosk"
            else:
                page = "?"
            self.send_header("Content-Type", "%s; a=b" % ("text/html" if "<" in page else "text/plain"))
            self.wfile.write(page.encode())
"""


def places(report, rule):
    return sorted((one.path, one.line) for one in report.findings if one.rule == rule)


def test_each_caller_that_splices_input_into_a_shared_helpers_query_is_a_finding(audited):
    report = audited({"store.py": STORE, "views.py": VIEWS % "request.args['ring']"})

    assert places(report, "sql-injection") == [("views.py", 9), ("views.py", 13)]
    assert {(one.trace[-1].path, one.trace[-1].line) for one in report.findings} == {("store.py", 5)}


def test_two_queries_of_one_caller_are_two_findings(audited):
    more = (
        """        rows("DELETE FROM birds WHERE name = '" + request.args["gone"] + "'")\n        query = f"""
    )
    views = (VIEWS % "request.args['ring']").replace("        query = f", more)

    assert [line for _, line in places(audited({"store.py": STORE, "views.py": views}), "sql-injection")] == [
        9,
        13,
        14,
    ]


@pytest.mark.parametrize("ring", ["7", "int(request.args['ring'])"])
def test_a_helper_with_one_careless_caller_keeps_the_finding(audited, ring):
    report = audited({"store.py": STORE, "views.py": VIEWS % ring})

    assert places(report, "sql-injection") == [("store.py", 5)]


def test_a_helper_that_splices_by_itself_is_one_finding_for_all_its_callers(audited):
    store = STORE.replace("execute(query)", "execute('SELECT * FROM (' + query + ')')")
    report = audited({"store.py": store, "views.py": VIEWS % "request.args['ring']"})

    assert places(report, "sql-injection") == [("store.py", 5)]


def test_each_case_of_a_dispatcher_is_a_finding(audited):
    report = audited({"kiosk.py": SERVER})

    assert places(report, "xss") == [("kiosk.py", 9), ("kiosk.py", 11)]
    assert places(report, "unbounded-size") == [("kiosk.py", 13)]
