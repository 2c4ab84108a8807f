import pytest

import probata
from probata.catalog import load_catalog

RULES = load_catalog().rules


def reported(code, tmp_path):
    (tmp_path / "app.py").write_text(code, encoding="utf-8")
    return {finding.rule for finding in probata.audit(tmp_path).findings}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_reports_its_bad_example(rule, tmp_path):
    assert rule in reported(RULES[rule].examples["python"].bad, tmp_path)


@pytest.mark.parametrize("rule", RULES)
def test_nothing_is_reported_in_a_rules_good_example(rule, tmp_path):
    assert reported(RULES[rule].examples["python"].good, tmp_path) == set()
