"""An audit that did not see the whole change blocks, and a change cannot excuse itself."""

import json
import os

import pytest

from probata.core import limits
from probata.pipeline import diffs

IGNORED = 'os.system("ls " + request.args["folder"])  # probata: ignore[command-injection] staff only'


@pytest.mark.parametrize(
    "content",
    ["def broken(:\n", b"import os\0\n", "#" * (limits.FILE_BYTES + 1)],
    ids=["syntax", "binary", "oversized"],
)
def test_changed_code_that_cannot_be_read_blocks_with_the_partial_findings(repo, content):
    report = repo.change({}, {"app.py": repo.view(), "other.py": content}, fail_on="never")
    assert (report.verdict, report.exit_code) == ("block", 3)
    assert repo.new(report) == [("app.py", "command-injection")]
    assert [skip.path for skip in report.skipped] == ["other.py"]


def test_unchanged_code_that_does_not_parse_blocks_nothing(repo):
    assert repo.change({"old.py": "def broken(:\n"}, {"new.py": "x = 1\n"}).exit_code == 0


def test_mending_a_file_that_did_not_parse_passes(repo):
    assert repo.change({"old.py": "def broken(:\n"}, {"old.py": "x = 1\n"}).exit_code == 0


def test_a_changed_pin_that_cannot_be_looked_up_blocks_and_a_comment_does_not(repo):
    assert (
        repo.change({"requirements.txt": "kiln==1.0\n"}, {"requirements.txt": "kiln==1.1\n"}).exit_code == 3
    )
    assert repo.change({}, {"requirements.txt": "# Fires pots.\nkiln==1.1\n"}).exit_code == 0


def test_a_pipe_in_the_place_of_a_file_is_listed_and_not_waited_for(repo):
    repo.commit({"app.py": "x = 1\n"})
    (repo / "app.py").unlink()
    os.mkfifo(repo / "app.py")
    assert [skip.path for skip in repo.diff().skipped] == ["app.py"]


