"""The searches under the detector and the masking, against the plainest way to do the same."""

from hypothesis import given, settings
from hypothesis import strategies as st

from probata.core import linear
from probata.core.secrets import detector
from probata.core.secrets.masking import Known, marker

WORDS = [word for _, word in detector._ANCHORS]
FRAGMENTS = [part for word in WORDS for part in (word, word[:2], word[2:], word.upper())]
LETTERS = "ab^]é\udcff"


@settings(deadline=None)
@given(st.lists(st.sampled_from([*FRAGMENTS, "é", " "])).map("".join))
def test_every_anchor_is_found_though_it_overlaps_another(text):
    expected = [
        (start + len(word), start, reader, word)
        for reader, word in detector._ANCHORS
        for start in range(len(text))
        if text[start : start + len(word)].lower() == word
    ]
    assert sorted(detector._anchors_in(text)) == sorted(expected)


def strings(least, most):
    return st.lists(st.sampled_from(LETTERS), min_size=least, max_size=most).map("".join)


@settings(deadline=None)
@given(st.lists(strings(1, 4), unique=True), strings(0, 40))
def test_the_first_and_longest_known_value_is_hidden(values, text):
    expected, at = "", 0
    while at < len(text):
        value = max((one for one in values if text.startswith(one, at)), key=len, default="")
        expected += marker(str(values.index(value))) if value else text[at]
        at += len(value) or 1
    assert Known((value, str(kind)) for kind, value in enumerate(values)).hidden_in(text) == expected


def test_there_is_no_bound_on_how_many_values_are_known():
    values = [f"made-up-{number:032}" for number in range(30_000)]
    hidden = Known((value, "key") for value in values).hidden_in(" ".join(values))
    assert hidden.split() == [marker("key")] * len(values)


def test_a_search_for_no_word_finds_nothing():
    assert linear.any_of([]).search(b"any text") is None


def test_a_pattern_that_would_backtrack_for_ever_gives_its_answer():
    assert linear.pattern(r"(a+)+b").search("a" * 100_000) is None
