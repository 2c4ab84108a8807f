"""What a change introduces blocks, and nothing else does."""

import pytest

import probata

SHELL = "import os\n\n\ndef run(folder):\n    os.system('ls ' + folder)\n"
CALLER = ("from shell import run", 'run(request.args["folder"])')


def test_a_new_flaw_blocks(repo):
    report = repo.change({"app.py": repo.view("pass")}, {"app.py": repo.view()})
    assert (report.verdict, report.exit_code) == ("block", 1)
    assert repo.new(report) == [("app.py", "command-injection")]
    assert report.findings[0].refutation.reason
    assert report.change.paths == ("app.py",)


def test_an_old_flaw_is_listed_and_does_not_block(repo):
    report = repo.change({"app.py": repo.view()}, {"app.py": repo.view() + "\nLIMIT = 3\n"})
    assert report.verdict == "pass"
    assert [finding.in_scope for finding in report.findings] == [False]


def test_a_guard_removed_in_a_file_that_the_flow_never_enters_blocks(repo):
    view = repo.view(
        "from checks import require_word",
        'folder = request.args["folder"]',
        "require_word(folder)",
        'os.system("ls " + folder)',
    )
    guard = "def require_word(text):\n    if not text.isalnum():\n        raise ValueError(text)\n"
    report = repo.change(
        {"app.py": view, "checks.py": guard}, {"checks.py": "def require_word(text):\n    pass\n"}
    )
    assert repo.new(report) == [("app.py", "command-injection")]
    assert report.verdict == "block"


def test_deleting_the_file_that_held_a_sanitizer_blocks(repo):
    view = repo.view("from words import quoted", 'os.system("ls " + quoted(request.args["folder"]))')
    words = "import shlex\n\n\ndef quoted(text):\n    return shlex.quote(text)\n"
    assert repo.change({"app.py": view, "words.py": words}, {"words.py": None}).verdict == "block"


def test_a_new_caller_of_an_old_sink_blocks(repo):
    report = repo.change({"shell.py": SHELL}, {"app.py": repo.view(*CALLER)})
    assert repo.new(report) == [("shell.py", "command-injection")]
    assert report.verdict == "block"


def test_a_second_route_into_an_old_flaw_blocks_and_is_the_one_shown(repo):
    report = repo.change(
        {"shell.py": SHELL, "app.py": repo.view(*CALLER)}, {"more.py": repo.view(*CALLER, name="another")}
    )
    (finding,) = report.findings
    assert (report.verdict, finding.trace[0].path, len(finding.flows)) == ("block", "more.py", 2)


def test_mending_one_route_does_not_pay_for_a_new_one(repo):
    mended = repo.view("from shell import run", 'run(int(request.args["folder"]))')
    report = repo.change(
        {"shell.py": SHELL, "app.py": repo.view(*CALLER)},
        {"app.py": mended, "more.py": repo.view(*CALLER, name="another")},
    )
    assert report.verdict == "block"


def test_a_new_local_caller_is_not_blamed_for_an_old_remote_flaw(repo):
    tool = "import sys\n\nfrom shell import run\n\nrun(sys.argv[1])\n"
    report = repo.change({"shell.py": SHELL, "app.py": repo.view(*CALLER)}, {"tool.py": tool})
    assert (report.verdict, report.findings[0].status) == ("warn", "PARTIAL")


def test_a_copy_of_an_old_flaw_blocks(repo):
    report = repo.change({"app.py": repo.view()}, {"copy.py": repo.view()})
    assert repo.new(report) == [("copy.py", "command-injection")]


def test_a_like_line_added_above_an_old_flaw_is_the_one_that_blocks(repo):
    old = ('name = request.args["old"]', 'os.system("ls " + name)')
    new = ('name = request.args["new"]', 'os.system("ls " + name)')
    report = repo.change({"app.py": repo.view(*old)}, {"app.py": repo.view(*new, *old)})
    assert {finding.line: finding.in_scope for finding in report.findings} == {11: True, 13: False}


def test_test_code_that_production_now_imports_blocks(repo):
    report = repo.change({"tests/views.py": repo.view()}, {"wsgi.py": "from tests.views import app\n"})
    assert report.verdict == "block"


def test_another_command_around_an_old_input_blocks(repo):
    assert (
        repo.change({"app.py": repo.view()}, {"app.py": repo.view().replace("ls ", "rm ")}).verdict == "block"
    )


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("@login_required\n", "", "block"),
        ("", "@login_required\n", "pass"),
        ("@login_required\n", "@fresh_login_required\n", "pass"),
        ("@login_required\n", "@wrapped\n", "warn"),
    ],
)
def test_an_old_flaw_blocks_once_anyone_can_reach_it(repo, before, after, verdict):
    imports = "from flask_login import fresh_login_required, login_required\nfrom own import wrapped\n"
    old, new = (imports + repo.view().replace("def listing", f"{one}def listing") for one in (before, after))
    own = "def wrapped(view):\n    return view\n"
    assert repo.change({"app.py": old, "own.py": own}, {"app.py": new}).verdict == verdict


def refactorings(repo):
    old = repo.view('folder = request.args["folder"]', 'os.system("ls " + folder)')
    wrapped = old.replace('("ls " + folder)', "(\n        'ls '\n        + folder,  # wrapped\n    )")
    extracted = repo.view("from shell import run", 'run(request.args["folder"])')
    return old, {
        "moved down": {"app.py": "# A comment.\n\n" + old},
        "reformatted": {"app.py": wrapped},
        "given other line endings": {"app.py": old.replace("\n", "\r\n").encode()},
        "in a renamed file": {"app.py": None, "web/views.py": old},
        "in a renamed function": {"app.py": old.replace("def listing", "def contents")},
        "with a renamed variable": {"app.py": old.replace(" folder", " place")},
        "with a renamed parameter": {"app.py": old.replace('"folder"', '"place"')},
        "with both renamed": {"app.py": None, "views.py": old.replace("def listing", "def contents")},
        "with everything renamed": {
            "app.py": None,
            "views.py": old.replace("def listing", "def contents").replace(" folder", " place"),
        },
        "turned into an f-string": {"app.py": old.replace('"ls " + folder', 'f"ls {folder}"')},
        "moved into a helper": {"app.py": extracted, "shell.py": SHELL},
    }


