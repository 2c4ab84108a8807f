"""A change that takes an escape off a value warns, even where no flow leads there."""

import pytest

PYTHON = """
from html import escape

def link(entry):
    title = escape(entry.title)
    return f"<a>{title}</a>"

def heading(entry):
    return entry.size
"""
PHP = """<?php
function condition($db, $filter) {
    return $db->quoteIdentifier($filter['property']) . ' = ' . $db->quote($filter['value']);
}
"""
GO = (
    'package page\nimport "html"\nfunc cell(row Row) string { return "<td>" + html.EscapeString(row.Name) }\n'
)
FILES = {PYTHON: "page.py", PHP: "filter.php", GO: "page.go"}


@pytest.fixture
def found(repo):
    def change(code, *edits):
        after = code
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in after
            after = after.replace(old, new)
        name = FILES.get(code, "app.py")
        return [one for one in repo.change({name: code}, {name: after}).findings if one.in_scope]

    return change


@pytest.mark.parametrize(
    ("change", "rule", "value"),
    [
        ((PYTHON, "escape(entry.title)", "entry.title"), "xss", "entry.title"),
        (
            (PHP, "$db->quoteIdentifier($filter['property'])", "$filter['property']"),
            "sql-injection",
            "filter.property",
        ),
        ((GO, "html.EscapeString(row.Name)", "row.Name"), "xss", "row.Name"),
    ],
)
def test_a_dropped_escape_warns(found, change, rule, value):
    (finding,) = found(*change)
    assert (finding.rule, finding.severity, f"{value}` through" in finding.why) == (rule, "medium", True)


@pytest.mark.parametrize(
    "edits",
    [
        ("escape(entry.title)", '"untitled"'),
        ("escape(entry.title)", "entry.title", "{title}", "{escape(title)}"),
        ("escape(entry.title)", "heading(entry.title)", "entry.size", "escape(entry)"),
        ("entry", "record"),
    ],
    ids=["gone with its value", "moved to its use", "moved to a helper", "renamed"],
)
def test_an_escape_that_is_kept_or_no_longer_needed_is_quiet(found, edits):
    assert found(PYTHON, *edits) == []


def test_a_flow_that_the_engine_follows_is_reported_once(found):
    app = 'import html\nfrom flask import Flask, request\napp = Flask(__name__)\n@app.get("/")\ndef page():\n'
    app += '    name = request.args["name"]\n    return "<p>" + html.escape(name)\n'
    assert [(one.rule, one.severity) for one in found(app, "html.escape(name)", "name")] == [("xss", "high")]
