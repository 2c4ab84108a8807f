import pytest

from probata.flow.models.backtracking import growth

EXPONENTIAL = [
    r"(a+)+$",
    r"(a*)*b",
    r"(a|aa)+$",
    r"(a|a)*$",
    r"(.*)*$",
    r"^(\w+\s?)*$",
    r"^([a-z0-9]+[._-]?)+@example\.com$",
    r'"(\\.|[^"])*"x',
    r"^(\d{1,3}\.?)+$",
    r"(?i)^(a|Ab?)+$",
    r"^(?=(\w+,?)+;)",
    r"^(.*,){1,40}x",
    "^(\n  \\w+  # a word\n  \\s?\n)+$",
]
HARMLESS = [
    r"(a+)+",
    r"(?s)(.*)*$",
    r"^[a-z0-9]+(?:-[a-z0-9]+)*$",
    r"^[^@]+@[^@]+\.[^@]+$",
    r"^[\w.+-]+@[\w-]+(\.[\w-]+)+$",
    r"^([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,}$",
    r"^(\d{1,3}\.){3}\d{1,3}$",
    r"^([0-9a-f]{2})+$",
    r"^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$",
    r'"(\\.|[^"\\])*"',
    r'"[^"\\]*(?:\\.[^"\\]*)*"',
    r"^(/[^/]+)+/?$",
    r"^(\w++\s?)*$",
    r"^((?>\w+)\s?)*$",
    r"^(\w+\b\s*)+$",
    r"^(?:[^,]+(?:,|$))+$",
    r"^(\w|\d)+$",
    r"^(?=.*[a-z])(?=.*[A-Z])(?=.*\d).{8,}$",
    r"^\s*(\S+)\s*=\s*(.*)",
    r"^\w{1,20}\w{1,20}\w{1,20}$",
]


@pytest.mark.parametrize("pattern", EXPONENTIAL)
def test_an_ambiguous_loop_before_a_failure_is_exponential(pattern):
    assert growth(pattern, whole=False) == "exponential"


@pytest.mark.parametrize("pattern", HARMLESS)
def test_common_idioms_are_harmless(pattern):
    assert growth(pattern, whole=False) is None


@pytest.mark.parametrize("pattern", [r"^\s*\s*\s*$x", r"(.*)/(.*)/(.*)\.txt$"])
def test_three_loops_that_share_text_are_polynomial(pattern):
    assert growth(pattern, whole=False) == "polynomial"


def test_a_match_that_must_take_the_whole_text_can_fail_at_its_end():
    assert growth(r"(a+)+", whole=True) == "exponential"


@pytest.mark.parametrize(
    "pattern", ["(", "a{99999}", "((a{99}){99}){99}", "(" * 5000, "((((((){8}){8}){8}){8}){8}){8}"]
)
def test_a_wrong_or_huge_pattern_gets_no_verdict(pattern):
    assert growth(pattern, whole=False) is None
