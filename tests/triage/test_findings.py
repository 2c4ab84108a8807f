import pytest

import probata

HEAD = "import hashlib, os, random\nfrom flask import request\n"
REMOTE = f"{HEAD}def view():\n    os.system('ls ' + request.args['name'])\n"
UNCALLED = f"{HEAD}def run(command):\n    os.system(command)\ndef _hidden(command):\n    os.system(command)\n"


def severities(report):
    return [(finding.path, finding.severity, finding.test_code) for finding in report.findings]


def test_a_fingerprint_survives_moved_lines_and_formatting(audited):
    (before,) = audited({"app.py": REMOTE}).findings
    call = 'os.system(  # now\n        "ls " + request.args["name"],\n    )'
    moved = f"{HEAD}\n\n# Lists.\ndef view():\n    {call}\n"
    (after,) = audited({"app.py": moved}).findings
    assert (after.fingerprint, after.flows) == (before.fingerprint, before.flows)
    assert after.line != before.line


def test_two_like_findings_in_one_function_have_their_own_fingerprints(audited):
    first, second = audited({"app.py": REMOTE + REMOTE.split("\n")[-2] + "\n"}).findings
    assert first.code == second.code
    assert first.fingerprint != second.fingerprint


def test_two_routes_into_one_sink_are_one_finding_with_two_flows(audited):
    routes = "def one():\n    run(request.args['a'])\ndef other():\n    run(request.form['b'])\n"
    (finding,) = audited({"app.py": UNCALLED + routes}).findings
    assert len(finding.flows) == 2


def test_a_path_that_is_tested_and_then_opened_is_one_finding_at_the_opening(audited):
    code = f"{HEAD}path = 'pages/' + request.args['a']\nif os.path.exists(path):\n    open(path)\n"
    assert [(finding.line, finding.status) for finding in audited({"app.py": code}).findings] == [
        (5, "CONFIRMED")
    ]


def test_test_code_is_marked_and_low_unless_production_imports_it(audited):
    files = {"tests/test_app.py": REMOTE, "tests/tools.py": REMOTE, "app.py": "import tests.tools\n"}
    assert severities(audited(files)) == [
        ("tests/tools.py", "high", False),
        ("tests/test_app.py", "low", True),
    ]


def test_in_a_library_public_parameters_count_as_remote(audited):
    assert audited({"tools.py": UNCALLED}).findings == ()
    (finding,) = audited({"tools.py": UNCALLED}, library=True).findings
    assert (finding.function, finding.severity, finding.status) == ("run", "high", "CONFIRMED")


@pytest.mark.parametrize(
    ("statement", "severity"),
    [
        ("stored = hashlib.md5(password).hexdigest()", "medium"),
        ("etag = hashlib.md5(body).hexdigest()", "low"),
        ("number = random.random()\nsession['id'] = str(number)", "medium"),
        ("delay = random.random()", "low"),
    ],
)
def test_weak_cryptography_is_low_where_security_does_not_rest_on_it(audited, statement, severity):
    assert severities(audited({"app.py": f"{HEAD}{statement}\n"})) == [("app.py", severity, False)]


@pytest.mark.parametrize(
    ("statement", "fail_on", "verdict"),
    [
        ("os.system(request.args['a'])", "high", "block"),
        ("os.system(request.args['a'])", "never", "warn"),
        ("os.system('ls ' + input())", "high", "warn"),
        ("os.system('ls ' + input())", "medium", "block"),
        ("random.random()", "medium", "pass"),
        ("random.random()", "low", "block"),
    ],
)
def test_the_verdict_follows_the_level_that_blocks(audited, statement, fail_on, verdict):
    assert audited({"app.py": f"{HEAD}{statement}\n"}, fail_on=fail_on).verdict == verdict


def test_one_file_is_audited_with_its_neighbours_as_context(audited, tmp_path):
    view = "from flask import request\nfrom tools import run\nrun(request.args['a'])\n"
    audited({"view.py": view, "tools.py": UNCALLED, "other.py": REMOTE})
    report = probata.audit(tmp_path / "view.py")
    assert [finding.path for finding in report.findings] == ["tools.py"]
    assert report.coverage.files == 1


def test_rules_and_categories_can_be_left_out(audited):
    assert audited({"app.py": REMOTE}, disable=["command-injection"]).findings == ()
    assert audited({"app.py": REMOTE}, only=["xss"]).coverage.categories == ("xss",)
    with pytest.raises(probata.UsageError, match="no rule 'comand'"):
        audited({}, disable=["comand"])
