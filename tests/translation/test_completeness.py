import re
import shutil
from importlib.resources import files
from pathlib import Path

import pytest
import yaml

import probata
from probata.catalog import load_catalog
from probata.catalog.models import Effect
from probata.translation import translated, translated_rule, untranslated
from probata.translation.glossary import glossary

CHINESE = re.compile("[\u4e00-\u9fff]")
THREE_ENGLISH_WORDS = re.compile("[a-z]+ [a-z]+ [a-z]+")
FIXTURES = Path(__file__).parents[1] / "fixtures"
OWN_CORPUS = Path(probata.__file__).parent / "evaluation/data/own"


def values_under(key, node):
    if isinstance(node, dict):
        if isinstance(node.get(key), str):
            yield node[key]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from values_under(key, child)


def test_both_languages_have_the_same_rules():
    assert set(glossary("zh").rules) == set(load_catalog().rules)


def test_every_rule_has_a_chinese_title_why_and_fix():
    for rule in load_catalog().rules.values():
        chinese = translated_rule(rule, "zh")
        assert all(map(CHINESE.search, (chinese.title, chinese.why, chinese.fix))), rule.id


def test_all_that_the_library_models_say_has_a_phrase():
    models = [
        yaml.safe_load(file.read_bytes()) for file in Path(str(files("probata.catalog"))).glob("[!r]*/*.yaml")
    ]
    notes = [*values_under("note", models), Effect(mark="safe").note]
    said = [f"call() {note}" for note in notes]
    said += [*values_under("because", models), *values_under("given", models)]
    assert len(said) > 50
    assert [left for text in said for left in glossary("zh").phrases.prose(text).left] == []


@pytest.mark.parametrize("folder", [FIXTURES, OWN_CORPUS], ids=["fixtures", "own corpus"])
def test_an_audit_leaves_no_english_sentence(folder, tmp_path):
    # Under `tests`, everything would be test code.
    report = probata.audit(shutil.copytree(folder, tmp_path / "code"), untrusted=True)
    assert report.findings
    assert report.refuted
    assert untranslated(report) == []

    # A slot that swallowed a sentence would hide it from the check above.
    chinese = translated(report, "zh")
    traced = [finding for finding in chinese.findings + chinese.refuted if finding.trace]
    prose = {text for found in traced for text in (found.why, found.fix, found.refutation.reason)}
    prose |= {step.note for found in traced for step in found.trace[1:]}
    assert [text for text in prose if THREE_ENGLISH_WORDS.search(text) or not CHINESE.search(text)] == []