@pytest.mark.parametrize(
    "how",
    [
        "moved down",
        "reformatted",
        "given other line endings",
        "in a renamed file",
        "in a renamed function",
        "with a renamed variable",
        "with a renamed parameter",
        "with both renamed",
        "with everything renamed",
        "turned into an f-string",
        "moved into a helper",
    ],
)
def test_an_old_flaw_does_not_block_for_being(repo, how):
    old, changes = refactorings(repo)
    report = repo.change({"app.py": old}, changes[how])
    assert (report.verdict, len(report.findings)) == ("pass", 1)


def test_a_fingerprint_survives_a_file_renamed_in_the_change(repo):
    repo.commit({"app.py": repo.view()})
    (before,) = probata.audit(repo.root).findings
    repo.commit({"app.py": None, "views.py": repo.view()})
    assert repo.diff("HEAD~1..HEAD").findings[0].fingerprint == before.fingerprint


def test_a_secret_blocks_when_it_is_added_or_replaced_but_not_when_it_moves(repo):
    first, second = (f'DB_PASSWORD = "{value}"\n' for value in ("q7Vd-x2LmPz94Kw", "Hn38-bRw5TqYe61"))
    assert repo.change({"settings.py": ""}, {"settings.py": first}).verdict == "block"
    assert repo.change({}, {"settings.py": "", "config.py": first}).verdict == "pass"
    assert repo.change({}, {"config.py": second}).verdict == "block"


def test_a_variable_that_opens_its_neighbours_port_blocks(repo):
    rule = """\
        resource "aws_security_group" "bastion" {
          ingress {
            from_port   = 22
            to_port     = 22
            protocol    = "tcp"
            cidr_blocks = [local.office]
          }
        }
    """
    report = repo.change(
        {"main.tf": rule, "locals.tf": 'locals {\n  office = "10.0.0.0/8"\n}\n'},
        {"locals.tf": 'locals {\n  office = "0.0.0.0/0"\n}\n'},
    )
    assert [path for path, _ in repo.new(report)] == ["main.tf"]


def test_only_the_branchs_own_commits_are_in_scope(repo):
    repo.commit({"app.py": repo.view()})
    repo.git("checkout", "-b", "feature")
    repo.commit({"limits.py": "LIMIT = 3\n"})
    repo.git("checkout", "main")
    repo.commit({"app.py": repo.view("pass")})
    for revisions in ("main..feature", "main...feature"):
        report = repo.diff(revisions)
        assert (report.verdict, report.change.paths) == ("pass", ("limits.py",))


@pytest.mark.parametrize(
    ("after", "reason"),
    [
        ({}, "diff_empty"),
        ({"README.md": "More.\n", "docs/logo.png": b"\x89PNG\0"}, "no_code_changes"),
        (
            {"tests/test_a.py": "def test_a():\n    assert (\n        2 > 1\n    )\n"},
            "test_only_changes_skipped",
        ),
        ({"tests/test_a.py": "def test_a():\n    print(1)\n    assert 1\n"}, None),
        ({"requirements.txt": "flask>=3\n"}, None),
    ],
)
def test_a_change_with_nothing_to_audit_says_why(repo, after, reason):
    report = repo.change({"app.py": repo.view(), "tests/test_a.py": "def test_a():\n    assert 1\n"}, after)
    assert (report.verdict, report.skip_reason) == ("pass", reason)


def test_a_document_is_searched_for_secrets_before_it_is_skipped(repo):
    token = "ghp" + "_" + "Zx81Lq0Vb7Nw3Kd5Ry9Tc2Hm6Jf4Pg0Ae8Us"
    report = repo.change({"README.md": "Hello.\n"}, {"README.md": f"Log in with {token}.\n"})
    assert (report.verdict, report.skip_reason) == ("block", None)
    assert token not in repr(report)


def php_pages(count, last="$id"):
    def page(value):
        return f'<?php\nrequire "common.php";\nmysqli_query($c, "SELECT * FROM t WHERE id = " . {value});\n'

    pages = {f"page{number}.php": page(last if number == count - 1 else "$id") for number in range(count)}
    return {"common.php": '<?php\n$id = $_GET["id"];\n', **pages}


def test_a_new_flaw_blocks_however_many_old_ones_its_input_has(repo):
    report = repo.change(php_pages(8), {"ping.php": '<?php\nrequire "common.php";\nsystem("ping " . $id);\n'})
    assert (report.verdict, repo.new(report)) == ("block", [("ping.php", "command-injection")])


def test_mending_one_of_many_flaws_makes_no_other_new(repo):
    assert repo.change(php_pages(9), php_pages(9, last="intval($id)")).verdict == "pass"


@pytest.mark.parametrize("name", ["listing", "folders"])
def test_a_flaw_that_is_moved_and_interpolated_at_once_is_not_new(repo, name):
    before = repo.view('folder = request.args["folder"]', 'os.system("ls " + folder)')
    after = repo.view('folder = request.args["folder"]', 'os.system(f"ls {folder}")', name=name)
    assert repo.change({"app.py": before}, {"app.py": None, "web/views.py": after}).verdict == "pass"
