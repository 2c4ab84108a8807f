import re
import shutil
from pathlib import Path

import pytest

import probata
from probata.api import scanned
from probata.catalog import load_catalog
from probata.translation import translated_rule, worded
from probata.translation.glossary import glossary

CHINESE = re.compile("[\u4e00-\u9fff]")
THREE_ENGLISH_WORDS = re.compile("[a-z]+ [a-z]+ [a-z]+")
FIXTURES = Path(__file__).parents[1] / "fixtures"
OWN_CORPUS = Path(probata.__file__).parent / "evaluation/data/own"


def test_both_languages_have_the_same_rules():
    assert set(glossary("zh").rules) == set(load_catalog().rules)


def test_every_rule_has_a_chinese_title_why_and_fix():
    for rule in load_catalog().rules.values():
        chinese = translated_rule(rule, "zh")
        assert all(map(CHINESE.search, (chinese.title, chinese.why, chinese.fix))), rule.id


@pytest.mark.parametrize("folder", [FIXTURES, OWN_CORPUS], ids=["fixtures", "own corpus"])
def test_an_audit_leaves_no_english_sentence(folder, tmp_path):
    # Under `tests`, everything would be test code.
    report = scanned(shutil.copytree(folder, tmp_path / "code"), untrusted=True)
    assert report.findings
    assert report.refuted

    # English that was passed as a plain argument is in no file of phrases.
    chinese = worded(report, "zh")
    traced = [finding for finding in chinese.findings + chinese.refuted if finding.trace]
    prose = {text for found in traced for text in (found.why, found.fix, found.refutation.reason)}
    prose |= {step.note for found in traced for step in found.trace[1:]}
    assert [text for text in prose if THREE_ENGLISH_WORDS.search(text) or not CHINESE.search(text)] == []
