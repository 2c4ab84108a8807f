"""Each class of flaw is proved, and the same proof fails on its mended twin."""

import pytest

FLASK = """\
import ast, base64, html, json, os, pickle, shlex, sqlite3, subprocess, urllib.request

import yaml
from flask import Flask, abort, redirect, render_template_string, request

app = Flask(__name__)
db = sqlite3.connect(":memory:", check_same_thread=False)


@app.route("/do", methods=["GET", "POST"])
def do():
    given = request.args["given"]
    {}
    return "done"


app.run(debug=True)
"""

TWINS = {
    "sql, quoted": ("sql-injection", """db.execute(f"SELECT '{given}'")""", 'db.execute("SELECT ?", [given])'),
    "sql, escaped": ("sql-injection", """db.execute("SELECT '" + given + "'")""", """db.execute("SELECT '" + given.replace("'", "''") + "'")"""),
    "command": ("command-injection", 'os.system("ls " + given)', 'os.system("ls " + shlex.quote(given))'),
    "command, quoted": ("command-injection", """subprocess.run(f'ls "{given}"', shell=True)""", 'subprocess.run(["ls", "--", given])'),
    "code": ("code-injection", "eval(given)", "ast.literal_eval(given)"),
    "path": ("path-traversal", 'open("files/" + given)', 'open("files/" + os.path.basename(given))'),
    "path, checked": (
        "path-traversal",
        'open(os.path.join("/srv", given))',
        'os.path.realpath(p := os.path.join("/srv", given)).startswith("/srv/") and open(p)',
    ),
    "template": ("template-injection", 'render_template_string("Hi " + given)', 'render_template_string("Hi {{ who }}", who=given)'),
    "pickle": ("unsafe-deserialization", "pickle.loads(base64.b64decode(given))", "json.loads(base64.b64decode(given))"),
    "yaml": ("unsafe-deserialization", "yaml.unsafe_load(given)", "yaml.safe_load(given)"),
    "ssrf": ("ssrf", "urllib.request.urlopen(given)", 'urllib.request.urlopen("http://feeds.invalid/?q=" + given)'),
    "redirect": ("open-redirect", "return redirect(given)", 'return redirect("/find?q=" + given)'),
    "xss": ("xss", 'return f"<p>{given}</p>"', 'return f"<p>{html.escape(given)}</p>"'),
    "xss, attribute": ("xss", 'return f"<a title={html.escape(given)}>"', """return f"<a title='{html.escape(given)}'>" """),
}  # fmt: skip


@pytest.mark.parametrize("name", TWINS)
def test_a_flaw_in_a_flask_route_is_proved_and_its_twin_is_not(project, name):
    rule, flaw, mended = TWINS[name]
    proof = project.check_twins({"app.py": FLASK.replace("{}", flaw)}, rule, flaw, mended)
    assert proof.input.startswith("GET /do?given=")
    assert "probata0mark" in proof.observed


@pytest.mark.parametrize(
    "source",
    [
        'request.form["name"]',
        'request.cookies["name"]',
        'request.headers["X-Name"]',
        'request.get_json()["item"]["name"]',
        "request.get_data(as_text=True)",
        'request.files["picture"].filename',
        "list(request.form)[0]",
        'urllib.parse.unquote_plus(request.query_string.decode().partition("name" + "=")[2])',
    ],
)
def test_input_is_put_wherever_the_route_reads_it(project, source):
    app = FLASK.replace('request.args["given"]', source).replace("{}", 'os.system("ls " + given)')
    assert project.prove({"app.py": app}, "command-injection").evidence == "executed"


def test_a_blueprint_is_reached_through_its_factory_with_the_other_fields_filled_in(project):
    files = {
        "shop/__init__.py": """
            from flask import Flask

            def create_app():
                from .stock import stock
                app = Flask(__name__)
                app.register_blueprint(stock, url_prefix="/stock")
                return app
        """,
        "shop/stock.py": """
            import os
            from flask import Blueprint, request

            stock = Blueprint("stock", __name__)

            @stock.post("/<int:shelf>/<name>")
            def count(shelf, name):
                if request.form["action"] == "count" and request.args["unit"]:
                    os.system("wc " + name)
                return ""
        """,
    }
    proof = project.check_twins(files, "command-injection", '"wc " + name', '"wc " + name.encode().hex()')
    assert proof.input.startswith("POST /stock/7431/")


