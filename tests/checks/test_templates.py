import pytest

VIEW = """
    from flask import Flask, render_template, request

    app = Flask(__name__)


    @app.get("/")
    def page():
        name = request.args["name"]
        return render_template("page.html", name=name)
"""
FLAW = "<p>{{ name|safe }}</p>\n"


def test_a_finding_stands_in_the_template_and_is_traced_from_the_request(audited):
    page = '<h1>Hello</h1>\n{% include "part.html" %}\n'
    report = audited({"app.py": VIEW, "templates/page.html": page, "templates/part.html": FLAW})
    (finding,) = report.findings
    assert (finding.path, finding.line, finding.severity) == ("templates/part.html", 1, "high")
    assert [(step.path, step.line) for step in finding.trace] == [
        ("app.py", 9),
        ("app.py", 10),
        ("templates/page.html", 2),
        ("templates/part.html", 1),
    ]


def test_a_view_renders_the_nearest_template_of_that_name(audited):
    files = {"shop/app.py": VIEW, "shop/templates/page.html": FLAW, "blog/templates/page.html": FLAW}
    found = {(one.path, one.status, one.evidence, one.severity) for one in audited(files).findings}
    assert found == {
        ("shop/templates/page.html", "CONFIRMED", "traced", "high"),
        ("blog/templates/page.html", "PARTIAL", "matched", "low"),
    }


ODD = {
    "unclosed tags": "{% {# " * 20_000,
    "unclosed raw": "{% raw %}" * 20_000,
    "stray ends": "{% endfor %}{% end %}{% endblock %}",
    "deep brackets": "{{ " + "(" * 5000 + " }}",
    "deep blocks": "{% for a in b %}" * 5000,
    "empty tags": "{{ }}{% %}{% for %}{% set %}{% macro %}{% include %}{% filter %}{% with = %}",
    "itself": '{% include "page.html" %}',
    "growing variables": "{% set a = name %}" + "{% set a = a.b ~ a.c %}" * 500,
    "macros that multiply": "".join(
        f"{{% macro m{n}() %}}{{{{ m{n + 1}() ~ m{n + 1}() }}}}{{% endmacro %}}" for n in range(35)
    )
    + "{{ m0() }}",
}


@pytest.mark.parametrize("odd", ODD.values(), ids=ODD)
def test_a_malformed_template_loses_nothing_before_it(odd, audited):
    report = audited({"app.py": VIEW, "templates/page.html": FLAW + odd.replace("%}", "%}\n")})
    assert report.complete
    assert [(one.path, one.line) for one in report.findings] == [("templates/page.html", 1)]
