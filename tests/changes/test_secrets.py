"""Secrets in a change: in its commits, under a new name, and against a baseline."""

import pytest

import probata
from probata.reports import render_json

STRONG, OTHER = "q7Vd-x2LmPz94Kw", "Hn38-bRw5TqYe61"
TOKEN = "ghp" + "_" + "c9Tq3Lx7WbZ1mKd5RvY8nHf2PsG6jEa4UoD0"
CLEAN = 'DB_PASSWORD = os.environ["DB_PASSWORD"]\n'
SECRET = f'DB_PASSWORD = "{STRONG}"\n'


@pytest.fixture(params=["range", "working tree", "index", "series"])
def branch(request, repo):
    """Commits each step on a branch, and audits them in one of the ways that span commits."""

    def audit(base, *steps, **options):
        repo.commit(base)
        repo.git("switch", "--create", "feature")
        for step in steps:
            repo.commit(step)
        if request.param == "series":
            return probata.audit_change(patch=repo.git("format-patch", "--stdout", "main"), **options)
        revisions = "main..feature" if request.param == "range" else "main"
        return repo.diff(revisions, staged=request.param == "index", **options)

    return audit


@pytest.mark.parametrize("end", [CLEAN, None, "", SECRET.replace(STRONG, "changeme")])
def test_a_secret_that_a_later_commit_removes_blocks(branch, repo, end):
    report = branch({"app.py": "x = 1\n"}, {"conf.py": f"import os\n{SECRET}"}, {"conf.py": end})
    (finding,) = report.findings
    commit = repo.git("rev-parse", "HEAD~1").decode()[:12]
    assert (report.exit_code, report.skip_reason) == (1, None)
    assert (finding.commit, finding.path, finding.line) == (commit, "conf.py", 2)
    assert finding.code == 'DB_PASSWORD = "<REDACTED:password>"'
    assert commit in finding.why
    assert STRONG not in render_json(report)


def test_a_secret_that_lives_through_several_commits_is_reported_once(branch):
    steps = [{"notes.md": f"{TOKEN}\n{line}\n"} for line in "abc"]
    report = branch({"app.py": ""}, *steps, {"notes.md": None})
    assert [finding.rule for finding in report.findings] == ["service-token"]


def test_a_secret_that_the_head_still_has_is_reported_there_alone(branch):
    report = branch(
        {"app.py": ""}, {"a.py": SECRET}, {"a.py": None, "b.py": f"x = 1\ny = 2\nz = 3\n{SECRET}"}
    )
    assert [(finding.path, finding.commit) for finding in report.findings] == [("b.py", None)]


def test_moving_a_new_secret_into_a_test_does_not_take_it_out_of_the_history(branch):
    report = branch(
        {"app.py": ""}, {"a.py": f"x = 1\ny = 2\n{SECRET}"}, {"a.py": "x = 1\n", "tests/b.py": SECRET}
    )
    assert report.verdict == "block"


def test_a_replaced_secret_and_its_successor_are_two_findings(branch):
    report = branch({"a.py": CLEAN}, {"a.py": SECRET}, {"a.py": SECRET.replace(STRONG, OTHER)})
    assert len({finding.fingerprint for finding in report.findings if finding.in_scope}) == 2


@pytest.mark.parametrize("first", [{"a.py": f'value = "{STRONG}"\n'}, {"tests/b.py": SECRET}])
def test_a_secret_is_judged_at_its_worst_in_any_commit(branch, first):
    assert (
        branch({"app.py": ""}, first, dict.fromkeys(first) | {"a.py": SECRET}, {"a.py": CLEAN}).verdict
        == "block"
    )


def test_removing_an_old_secret_in_steps_passes(branch):
    steps = ({"a.py": f"x = 1\n{SECRET}"}, {"a.py": "x = 1\n", "b.py": SECRET}, {"b.py": CLEAN})
    assert branch({"a.py": SECRET}, *steps).findings == ()


@pytest.mark.parametrize(
    "options", [{"exclude": ["a.py"]}, {"skip": ["secret_leak"]}, {"disable": ["hardcoded-credential"]}]
)
def test_the_settings_hold_for_the_history(branch, options):
    assert branch({"app.py": ""}, {"a.py": SECRET}, {"a.py": CLEAN}, **options).findings == ()


def test_a_commit_cannot_suppress_its_own_secret(branch):
    excused = f"# probata: ignore[hardcoded-credential] made up\n{SECRET}"
    assert branch({"app.py": ""}, {"a.py": excused}, {"a.py": CLEAN}).verdict == "block"


def test_a_secret_that_the_base_added_and_removed_is_not_the_branchs(repo):
    repo.commit({"app.py": ""})
    repo.git("branch", "feature")
    for step in ({"a.py": SECRET}, {"a.py": CLEAN}):
        repo.git("switch", "main")
        repo.commit(step)
        repo.git("switch", "feature")
        repo.git("merge", "--no-ff", "--no-edit", "main")
    assert repo.diff("main..feature").findings == ()


