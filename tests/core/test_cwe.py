import pytest

from probata.core import cwe


def test_a_weakness_has_a_name_and_an_owasp_category():
    assert cwe.name(89) == "SQL Injection"
    assert cwe.owasp(89) == "A03:2021"
    assert cwe.owasp_title(cwe.owasp(22)) == "Broken Access Control"


def test_an_unknown_weakness_is_named_by_number_and_is_its_own_family():
    assert cwe.name(99999) == "CWE-99999"
    assert cwe.owasp(99999) == ""
    assert cwe.family(99999) == 99999
    assert cwe.related(99999, 99999)


@pytest.mark.parametrize(("a", "b"), [(23, 73), (77, 88), (80, 79), (328, 916), (338, 330), (1333, 400)])
def test_two_numbers_for_one_flaw_are_related(a, b):
    assert cwe.related(a, b)
    assert cwe.related(b, a)


@pytest.mark.parametrize(("a", "b"), [(89, 943), (94, 1336), (94, 502), (614, 1004), (327, 330), (79, 89)])
def test_flaws_with_different_fixes_are_not_related(a, b):
    assert not cwe.related(a, b)


def test_a_family_is_named_after_one_of_its_own_members():
    assert all(cwe.family(cwe.family(number)) == cwe.family(number) for number in range(1500))
