"""Audits each file or folder in the folders of `fixtures`, which states its own results.

A comment on a line says what is reported there, and every other line must be quiet:

    # confirmed: RULE     # partial: RULE     # overruled: RULE
    # overruled: RULE by NAME      the refutation cites the line that ends in `# defence: NAME`
    # missing: RULE                a known gap: it should be reported, and is not
"""

import re
import shutil
from pathlib import Path

import pytest

import probata
from probata.pipeline import stages

FIXTURES = Path(__file__).parent / "fixtures"
CASES = sorted(FIXTURES.glob("*/[!_.]*"))
WORDS = {"CONFIRMED": "confirmed", "PARTIAL": "partial", "REFUTED": "overruled"}
EXPECTATION = re.compile(r"(?:#|//|/\*|<!--) (confirmed|partial|overruled): ([a-z-]+)(?: by (\w+))?")


def stated(folder):
    results, citations, defences = set(), {}, {}
    for file in filter(Path.is_file, folder.rglob("*")):
        path = file.relative_to(folder).as_posix()
        for number, line in enumerate(file.read_text(encoding="utf-8").split("\n"), 1):
            for word, rule, defence in EXPECTATION.findall(line):
                results.add((path, number, word, rule))
                if defence:
                    citations[path, number, rule] = defence
            for name in re.findall(r"(?:#|//|/\*|<!--) defence: (\w+)", line):
                defences[name] = (path, number)
    return results, {place: defences[name] for place, name in citations.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_a_fixture_gets_the_results_that_it_states(case, tmp_path, monkeypatch):
    # A fixture lists many cases of one rule, and each must be judged on its own line.
    monkeypatch.setattr(stages, "folded", lambda rulings, _: rulings, raising=False)
    if case.is_dir():
        shutil.copytree(case, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(case, tmp_path / f"{case.stem}_case{case.suffix}")
    expected, citations = stated(tmp_path)

    report = probata.audit(tmp_path)

    everything = report.findings + report.refuted
    actual = {(found.path, found.line, WORDS[found.status], found.rule) for found in everything}
    cited = {(f.path, f.line, f.rule): (f.refutation.path, f.refutation.line) for f in report.refuted}
    assert expected
    assert report.skipped == ()
    assert actual == expected, f"absent: {sorted(expected - actual)}; unexpected: {sorted(actual - expected)}"
    assert {place: cited[place] for place in citations} == citations
