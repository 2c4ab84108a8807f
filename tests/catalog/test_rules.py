import pytest

from probata.catalog import load_catalog

RULES = load_catalog().rules


# A dependency's examples need advisories, and a change's a repository. Each are tested beside those.
EXAMPLES = [
    pytest.param(rule.id, example, id=f"{rule.id}/{language}")
    for rule in RULES.values()
    for language, example in rule.examples.items()
    if rule.category != "cve_dependency" and not rule.of_a_change
]


@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_a_rule_reports_its_bad_example(rule, example, audited):
    assert rule in {finding.rule for finding in audited({example.file: example.bad}).findings}


@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_nothing_is_reported_in_a_rules_good_example(rule, example, audited):
    assert audited({example.file: example.good}).findings == ()