def test_a_secret_that_a_merge_itself_adds_blocks(repo):
    repo.commit({"app.py": ""})
    repo.git("branch", "feature")
    repo.commit({"b.py": "x = 1\n"})
    repo.git("switch", "feature")
    repo.git("merge", "--no-ff", "--no-commit", "main")
    repo.commit({"odd name\n.py": SECRET})
    repo.commit({"odd name\n.py": None})
    assert repo.diff("main..feature").verdict == "block"


def test_a_shallow_clone_that_lacks_commits_of_the_change_does_not_pass(repo, tmp_path):
    repo.commit({"app.py": ""})
    repo.git("switch", "--create", "feature")
    for text in (SECRET, CLEAN):
        repo.commit({"a.py": text})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-edit", "feature")
    repo.git("clone", "--depth", "2", repo.root.as_uri(), tmp_path / "shallow")
    report = probata.audit_change("HEAD~1..HEAD", repository=tmp_path / "shallow")
    assert (report.verdict, [gap.kind for gap in report.coverage.gaps]) == ("warn", ["history"])


@pytest.fixture(params=["range", "patch"])
def change(request, repo):
    def audit(before, after):
        if request.param == "patch":
            return probata.audit_change(patch=repo.patch(before, after, "--no-renames"))
        return repo.change(before, after)

    return audit


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("DB_PASSWORD", "DATABASE_PASSWORD"),
        ("DB_PASSWORD", "API_TOKEN"),
        ("key", "API_KEY"),
        ("value", "DB_PASSWORD"),
    ],
)
@pytest.mark.parametrize(
    ("path", "line"),
    [("a.py", '{} = "{}"'), ("a.js", 'const {} = "{}";'), ("a.yml", "{}: {}"), (".env", "{}={}")],
)
def test_renaming_an_old_secrets_variable_does_not_block(change, old, new, path, line):
    report = change(*({path: f"{line.format(name, STRONG + OTHER)}\n"} for name in (old, new)))
    assert [finding.in_scope for finding in report.findings] == [False]


def test_a_secret_may_be_renamed_and_moved_at_once(change):
    moved = f'def connect():\n    return open_database(password="{STRONG}")\n'
    report = change({"a.py": SECRET}, {"a.py": None, "db/b.py": moved})
    assert [finding.in_scope for finding in report.findings] == [False]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"a.py": SECRET}, {"a.py": SECRET + SECRET.replace("DB_", "MAIL_")}),
        ({"a.py": SECRET}, {"b.py": SECRET}),
        ({"a.py": SECRET}, {"a.py": f'MAIL_PASSWORD = "{OTHER}"\n'}),
        ({"tests/a.py": SECRET}, {"tests/a.py": None, "a.py": SECRET}),
        tuple(
            {"a.py": f'URL = "mysql://shop:{STRONG}@{host}/shop"\n'} for host in ("localhost", "db.shop.io")
        ),
    ],
    ids=["copied", "copied to another file", "renamed and replaced", "moved into production", "put to use"],
)
def test_a_secret_that_is_more_than_renamed_blocks(change, before, after):
    assert change(before, after).verdict == "block"


def baselined(repo, files):
    repo.commit(files)
    assert repo.run("baseline").returncode == 0
    return repo / "probata-baseline.jsonl"


def test_a_baseline_tells_nothing_of_a_password_that_a_person_chose(repo):
    def source(password):
        command = 'os.system("backup " + password + " " + request.args["folder"])'
        return repo.view(
            f'password = "{password}"', command, f'os.system("mysql -p{password}" + request.args["a"])'
        )

    first, second = (
        baselined(repo, {"a.py": source(one)}).read_text() for one in ("Tangerine42", "Marmalade17")
    )
    assert first == second
    assert first.count("command-injection") == 2


@pytest.mark.parametrize("value", ["Tangerine42", STRONG])
def test_a_baselined_secret_may_be_renamed_but_not_copied(repo, value):
    baseline = baselined(repo, {"a.py": f'DB_PASSWORD = "{value}"\n'})
    repo.write({"a.py": f'DATABASE_PASSWORD = "{value}"\n'})
    assert [one.baselined for one in probata.audit(repo.root, baseline=baseline).findings] == [True]
    repo.write({"b.py": f'DATABASE_PASSWORD = "{value}"\n'})
    assert repo.new(probata.audit(repo.root, baseline=baseline)) == [("b.py", "hardcoded-credential")]


def test_a_baseline_notices_a_replaced_random_secret(repo):
    baseline = baselined(repo, {"a.py": SECRET})
    repo.write({"a.py": SECRET.replace(STRONG, OTHER)})
    assert probata.audit(repo.root, baseline=baseline).verdict == "block"


def test_a_baseline_does_not_excuse_a_password_that_a_change_replaces(repo):
    baseline = baselined(repo, {"a.py": 'DB_PASSWORD = "Tangerine42"\n'})
    report = repo.change({}, {"a.py": 'DB_PASSWORD = "Marmalade17"\n'}, baseline=baseline)
    assert report.exit_code == 1
