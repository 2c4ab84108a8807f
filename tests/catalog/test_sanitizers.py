"""The half of `make sanitizers` that needs no library."""

import sys
from pathlib import Path

import pytest

from probata.core.marks import Mark, MarkKind

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))

from sanitizers import evidence, probes
from sanitizers.beliefs import beliefs, defences_of, left_out


@pytest.mark.parametrize("name", probes.LANGUAGES)
def test_every_sanitizer_and_check_is_probed_or_listed(name):
    language = probes.load(name)
    asked = language.all_probes()
    assert left_out(name, language, asked, beliefs(name, language, asked)) == []


@pytest.mark.parametrize("name", probes.LANGUAGES)
def test_nothing_is_listed_that_the_catalog_does_not_trust(name):
    assert probes.load(name).listed() - {one for one, _ in defences_of(name)} == set()


@pytest.mark.parametrize(
    ("kind", "detail", "sound", "unsound"),
    [
        (MarkKind.EXCLUDES, ("/",), "a.b", "a/b"),
        (MarkKind.EXCLUDES, ("..",), "/..a", "/../a"),
        (MarkKind.ENTITIES, ("&",), "z&amp;#39;", "z&#39;"),
        (MarkKind.BACKSLASHED, ("'",), "a\\'", "a\\\\'"),
        (MarkKind.CODES, ("\\",), "a\\\\", "a\\"),
        (MarkKind.ESCAPES, ("'",), "a''b", "a'b"),
        (MarkKind.QUOTED, ("command-injection",), "'a;b'", '"$(a)"'),
        (MarkKind.SAFE, (), "-1.5", "1'000"),
        (MarkKind.PURIFIED, (), "<b>a</b>", "<img onerror=run() "),
        (MarkKind.HARMLESS_SCHEME, (), "/javascript:", " Java\tScript:run()"),
        (MarkKind.CONTAINED, (), "a/../b", "../files-old"),
    ],
)
def test_a_result_that_keeps_what_is_believed_gone_is_a_fault(kind, detail, sound, unsound):
    believed = [Mark(kind, "", 0, "", detail)]
    assert list(evidence.faults(believed, sound, "")) == []
    assert len(list(evidence.faults(believed, unsound, ""))) == 1
