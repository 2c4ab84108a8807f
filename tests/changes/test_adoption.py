"""Baselines, suppressions and settings for each folder, in a scan."""

import pytest

import probata

FILE = "probata-baseline.jsonl"
IGNORE = "# probata: ignore[command-injection] staff only"
CALL = 'os.system("ls " + request.args["folder"])'
VERSION_1 = (
    '{"probata_baseline": 1}\n'
    '{"path": "app.py", "function": "listing", "rule": "command-injection", "fingerprint": '
    '"74e4e254df451cd0df573e762b1dcdf6", "code": "552efe5a2fac245b", "shape": "4266c51d0434f065", '
    '"routes": [["app.py:listing", "werkzeug.Request.args.folder", "high", true]]}\n'
)


def scan(repo, folder=".", **options):
    return probata.audit(repo / folder, **options)


def test_a_baseline_lists_the_old_and_blocks_the_new(repo):
    repo.write({"app.py": repo.view()})
    assert repo.run("baseline").stdout == f"Known findings in {FILE}: 1.\n"
    repo.write({"app.py": "\n\n" + repo.view()})
    assert repo.run("scan", "--baseline", FILE).returncode == 0
    repo.write({"copy.py": repo.view()})
    report = scan(repo, baseline=repo / FILE)
    assert [(one.path, one.baselined) for one in report.findings] == [("copy.py", False), ("app.py", True)]
    assert scan(repo, "copy.py", baseline=repo / FILE).verdict == "block"


def test_a_new_route_into_a_known_flaw_blocks(repo):
    calls = ("from shell import run", 'run(request.args["folder"])')
    repo.write({"shell.py": "import os\ndef run(x):\n    os.system(x)\n", "app.py": repo.view(*calls)})
    repo.run("baseline")
    repo.write({"more.py": repo.view(*calls, name="more")})
    assert scan(repo, baseline=repo / FILE).verdict == "block"


def test_a_baseline_holds_for_any_folder_and_survives_a_rename(repo):
    repo.write({"web/app.py": repo.view(), "probata.toml": f'baseline = "{FILE}"'})
    repo.run("baseline")
    assert scan(repo, "web").verdict == scan(repo, "web/app.py").verdict == "pass"
    (repo / "web").rename(repo / "site")
    assert scan(repo).verdict == "pass"
    assert scan(repo, untrusted=True).verdict == "block"


def test_a_baseline_does_not_change_when_lines_move(repo):
    repo.write({"b.py": repo.view(), "a.py": repo.view()})
    repo.run("baseline")
    before = (repo / FILE).read_text()
    repo.write({"a.py": "\n\n" + repo.view()})
    repo.run("baseline")
    assert (repo / FILE).read_text() == before
    assert before.index("a.py") < before.index("b.py")


def test_two_branches_baselines_merge(repo):
    repo.write({"m.py": repo.view()})
    repo.run("baseline")
    repo.commit({})
    for branch in ("a", "z"):
        repo.git("checkout", "-b", branch, "main")
        repo.write({f"{branch}.py": repo.view()})
        repo.run("baseline")
        repo.commit({})
    repo.git("merge", "--no-edit", "a")
    assert [finding.baselined for finding in scan(repo, baseline=repo / FILE).findings] == [True] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_baseline_of_version_1_still_holds(repo, encoding):
    repo.write({"app.py": repo.view(), FILE: VERSION_1.replace("\n", "\r\n").encode(encoding)})
    assert scan(repo, baseline=repo / FILE).findings[0].baselined


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "cannot be read"),
        ("[]", "not a baseline"),
        ('{"probata_baseline": 2}', "Upgrade"),
        (VERSION_1 + "<<<<<<< HEAD\n", ":3: a merge conflict"),
        (VERSION_1[:-30], ":2:"),
    ],
)
def test_a_wrong_baseline_is_named(repo, text, words):
    repo.write({} if text is None else {FILE: text})
    with pytest.raises(probata.UsageError, match=words):
        scan(repo, baseline=repo / FILE)


