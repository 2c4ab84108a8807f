from itertools import combinations

import pytest

from probata.advisories.ecosystems import Ecosystem
from probata.advisories.versions import UNREADABLE, position


@pytest.mark.parametrize(
    ("ecosystem", "ascending"),
    [
        ("PyPI", "1.0.dev1 1.0a1 1.0rc1 1.0 1.0.post1 1.9 1.10 2024.1 1!0.1"),
        (
            "npm",
            "1.0.0-0 1.0.0-alpha 1.0.0-alpha.2 1.0.0-alpha.10 1.0.0-alpha.x 1.0.0-rc.1 1.0.0 1.9.0 1.10.0",
        ),
        (
            "Go",
            "v0.0.0-20190101000000-ffff 0.0.0-20200101000000-aaaa v0.1.0 0.1.1-0.2021-ab v2.0.0+incompatible",
        ),
        (
            "Maven",
            "1.0-alpha-2 1.0-beta9 1.0-beta10 1.0.0.M1 1.0.0-M2 1.0.RC1 1.0-SNAPSHOT 1.0 1.0-sp1 1.0.0.1",
        ),
        ("Packagist", "1.0-dev 1.0-alpha1 v1.0.0-beta9 1.0.0-BETA10 1.0-RC1 1.0.0 1.0.0-p1 1.0.0.1 1.10"),
        ("RubyGems", "1.0.a 1.0.b1 1.0.b10 1.0.0.rc1 1.0 1.0.0.1 1.9 1.10"),
        ("NuGet", "1.0-alpha 1.0.0-Beta 1.0.0-beta.2 1.0.0-beta.10 1.0.0 1.0.0.1 1.10"),
        ("crates.io", "0.0.0-0 0.9.0+wasi-1 0.10.0-rc.1 0.10.0"),
    ],
)
def test_each_ecosystem_orders_its_versions_its_own_way(ecosystem, ascending):
    positions = [position(Ecosystem(ecosystem), version) for version in ascending.split()]
    assert UNREADABLE not in positions
    assert all(earlier < later for earlier, later in combinations(positions, 2))


@pytest.mark.parametrize(
    ("ecosystem", "one", "other"),
    [
        ("PyPI", "2.0", "2.0.0+cpu"),
        ("Go", "v2.0.0+incompatible", "2.0.0"),
        ("Maven", "5.2.0.RELEASE", "5.2"),
        ("Maven", "5.2.0.Final", "5.2.0"),
        ("RubyGems", "1.0.0-rc1", "1.pre.rc1"),
        ("NuGet", "1.01-RC+a", "1.1.0.0-rc"),
        ("Packagist", "v1.2", "1.2.0.0"),
    ],
)
def test_two_spellings_are_one_version(ecosystem, one, other):
    assert position(Ecosystem(ecosystem), one) == position(Ecosystem(ecosystem), other)


@pytest.mark.parametrize(
    ("events", "versions", "affected", "clear"),
    [
        ("introduced 0, fixed 1.10", [], "0.dev1 1.9 1.10rc1", "1.10 1.10.0 2"),
        ("introduced 1.2", [], "1.2 99", "1.1"),
        ("introduced 1, last_affected 1.5", [], "1 1.5", "0.9 1.5.1"),
        ("last_affected 2, introduced 2", [], "2", "1 3"),
        ("introduced 3, fixed 3.2, introduced 1, fixed 2", [], "1 3.1", "2 2.5 3.2"),
        ("introduced 1, fixed 2, introduced 2, fixed 3", [], "2", "3"),
        ("introduced 1, limit 2", [], "1.9", "2"),
        ("introduced 1, limit *", [], "9", "0.1"),
        ("", ["1.4", "0.5m1"], "1.4.0 0.5m1", "1.3 1.5"),
        ("introduced 0, fixed 2", ["3"], "1 3", "2"),
    ],
)
def test_ranges_and_lists_decide_what_is_affected(checked, record, events, versions, affected, clear):
    files = {f"{version}/requirements.txt": f"kiln==={version}" for version in f"{affected} {clear}".split()}
    report = checked(files, record("A-1", "kiln", events, versions=versions))
    assert {finding.path.partition("/")[0] for finding in report.findings} == set(affected.split())


def test_a_range_of_commits_says_nothing_about_versions(checked, record):
    advisory = record("A-1", "kiln")
    advisory["affected"][0]["ranges"][0]["type"] = "GIT"
    assert checked({"requirements.txt": "kiln==1"}, advisory).findings == ()


@pytest.mark.parametrize(
    ("ecosystem", "one", "other", "same"),
    [
        ("PyPI", "Zope.Some__Thing", "zope-some-thing", True),
        ("crates.io", "Kiln_core", "kiln-core", True),
        ("Packagist", "Mill/Kiln", "mill/kiln", True),
        ("npm", "JSONKiln", "jsonkiln", False),
        ("npm", "kiln.js", "kiln-js", False),
        ("Go", "example.org/Mill/kiln", "example.org/mill/kiln", False),
    ],
)
def test_each_ecosystem_has_its_own_rule_for_names(ecosystem, one, other, same):
    assert (Ecosystem(ecosystem).canonical(one) == Ecosystem(ecosystem).canonical(other)) is same
