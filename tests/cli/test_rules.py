import json

import pytest

from probata.catalog import load_catalog


def test_the_table_has_a_row_for_every_rule(probata):
    rows = probata("rules").stdout.splitlines()[1:]
    assert {row.split()[0] for row in rows} == set(load_catalog().rules)


def test_the_json_list_is_versioned_and_gives_each_rule_an_owasp_category(probata):
    listing = json.loads(probata("rules", "--format", "json").stdout)
    assert listing["schema_version"] == 1
    assert {rule["id"] for rule in listing["rules"] if rule["owasp"]} == set(load_catalog().rules)


def test_an_explanation_shows_the_weakness_and_both_examples(probata):
    text = probata("explain", "sql-injection").stdout
    example = load_catalog().rules["sql-injection"].examples["python"]
    assert "CWE-89 SQL Injection" in text
    assert all(line in text for line in (example.bad + example.good).splitlines())


@pytest.mark.parametrize("name", ["sql-injectoin", "sqli", "CWE-89"])
def test_an_unknown_rule_gets_a_suggestion(probata, name):
    result = probata("explain", name)
    assert result.returncode == 2
    assert "Did you mean sql-injection" in result.stderr
