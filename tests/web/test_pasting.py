import pytest

from probata.web.pasting import pasted_diff, pasted_path

HEAD = "--- a/a.py\n+++ b/a.py\n@@ -1,4 +1,4 @@ def f():\n"


@pytest.mark.parametrize(
    "typed",
    [' "/my code#1" ', "'/my code#1'", "“/my code#1”", "file:///my%20code%231", "file://localhost/my code#1"],
)
def test_a_path_is_taken_out_of_its_quotes_or_its_address(typed):
    assert pasted_path(typed) == "/my code#1"


@pytest.mark.parametrize("ending", ["", "\n", "\n ", "\n \n"])
def test_lost_blank_lines_come_back(ending):
    whole = f"{HEAD}-old\n+new\n last\n \n \n"
    assert pasted_diff(f"{HEAD}-old\n+new\n last{ending}") == whole == pasted_diff(whole)


@pytest.mark.parametrize("lines", ["-old\n", " one\n two\n three\n", "-a\n-b\n+c\n d\n"])
def test_a_diff_that_lost_a_change_is_left_to_be_refused(lines):
    assert pasted_diff(HEAD + lines) == HEAD + lines