def test_writing_a_baseline_replaces_nothing_else_and_nothing_unfinished(repo):
    repo.write({"app.py": repo.view(), FILE: VERSION_1})
    assert repo.run("baseline", "--output", "app.py").returncode == 2
    assert repo.run("baseline", "--timeout", "0.000001").returncode == 3
    assert ((repo / "app.py").read_text(), (repo / FILE).read_text()) == (repo.view(), VERSION_1)


def test_the_tree_cannot_name_a_baseline_outside_itself(repo):
    repo.write({"probata.toml": 'baseline = "../other.jsonl"'})
    with pytest.raises(probata.UsageError, match="outside"):
        scan(repo)


@pytest.mark.parametrize(
    "lines",
    [
        [f"{CALL}  {IGNORE}"],
        [IGNORE, "# More on why.", CALL],
        [f"{CALL}  # noqa: S605  {IGNORE}"],
        [f"os.system(  {IGNORE}", '    "ls " + request.args["folder"]', ")"],
        ["done = (", f"    {CALL}", f")  {IGNORE}"],
        ["done = 1 + \\", f"    {CALL}  {IGNORE}"],
        [f"{CALL}  # probata: ignore[xss, command-injection]: staff only"],
    ],
)
def test_a_suppression_covers_its_whole_statement(repo, lines):
    repo.write({"app.py": repo.view(*lines)})
    report = scan(repo)
    assert (report.findings, report.suppressed[0].suppression.reason) == ((), "staff only")


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ([f"{CALL}  # probata: ignore staff only"], "no rule"),
        ([f"{CALL}  # probata: ignore[command-injection]"], "no reason"),
        ([f"{CALL}  # probata: ignore[shell] staff only"], "no rule shell"),
        ([f"{CALL}  # probata: ignore[xss] staff only"], None),
        ([f"{CALL}, '{IGNORE}'"], None),
        ([f"step()  {IGNORE}", CALL], None),
        ([f"if step():  {IGNORE}", f"    {CALL}"], None),
    ],
)
def test_any_other_comment_silences_nothing(repo, lines, problem):
    repo.write({"app.py": repo.view(*lines)})
    report = scan(repo)
    assert report.verdict == "block"
    assert [problem in one.problem for one in report.ignored_suppressions] == [True] * bool(problem)


def test_an_untrusted_trees_suppressions_are_listed_and_ignored(repo):
    repo.write({"app.py": repo.view(f"{CALL}  {IGNORE}")})
    report = scan(repo, untrusted=True)
    assert (report.verdict, len(report.ignored_suppressions)) == ("block", 1)


def test_a_suppression_works_in_any_text_file(repo):
    repo.write({"app.yaml": "# probata: ignore[hardcoded-credential] revoked\npassword: q7Vd-x2LmPz94Kw\n"})
    assert (scan(repo).findings, len(scan(repo).suppressed)) == ((), 1)


def test_each_folder_may_have_settings_of_its_own(repo):
    library = "import os\ndef run(command):\n    os.system(command)\n"
    repo.write(
        {
            "probata.toml": 'fail-on = "never"\nexclude = ["*_pb2.py"]',
            "lab/probata.toml": 'disable = ["command-injection"]',
            "lab/app.py": repo.view(),
            "sdk/pyproject.toml": '[tool.probata]\nlibrary = true\nexclude = ["/old/"]',
            "sdk/run.py": library,
            "sdk/run_pb2.py": library,
            "sdk/old/run.py": library,
            "tools/run.py": library,
        }
    )
    report = scan(repo)
    found = [(finding.path, finding.severity) for finding in report.findings]
    assert (report.verdict, found) == ("warn", [("sdk/run.py", "high"), ("tools/run.py", "low")])
    assert [skip.path for skip in report.skipped] == ["sdk/old", "sdk/run_pb2.py"]
    assert [finding.path for finding in scan(repo, "sdk").findings] == ["run.py"]
    repo.write({"sdk/probata.toml": 'library = true\nfail-on = "high"'})
    assert (scan(repo).verdict, scan(repo, fail_on="never").verdict) == ("block", "warn")