def test_a_django_view_is_reached_through_the_projects_settings_and_urls(project):
    flaw = """cursor.execute("SELECT '%s'" % request.GET["town"])"""
    files = {
        "site_/__init__.py": "",
        "site_/settings.py": """
            ROOT_URLCONF = "site_.urls"
            DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "rows.db"}}
        """,
        "site_/urls.py": """
            from django.urls import include, path, re_path
            from .views import Branches
            urlpatterns = [path("v1/", include([re_path(r"^branches/(?P<year>[0-9]+)$", Branches.as_view())]))]
        """,
        "site_/views.py": f"""
            from django.db import connection
            from django.http import JsonResponse
            from django.views import View

            class Branches(View):
                def get(self, request, year):
                    with connection.cursor() as cursor:
                        {flaw}
                    return JsonResponse({{}})
        """,
    }
    proof = project.check_twins(
        files, "sql-injection", flaw, 'cursor.execute("SELECT %s", [request.GET["town"]])'
    )
    assert proof.input.startswith("GET /v1/branches/7431?town=")
    assert not (project.root / "rows.db").exists()


def test_a_fastapi_route_gets_a_body_that_its_model_accepts(project):
    main = """
        import os
        from fastapi import APIRouter, FastAPI
        from pydantic import BaseModel

        router = APIRouter(prefix="/jobs")

        class Job(BaseModel):
            printer: str
            copies: int
            urgent: bool

        @router.post("/")
        async def submit(job: Job, floor: int):
            os.system(f"lp -d {job.printer}")

        app = FastAPI()
        app.include_router(router, prefix="/v1")
    """
    proof = project.check_twins({"main.py": main}, "command-injection", "printer: str", "printer: int")
    assert proof.input.startswith("POST /v1/jobs/ with the JSON")


@pytest.mark.parametrize(
    "code",
    [
        "def find(db, name, limit: int):\n    db.execute(f\"SELECT '{name}' LIMIT {limit}\")",
        "async def find(cursor, *, name):\n    cursor.execute(f\"SELECT '{name}'\")",
        "class Rows:\n    def __init__(self, db):\n        self.db = db\n    def find(self, name):\n"
        "        self.db.execute(f\"SELECT '{name}'\")",
    ],
    ids=["function", "coroutine", "method"],
)
def test_a_function_is_called_with_its_other_arguments_filled_in(project, code):
    project.check_twins({"kit/rows.py": code}, "sql-injection", "{name}", "{len(name)}", library=True)


def test_a_marker_that_merely_arrives_proves_nothing(project):
    lines = 'os.system("ls " + pickle.loads(pickle.dumps(shlex.quote))(given))'
    finding = project.prove({"app.py": FLASK.replace("{}", lines)}, "command-injection")
    assert (finding.evidence, finding.proof.outcome) == ("traced", "not_shown")


@pytest.mark.parametrize(
    ("obstacle", "words"),
    [
        ("import depot_client", "`depot_client` is missing"),
        ("db.execute('SELECT * FROM absent')", "needs a database"),
        ("db.execute('SELECT <')", "The program failed"),
        ("abort(401)", "needs a login"),
    ],
)
def test_a_finding_that_cannot_be_run_keeps_its_status_and_says_why(project, obstacle, words):
    lines = f'if os.getpid():\n        {obstacle}\n    os.system("ls " + given)'
    finding = project.prove({"app.py": FLASK.replace("{}", lines)}, "command-injection")
    assert (finding.status, finding.evidence, finding.proof.outcome) == (
        "CONFIRMED",
        "traced",
        "inconclusive",
    )
    assert words in finding.proof.reason
