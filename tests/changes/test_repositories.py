"""Every shape that a repository and a change may have."""

import os

import pytest

from probata.core import limits

FLAW = [("app.py", "command-injection")]


def test_the_index_and_the_working_tree_are_told_apart(repo):
    repo.commit({"app.py": repo.view("pass")})
    repo.write({"app.py": repo.view()})
    assert (repo.new(repo.diff()), repo.diff(staged=True).skip_reason) == (FLAW, "diff_empty")
    repo.git("add", "app.py")
    repo.write({"app.py": repo.view("pass")})
    assert (repo.diff().skip_reason, repo.new(repo.diff(staged=True))) == ("diff_empty", FLAW)


def test_a_base_alone_is_compared_with_the_working_tree(repo):
    repo.commit({"a.py": ""})
    repo.git("checkout", "-b", "feature")
    repo.commit({"b.py": ""})
    repo.write({"c.py": ""})
    assert repo.diff("main").change.paths == ("b.py", "c.py")
    assert repo.diff("main..").change.paths == ("b.py",)


def test_a_first_commit_is_audited_before_and_after_it_is_made(repo):
    repo.write({"app.py": repo.view()})
    assert repo.new(repo.diff()) == FLAW
    repo.git("add", ".")
    assert repo.new(repo.diff(staged=True)) == FLAW
    repo.commit({})
    for revisions in ("HEAD~1..HEAD", "HEAD^", f"{'0' * 40}..HEAD"):
        assert repo.new(repo.diff(revisions)) == FLAW


def test_a_detached_head_a_subfolder_and_a_linked_work_tree_all_work(repo, tmp_path):
    repo.commit({"docs/a.md": ""})
    repo.commit({"app.py": repo.view()})
    repo.git("worktree", "add", "--detach", tmp_path / "linked")
    repo.root = tmp_path / "linked" / "docs"
    assert repo.new(repo.diff("HEAD~1")) == FLAW


def test_a_sha256_repository_works(repo, tmp_path):
    repo.git("init", "--object-format=sha256", tmp_path / "long")
    repo.root = tmp_path / "long"
    repo.commit({"old.py": "x = 1\n"})
    repo.write({"app.py": repo.view()})
    assert repo.diff().change.paths == ("app.py",)


@pytest.mark.parametrize("name", ["with space.py", "études été/应用.py", 'a"b\tc.py', "-dash.py"])
def test_a_path_may_hold_anything(repo, name):
    assert repo.new(repo.change({}, {name: repo.view()})) == [(name, "command-injection")]
    assert repo.new(repo.diff("HEAD~1")) == [(name, "command-injection")]


def test_line_endings_and_a_missing_last_newline_change_no_line(repo):
    report = repo.change({}, {"app.py": repo.view().rstrip().replace("\n", "\r\n").encode()})
    assert [finding.line for finding in report.findings] == [10]


def test_a_checkout_that_converts_line_endings_is_no_change(repo):
    repo.commit({"app.py": repo.view()})
    repo.write({"app.py": repo.view().replace("\n", "\r\n").encode()})
    assert repo.diff().skip_reason == "diff_empty"


def test_a_sparse_checkout_deletes_nothing(repo):
    repo.commit({"web/app.py": repo.view(), "lab/a.py": ""})
    repo.git("sparse-checkout", "set", "lab")
    assert repo.diff().skip_reason == "diff_empty"


def test_binary_files_submodules_and_links_are_listed_and_do_not_block(repo, tmp_path):
    (tmp_path / "outside.py").write_text(repo.view())
    repo.commit({})
    repo.git("clone", repo.root, tmp_path / "library")
    repo.git("submodule", "add", tmp_path / "library", "library")
    os.symlink(tmp_path / "outside.py", repo / "link.py")
    repo.commit({"logo.bin": b"\0\1\2", "rows.csv": "a" * (limits.FILE_BYTES + 1)})
    for revisions in ("HEAD~1..HEAD", "HEAD~1"):
        report = repo.diff(revisions)
        assert report.exit_code == 0
        assert [skip.path for skip in report.skipped] == ["library", "link.py", "logo.bin", "rows.csv"]


def test_code_cannot_hide_behind_a_link_to_a_document(repo):
    os.symlink("notes.txt", repo / "app.py")
    assert repo.new(repo.change({"notes.txt": ""}, {"notes.txt": repo.view()})) == FLAW


def test_a_folder_that_has_become_a_link_is_not_read_through(repo, tmp_path):
    repo.commit({"web/app.py": ""})
    (repo / "web").rename(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "app.py").write_text(repo.view())
    os.symlink(tmp_path / "elsewhere", repo / "web")
    assert repo.diff().findings == ()


def test_a_script_is_known_by_its_first_line(repo):
    report = repo.change({}, {"serve": "#!/usr/bin/env python3\n" + repo.view()})
    assert repo.new(report) == [("serve", "command-injection")]


def test_a_large_change_gives_the_same_report_in_one_process_or_several(repo):
    padding = "# a line that makes the file worth a worker\n" * (limits.CHARACTERS_PER_WORKER // 10)
    before = {"app.py": repo.view() + padding}
    report = repo.change(before, {"more.py": repo.view(name="more")}, jobs=2)
    assert report == repo.diff("HEAD~1..HEAD", jobs=1)
    assert [finding.in_scope for finding in report.findings] == [True, False]


def test_a_shallow_clone_with_no_merge_base_gets_the_remedy(repo, tmp_path):
    repo.commit({"a.py": ""})
    repo.git("branch", "feature")
    repo.commit({"b.py": ""})
    repo.git("checkout", "feature")
    repo.commit({"c.py": ""})
    repo.git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), tmp_path / "shallow")
    repo.root = tmp_path / "shallow"
    for revisions in ("origin/main..HEAD", "HEAD~1..HEAD"):
        result = repo.run("diff", revisions)
        assert (result.returncode, result.stderr.count("\n")) == (2, 1)
        assert "--unshallow" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere..HEAD"], "git fetch"),
        (["--", "--output=x"], "not a commit"),
        ([""], "empty"),
        ([".."], "empty"),
        (["..HEAD"], "no base"),
        (["app.py"], "--patch"),
        (["HEAD..HEAD", "--staged"], "--staged"),
        (["HEAD", "--patch", "app.py"], "--patch"),
        (["--patch", "absent.diff"], "cannot be read"),
        (["--repo", ".."], "not a git repository"),
    ],
)
def test_wrong_usage_gets_one_line_and_the_remedy(repo, arguments, words):
    repo.commit({"app.py": ""})
    result = repo.run("diff", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
