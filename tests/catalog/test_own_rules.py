"""The worked example in the manual, and what becomes of a wrong file."""

import json
import re
from pathlib import Path

import pytest

import probata
from probata.reports import render_html, render_markdown, render_sarif

MANUAL = (Path(__file__).parents[2] / "docs" / "own-rules.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL))
PROJECT = {"depot.yaml": BLOCKS["yaml"], "work.py": BLOCKS["python"], "probata.toml": BLOCKS["toml"]}


def test_the_manuals_example_gives_what_it_says(audited):
    report = audited(PROJECT)
    assert [(one.line, one.rule) for one in report.findings] == [(6, "sql-injection"), (8, "legacy-export")]
    assert [(one.line, one.rule) for one in report.refuted] == [(7, "sql-injection")]


def test_every_format_shows_a_users_rule(audited):
    report = audited(PROJECT)
    run = json.loads(render_sarif(report))["runs"][0]
    assert run["tool"]["driver"]["rules"][run["results"][1]["ruleIndex"]]["id"] == "legacy-export"
    assert all("shared disk" in render(report, "zh") for render in (render_html, render_markdown))


def test_an_untrusted_trees_rules_count_only_if_the_caller_names_them(audited, tmp_path):
    assert audited(PROJECT, untrusted=True).findings == ()
    assert len(audited(PROJECT, untrusted=True, rules=[tmp_path / "depot.yaml"]).findings) == 2


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("flag: legacy-export", "flag: legacy", "depot.yaml:18: there is no rule legacy"),
        ("id: legacy-export", "id: xss", "depot.yaml:5: the rule xss is defined twice"),
        ("severity: medium", "severity: grave", "depot.yaml:9"),
        ("language: python", "language: cobol", "depot.yaml:2: the language"),
        ("version: 1", "version: 2", "depot.yaml:1"),
        ("calls:", "calls: [", "mend the YAML"),
        ("names: depot.identifier", f"names: '{'{a,b}' * 40}'", "too many"),
        ("language: python", "language: " + "[" * 100_000, "depot.yaml:2"),
    ],
    ids=range(8),
)
def test_a_wrong_file_is_named_with_its_line(audited, old, new, words):
    with pytest.raises(probata.UsageError, match=words):
        audited(PROJECT | {"depot.yaml": BLOCKS["yaml"].replace(old, new)})
