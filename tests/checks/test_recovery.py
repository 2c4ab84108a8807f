import pytest

START = 'import os\nfrom flask import request\n\n\ndef view():\n    name = request.args["name"]\n'
FLAW = '    os.system("ls " + name)\n'


def flawed_lines(report):
    return [one.line for one in report.findings]


@pytest.mark.parametrize(
    "slip",
    [
        "    total = = 3\n",
        '    label = "unfinished\n',
        "    $$$ ???\n",
        "    if name\n        pass\n",
        "    for in name:\n        pass\n",
        "    def inner(a, :\n        pass\n",
        "    table = {1: 2]]\n",
    ],
)
def test_one_bad_line_loses_nothing_below_it(slip, audited):
    report = audited({"app.py": START + slip + FLAW})
    assert flawed_lines(report) == [7 + slip.count("\n")]
    assert [skip.path for skip in report.skipped] == ["app.py"]


def test_both_sides_of_a_merge_conflict_are_audited(audited):
    report = audited({"app.py": f"{START}<<<<<<< HEAD\n{FLAW}=======\n{FLAW}>>>>>>> topic\n{FLAW}"})
    assert flawed_lines(report) == [8, 10, 12]
    assert "7" in report.skipped[0].reason


@pytest.mark.parametrize(
    "statement",
    ["exec name", 'exec "x = " + name', 'exec request.args["code"] in {}, {}', "exec name.strip() in scope"],
)
def test_python_2_runs_any_expression(statement, audited):
    report = audited({"app.py": f"{START}    {statement}\n{FLAW}"})
    assert flawed_lines(report) == [7, 8]
    assert report.skipped == ()
