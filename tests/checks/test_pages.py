"""What a page shows by itself."""

import pytest


def found(report):
    return [(one.rule, one.line) for one in report.findings]


def test_the_address_is_followed_through_a_pages_own_scripts(audited):
    page = """\
        <h1>{{ title }}</h1>
        <script>const tab = new URLSearchParams(location.search).get("tab"), n = {{ count }}</script>
        <p id="tab"></p>
        <script>
          {% if tabs %}
          document.getElementById("tab").textContent = tab;
          document.getElementById("tab").innerHTML = "<b>" + tab + "</b>";
          {% endif %}
        </script>
    """
    (finding,) = audited({"templates/tabs.html": page}).findings

    assert (finding.rule, finding.line, finding.trace[0].line) == ("xss", 7, 2)
    assert "innerHTML" in finding.code


def test_what_a_page_fetches_and_writes_as_markup_may_hold_script(audited):
    script = "fetch('/notes').then(r => r.json()).then(note => { box.innerHTML = `<b>${note.title}</b>` })"
    (finding,) = audited({"notes.html": f"<div id=box></div>\n<script>{script}</script>"}).findings

    assert (finding.rule, finding.line, finding.status) == ("xss", 2, "PARTIAL")


@pytest.mark.parametrize(
    "page",
    [
        "<pre>%s</pre>",
        "<!-- <script>%s</script> -->",
        '<script type="text/template">%s</script>',
        "<script>%s",
    ],
)
def test_code_that_a_browser_would_not_run_is_quiet(audited, page):
    report = audited({"help.html": page % "document.write(decodeURIComponent(location.hash))"})

    assert (found(report), report.skipped) == ([], ())


def test_a_page_with_a_minified_script_is_named_and_hides_no_other(audited):
    written = "document.write(decodeURIComponent(location.hash));"
    packed = "".join(f"function f{n}(a,b){{return a+b*{n}}};" for n in range(400))

    report = audited(
        {"app.html": f"<script>{packed}{written}</script>", "help.html": f"<script>{written}</script>"}
    )

    assert [finding.path for finding in report.findings] == ["help.html"]
    assert [(skip.path, skip.kind) for skip in report.skipped] == [("app.html", "minified")]


@pytest.mark.parametrize(
    "markup",
    [
        "<td>{{ member.password }}</td>",
        "<td>{{ order.payer.card_number|safe }}</td>",
        "<!-- {{ member.api_key }} -->",
        "<pre>{{ request.environ|pprint }}</pre>",
        "<script>localStorage.setItem('k', '{{ member.api_key }}')</script>",
    ],
)
def test_a_sensitive_field_in_a_page_is_reported(audited, markup):
    assert found(audited({"templates/a.html": f"<div>\n{markup}\n</div>"})) == [("sensitive-data-in-page", 2)]


@pytest.mark.parametrize(
    "markup",
    [
        "{{ form.password }} {{ errors.password }}",
        "{{ order.card_number|slice:'-4:' }}",
        "Your key: {{ member.api_key }}",
        "{% if config.DEBUG %}{{ failure.__dict__ }}{% endif %}",
        "{# {{ member.password }} #}",
        '<input type="password" value="{{ relay.password }}">',
    ],
)
def test_forms_masked_fields_and_a_users_own_key_are_quiet(audited, markup):
    assert found(audited({"templates/a.html": f"<div>{markup}</div>"})) == []


def test_an_errors_text_in_a_templates_source_may_be_an_injection(audited):
    code = """
        from flask import Flask, render_template_string, request

        app = Flask(__name__)

        @app.get("/half")
        def half():
            try:
                return {"half": float(request.args["n"]) / 2}
            except Exception as error:
                if request.args.get("plain"):
                    return render_template_string("<p>{{ error }}", error=error)
                return render_template_string(f"<p>{error}")
    """
    assert [line for rule, line in found(audited({"app.py": code})) if rule == "template-injection"] == [13]
