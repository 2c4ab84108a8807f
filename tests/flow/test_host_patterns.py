import pytest

from probata.flow.models.host_patterns import fixes_the_host


@pytest.mark.parametrize(
    "pattern",
    [
        r"^https://api\.example\.com/",
        r"^https?://(api|www)\.example\.com(/|$)",
        r"^https://([a-z0-9-]+\.)*example\.com/.*",
        r"^https://([a-z]+\.)?example\.(com|org)(:\d+)?[/?#]",
        r"(?i)^https://files\.[a-z0-9\-]+\.example\.com(\.test)?/key-\w+\.pem$",
        r"\Ahttps://[\w.-]+\.example\.com\z",
        r"^https://example\.com(/.*)?$",
        r"^https://a\.example/|^https://b\.example/",
    ],
)
def test_a_pattern_that_spells_out_the_domain_fixes_the_host(pattern):
    assert fixes_the_host(pattern, whole=False)


@pytest.mark.parametrize(
    "pattern",
    [
        r"^https://(api|www)\.example\.com",
        r"^https://(api|www).example.com/",
        r"^https://.*\.example\.com/",
        r"^https://[^/]+\.example\.com/",
        r"^https://[a-z#]+\.example\.com/",
        r"^https://[A-z]+\.example\.com/",
        r"^https://[a-z]*example\.com/",
        r"^https://[a-z]+\.com/",
        r"^https://example\.[a-z]+/",
        r"^https://example\.com(\.[a-z]+)?/",
        r"^https://example\.com+/",
        r"^https://example\.com/?",
        r"^https://example\.com/*",
        r"^https://example\.com:",
        r"^https://example\.com:\d+",
        r"^https://example\.com\b",
        r"^https://example\.com/|^https://",
        r"(?m)^https://example\.com$",
        r"^https://(",
        "^https://" + "(" * 40 + "a" + ")+" * 40,
        "^https://" + r"(\w+\.)?(a|bb)?" * 40 + ".*",
    ],
)
def test_a_pattern_that_admits_another_domain_does_not(pattern):
    assert not fixes_the_host(pattern, whole=False)


def test_a_match_of_the_whole_text_needs_no_anchor():
    assert fixes_the_host(r"https://\w+\.example\.com", whole=True)