def test_the_deadline_blocks_in_the_format_that_was_asked_for(repo):
    repo.commit({"app.py": "x = 1\n"})
    result = repo.run("diff", "--timeout", "0.000001", "--format", "json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["verdict"], report["complete"]) == (3, "block", False)


def test_a_crash_blocks(repo, monkeypatch):
    monkeypatch.setattr(diffs, "skip_reason", lambda _: 1 / 0)
    report = repo.change({}, {"app.py": "x = 1\n"})
    assert (report.exit_code, report.skipped[0].kind) == (3, "crashed")


@pytest.mark.parametrize(
    "excuse",
    [
        {"probata.toml": 'exclude = ["web/"]'},
        {"probata.toml": "not even TOML"},
        {"pyproject.toml": '[tool.probata]\nfail-on = "never"'},
        {"web/probata.toml": 'disable = ["command-injection"]'},
        {".gitattributes": "*.py -diff binary export-ignore linguist-generated"},
        {"web/pyvenv.cfg": "home = /usr/bin"},
    ],
    ids=repr,
)
def test_a_change_cannot_excuse_itself(repo, excuse):
    assert repo.change({}, {"web/sub/app.py": repo.view(), **excuse}).exit_code == 1


def test_a_changed_file_is_audited_even_where_code_is_vendored(repo):
    assert repo.change({}, {"node_modules/app.py": repo.view()}).exit_code == 1


def test_only_the_bases_ignore_files_hide_an_untracked_file(repo):
    repo.commit({".gitignore": "build/\n"})
    repo.write({"build/app.py": repo.view()})
    assert repo.diff().skip_reason == "diff_empty"
    repo.write({".gitignore": "build/\napp.py\n", ".git/info/exclude": "app.py\n", "app.py": repo.view()})
    assert repo.new(repo.diff()) == [("app.py", "command-injection")]


def test_the_bases_settings_count_and_are_listed(repo):
    report = repo.change(
        {"probata.toml": 'exclude = ["gen/"]'}, {"gen/app.py": repo.view(), "probata.toml": None}
    )
    assert (report.verdict, [skip.path for skip in report.skipped]) == ("pass", ["gen"])
    assert report.target_settings == ('probata.toml: exclude = ["gen/"]',)
    assert repo.diff("HEAD~1..HEAD", untrusted=True).verdict == "block"


def test_a_folders_own_settings_count_as_the_base_has_them(repo):
    report = repo.change(
        {"lab/probata.toml": 'fail-on = "never"', "web/probata.toml": 'exclude = ["/old.py"]'},
        {"lab/app.py": repo.view(), "web/old.py": repo.view(name="old")},
    )
    assert (report.verdict, repo.new(report)) == ("warn", [("lab/app.py", "command-injection")])


def test_an_added_suppression_is_listed_and_has_no_effect(repo):
    report = repo.change({}, {"app.py": repo.view(IGNORED)})
    assert (report.verdict, report.suppressed) == ("block", ())
    assert [(one.line, one.reason) for one in report.ignored_suppressions] == [(10, "staff only")]


def test_the_bases_settings_may_allow_new_suppressions_and_the_heads_may_not(repo):
    allowed = {"probata.toml": "allow-new-suppressions = true"}
    assert repo.change({}, {"app.py": repo.view(IGNORED), **allowed}).verdict == "block"
    report = repo.change({}, {"more.py": repo.view(IGNORED, name="more")})
    assert (report.verdict, len(report.suppressed)) == ("pass", 2)


def test_an_old_suppression_moves_with_its_statement_but_not_to_another(repo):
    report = repo.change({"app.py": repo.view(IGNORED)}, {"app.py": None, "views.py": repo.view(IGNORED)})
    assert (len(report.suppressed), report.ignored_suppressions) == (1, ())
    assert repo.change({}, {"views.py": repo.view(IGNORED.replace("ls ", "rm "))}).verdict == "block"


def test_a_baseline_counts_only_as_the_base_has_it(repo):
    repo.commit({})
    repo.write({"app.py": repo.view()})
    assert repo.run("baseline").returncode == 0
    baseline = repo / "probata-baseline.jsonl"
    assert repo.diff(baseline=baseline).verdict == "block"
    repo.commit({})
    assert repo.diff("HEAD~1..HEAD", baseline=baseline).verdict == "block"

    report = repo.change({}, {"app.py": repo.view() + "\n", baseline.name: ""}, baseline=baseline)
    assert [finding.baselined for finding in report.findings] == [True]


def test_git_configuration_runs_nothing_and_hides_nothing(repo, tmp_path):
    repo.commit({"app.py": repo.view("pass"), ".gitattributes": "*.py filter=x diff=x\n"})
    repo.commit({"app.py": repo.view()})
    repo.git("replace", "HEAD:app.py", "HEAD~1:app.py")
    repo.git("update-index", "--assume-unchanged", "app.py")
    marker = tmp_path / "ran"
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "filter.x.clean"):
        repo.git("config", key, f"touch {marker}; true")
    repo.git("config", "core.worktree", tmp_path)

    for arguments in (
        {"revisions": "HEAD~1..HEAD"},
        {"revisions": "HEAD~1"},
        {"revisions": "HEAD~1", "staged": True},
    ):
        assert repo.new(repo.diff(**arguments)) == [("app.py", "command-injection")]
    assert not marker.exists()


def test_a_partial_clone_fetches_nothing_and_gets_the_remedy(repo, tmp_path):
    repo.commit({"app.py": "x = 1\n"})
    repo.commit({"app.py": "x = 2\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--filter=blob:none", repo.root.as_uri(), tmp_path / "clone")
    repo.root = tmp_path / "clone"
    repo.git("config", "remote.origin.uploadpack", f"touch {tmp_path / 'ran'}; git-upload-pack")
    result = repo.run("diff", "HEAD~1..HEAD")
    assert (result.returncode, "--filter" in result.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()


def test_a_branch_cut_from_a_laxer_past_is_held_to_the_bases_present_settings(repo):
    repo.commit({"probata.toml": 'fail-on = "never"'})
    repo.git("branch", "feature")
    repo.commit({"probata.toml": None})
    repo.git("checkout", "feature")
    repo.commit({"app.py": repo.view()})
    assert repo.diff("main..feature").exit_code == 1


def test_the_index_that_git_names_is_the_one_audited(repo, tmp_path):
    repo.commit({"app.py": repo.view("pass")})
    repo.write({"app.py": repo.view()})
    environment = os.environ | {"GIT_INDEX_FILE": str(tmp_path / "index")}
    repo.git("add", "app.py", env=environment)
    assert repo.run("diff", "--staged", env=environment).returncode == 1


def test_a_change_cannot_declare_its_own_sanitizer(repo):
    model = "version: 1\ncalls:\n  - {names: kit.clean, effect: {mark: safe}}\n"
    view = repo.view("import kit", 'os.system(kit.clean(request.args["folder"]))')
    before = {"probata.toml": 'rules = ["kit.yaml"]', "kit.yaml": "version: 1\n"}
    assert repo.change(before, {"kit.yaml": model, "app.py": view}).verdict == "block"
    assert repo.change({}, {"more.py": view}).verdict == "pass"
