"""Findings that one change would mend are one finding."""


def found(report, rule):
    return [finding for finding in report.findings if finding.rule == rule]


COOKIES = """
    def start(response, token):
        response.set_cookie("session", token)
        response.set_cookie("refresh", token)
"""


def test_a_files_cookies_are_one_finding_that_names_the_rest(audited):
    (finding,) = audited({"app.py": COOKIES}).findings

    assert (finding.rule, finding.line) == ("cookie-without-secure", 3)
    assert finding.why.startswith(
        "The rule `cookie-without-httponly` applies too. The same cause shows at line 4."
    )


def test_one_more_instance_is_a_new_flow_of_the_same_finding(audited):
    (before,) = audited({"app.py": COOKIES}).findings
    (after,) = audited({"app.py": COOKIES + '        response.set_cookie("login", token)\n'}).findings

    assert after.fingerprint == before.fingerprint
    assert set(after.flows) > set(before.flows)


def test_one_more_traced_instance_is_a_new_flow_too(audited):
    code = "import logging\ndef note(password):\n" + "    logging.info(password)\n" * 2
    (before,) = audited({"app.py": code}).findings
    (after,) = audited({"app.py": code + "    logging.info(password)\n"}).findings

    assert set(after.flows) > set(before.flows)


def test_nothing_is_folded_across_files(audited):
    assert len(audited({"a.py": COOKIES, "b.py": COOKIES}).findings) == 2


def test_a_repeated_secret_is_one_finding_and_two_secrets_are_two(audited):
    report = audited(
        {"app.py": 'DB_PASSWORD = "Quince-41x"\nMAIL_PASSWORD = "Quince-41x"\nFTP_PASSWORD = "Medlar-77z"\n'}
    )

    assert [finding.line for finding in found(report, "hardcoded-credential")] == [1, 3]


def failing_routes(count):
    route = (
        '@app.get("/{0}")\ndef route_{0}():\n    try:\n        work()\n'
        '    except Exception as error:\n        return {{"error": str(error)}}\n'
    )
    return "from flask import Flask\napp = Flask(__name__)\n" + "".join(map(route.format, range(count)))


def test_a_few_like_findings_stay_apart_and_a_habit_is_one(audited):
    assert len(audited({"app.py": failing_routes(3)}).findings) == 3
    assert len(audited({"app.py": failing_routes(4)}).findings) == 1


def test_distinct_injections_are_never_folded(audited):
    calls = "".join(f'    os.system("tool{number} " + request.args["a"])\n' for number in range(5))
    code = 'import os\nfrom flask import Flask, request\napp = Flask(__name__)\n@app.get("/")\ndef run():\n'

    assert len(audited({"app.py": code + calls}).findings) == 5


def test_a_templates_holes_are_one_only_where_the_setting_is_their_cause(audited):
    report = audited(
        {
            "app.py": """
                from flask import Flask, render_template, request
                app = Flask(__name__)
                app.jinja_env.autoescape = False
                @app.get("/")
                def page():
                    return render_template("page.html", a=request.args["a"], b=request.args["b"])
            """,
            "templates/page.html": "<p>{{ a }}</p>\n<p>{{ b }}</p>\n<p>{{ a | safe }}</p>\n",
        }
    )

    assert [finding.line for finding in found(report, "xss")] == [1, 3]


def test_a_stores_plain_passwords_are_one_finding_where_its_table_is_made(audited):
    report = audited(
        {
            "app.py": """
                def prepare(db):
                    db.execute("CREATE TABLE users (name TEXT, password TEXT)")
                def add(db, name, password):
                    db.execute("INSERT INTO users VALUES (?, ?)", (name, password))
                def change(db, name, password):
                    db.execute("UPDATE users SET password = ? WHERE name = ?", (password, name))
            """
        }
    )

    assert [finding.line for finding in found(report, "plaintext-password")] == [3]


def test_a_route_that_believes_a_stated_role_is_not_also_unguarded(audited):
    code = """
        from flask import Flask, abort, request
        from flask_login import login_required

        app = Flask(__name__)

        @app.get("/home")
        @login_required
        def home():
            return {}

        @app.get("/admin")
        def admin():
            if request.cookies.get("role") != "admin":
                abort(403)
            return {}
    """
    assert [finding.rule for finding in audited({"app.py": code}).findings] == ["client-supplied-role"]


def test_a_weak_hash_that_makes_a_predictable_token_is_one_finding(audited):
    code = "import hashlib\ndef forgot(email):\n    reset_token = hashlib.md5(email.encode()).hexdigest()\n"
    (finding,) = audited({"app.py": code}).findings

    assert finding.why.startswith("The rule `predictable-token` applies too.")


def test_a_page_with_escaping_off_is_reported_at_its_likeliest_free_text(audited):
    view = """
        import aiohttp_jinja2, sqlite3
        from aiohttp import web

        aiohttp_jinja2.setup(web.Application(), autoescape=False)

        @aiohttp_jinja2.template("note.html")
        async def show(request):
            return {"note": sqlite3.connect("notes.db").execute("SELECT * FROM notes").fetchone()}
    """
    report = audited(
        {"app.py": view, "templates/note.html": "<h1>{{ note.kind }}</h1>\n<p>{{ note.body }}</p>"}
    )

    assert [finding.line for finding in found(report, "xss")] == [2]
