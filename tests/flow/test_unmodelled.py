"""What is made of frameworks, stores and helpers that have no model."""

import pytest

HEAD = "import os, pickle\nfrom flask import Flask, request\napp = Flask(__name__)\n"
HOME = '@app.get("/")\ndef home(): return ""\n'


def told(report):
    return [(one.rule, one.severity, one.status, one.line) for one in report.findings]


def test_a_function_that_reads_its_parameter_as_a_request_is_taken_for_a_handler(audited):
    code = 'def page(incoming):\n    open("/srv/" + incoming.query_params["name"] + incoming.folder)\n'
    (finding,) = audited({"app.py": code}).findings
    assert (finding.severity, finding.trace[0].line) == ("medium", 2)
    assert "must call the function with a request" in finding.refutation.reason


def test_a_parameter_with_only_common_members_is_no_request(audited):
    code = "from flask import redirect\ndef page(reply):\n    return redirect(reply.headers['Location'])\n"
    assert told(audited({"app.py": code})) == []


@pytest.mark.parametrize(
    ("routes", "expected"), [(HOME, [("unsafe-deserialization", "low", "PARTIAL", 5)]), ("", [])]
)
def test_a_dangerous_call_on_a_value_of_unknown_origin_is_a_lead_where_requests_are_served(
    audited, routes, expected
):
    assert (
        told(audited({"app.py": f"{HEAD}def restore(state):\n    return pickle.loads(state)\n{routes}"}))
        == expected
    )


@pytest.mark.parametrize(
    ("value", "status"),
    [
        ("shelf.pick(key).folder", "PARTIAL"),
        ("shelf.pick(key)", "CONFIRMED"),
        ("key.pick().folder", "CONFIRMED"),
    ],
)
def test_a_member_of_what_an_unknown_object_found_by_a_key_may_not_be_input(audited, value, status):
    code = f'{HEAD}@app.get("/<path:key>")\ndef read(key):\n    shelf = depot()\n    os.system({value})\n'
    assert [one.status for one in audited({"app.py": code}).findings] == [status]


def test_text_that_one_route_stores_in_a_model_is_input_to_another(audited):
    code = """
        from django.db import models
        from jinja2 import Template

        class Step(models.Model):
            text = models.TextField()
            position = models.IntegerField()

            def shown(self):
                return Template(self.text).render() + Template(f"{self.position}").render()
    """
    assert told(audited({"models.py": code})) == [("template-injection", "medium", "PARTIAL", 10)]
