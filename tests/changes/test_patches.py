"""A bare patch: what its hunks show is audited, and the rest is said to be unseen."""

import pytest

import probata

FLAW = [("app.py", "command-injection")]
FILLER = "".join(f"step({number})\n" for number in range(8))


def audit(patch):
    return probata.audit_change(patch=patch)


def far_down(repo, *lines):
    """A view whose lines are too far from its imports and its `def` for a hunk to show them."""
    return repo.view(*FILLER.splitlines(), *lines, *FILLER.splitlines())


def test_a_new_file_is_audited_whole(repo):
    repo.commit({})
    result = repo.run("diff", "--patch", "-", input=repo.patch({}, {"app.py": repo.view()}).decode())
    assert (result.returncode, "app.py:10" in result.stdout) == (1, True)


def test_a_hunk_is_audited_without_its_imports_and_the_rest_is_said_to_be_unseen(repo):
    flawed = far_down(repo, 'os.system("ls " + request.args["folder"])')
    report = audit(repo.patch({"app.py": far_down(repo)}, {"app.py": flawed}))
    assert (report.exit_code, [finding.line for finding in report.findings]) == (1, [18])
    assert ("app.py", "unseen") in [(skip.path, skip.kind) for skip in report.skipped]


def test_a_django_request_is_told_from_flasks(repo):
    before = f"def search(request):\n{FILLER.replace('step', '    step')}"
    after = f"{before}    cursor.execute(\"SELECT 1 WHERE a = '%s'\" % request.GET['a'])\n"
    assert audit(repo.patch({"views.py": before}, {"views.py": after})).verdict == "block"


def test_a_value_from_unseen_lines_only_warns(repo):
    report = audit(
        repo.patch({"app.py": far_down(repo)}, {"app.py": far_down(repo, 'os.system("ls " + folder)')})
    )
    assert (report.verdict, report.findings[0].status) == ("warn", "PARTIAL")


def test_a_flaw_in_the_context_is_out_of_scope(repo):
    flaw = 'os.system("ls " + request.args["folder"])'
    report = audit(repo.patch({"app.py": far_down(repo, flaw)}, {"app.py": far_down(repo, flaw, "step(9)")}))
    assert (report.verdict, len(report.findings)) == ("pass", 1)


@pytest.mark.parametrize(
    "above",
    [
        ['"""A long', "text", "that", "goes", "on", 'and on."""'],
        ["call(", *["    1,"] * 5, ")"],
        ["if a:", "    if b:", *["        step()"] * 4, "        return 1", "else:", "    step()"],
        ["try:", *["    step()"] * 4, "except OSError:", "    return 1"],
        ["if any(", *["    a,"] * 5, "):", "    return 1"],
    ],
    ids=["string", "call", "branch", "try", "condition"],
)
def test_a_hunk_may_start_in_the_middle_of_a(repo, above):
    added = ['folder = request.args["folder"]', 'os.system("ls " + folder)']
    patch = repo.patch({"app.py": far_down(repo, *above)}, {"app.py": far_down(repo, *above, *added)})
    assert audit(patch).exit_code == 1


@pytest.mark.parametrize(
    "flags", [["-U0"], ["--no-prefix"], ["--color=always"], ["--stat", "--patch"]], ids=repr
)
def test_a_patch_may_be_made_with(repo, flags):
    flawed = far_down(repo, 'os.system("ls " + request.args["folder"])')
    assert repo.new(audit(repo.patch({"app.py": far_down(repo)}, {"app.py": flawed}, *flags))) == FLAW


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_patch_may_be_saved_on_windows(repo, encoding):
    text = repo.patch({}, {"app.py": repo.view().rstrip()}).decode()
    assert repo.new(audit(text.replace("\n", "\r\n").encode(encoding))) == FLAW


@pytest.mark.parametrize("name", ["with space.py", "études été/应用.py", 'a"b.py'])
def test_a_path_may_be_quoted(repo, name):
    assert repo.new(audit(repo.patch({}, {name: repo.view()}))) == [(name, "command-injection")]


def test_spaces_that_a_mailer_adds_to_each_line_change_no_path(repo):
    assert repo.new(audit(repo.patch({}, {"app.py": repo.view()}).replace(b"\n", b"  \n"))) == FLAW


def test_a_lone_carriage_return_hides_nothing(repo):
    hidden = repo.view('# harmless\r    os.system("ls " + request.args["folder"])').encode()
    assert repo.new(audit(repo.patch({}, {"app.py": hidden}))) == FLAW


def test_a_series_in_mail_is_audited_as_it_leaves_the_files(repo):
    repo.commit({})
    repo.commit({"old.py": repo.view(), "gone.py": repo.view(name="gone")})
    repo.commit(
        {"old.py": None, "app.py": "# Moved down.\n" + repo.view(), "gone.py": repo.view("pass", name="gone")}
    )
    repo.git("commit", "--amend", "--message", "Move\n\n- a list\n+ of things\n@@ in a message")
    report = audit(repo.git("format-patch", "--stdout", "HEAD~2"))
    assert [(finding.path, finding.line) for finding in report.findings] == [("app.py", 11)]


def test_renames_deletions_modes_and_binary_files_are_understood(repo):
    repo.commit({"a.py": FILLER, "b.py": "x = 1\n", "c.py": "y = 2\n"})
    (repo / "c.py").chmod(0o755)
    after = {"a.py": None, "é d.py": FILLER, "b.py": None, "empty.py": "", "logo.png": b"\0\1"}
    repo.commit(after)
    for flags in ([], ["--binary"]):
        report = audit(repo.git("diff", *flags, "HEAD~1", "HEAD"))
        assert report.exit_code == 0
        assert report.change.paths == ("b.py", "c.py", "empty.py", "logo.png", "é d.py")


def test_code_that_attributes_turned_binary_blocks(repo):
    assert audit(repo.patch({}, {".gitattributes": "*.py -diff\n", "app.py": repo.view()})).exit_code == 3


def test_an_empty_patch_passes_with_its_reason():
    assert audit("").skip_reason == "diff_empty"


def test_a_patch_that_is_cut_at_any_line_gets_the_remedy(repo):
    lines = repo.patch({"app.py": repo.view("pass")}, {"app.py": repo.view()}).splitlines(keepends=True)
    for length in range(1, len(lines)):
        with pytest.raises(probata.UsageError, match="git diff"):
            audit(b"".join(lines[:length]))


@pytest.mark.parametrize(
    "text", ["<html>Not found</html>", "--- a/x\n+++ b/x\n@@ -1 +99999999999 @@\n-a\n+b\n"]
)
def test_what_is_no_patch_is_refused(text):
    with pytest.raises(probata.UsageError):
        audit(text)


NEW_FILE = "--- /dev/null\n+++ b/app.py\n@@ -0,0 +1,2 @@\n+import os\n+from flask import request\n"


@pytest.mark.parametrize("between", ["", "\n", " pass\n", "a line that a mailer wrapped\n", "-- \n"])
@pytest.mark.parametrize("after", ["", NEW_FILE.replace("app", "other")])
def test_added_lines_past_a_hunks_count_are_refused_and_not_dropped(between, after):
    with pytest.raises(probata.UsageError, match=r"its line [67] adds more than its hunk counts"):
        audit(f'{NEW_FILE}{between}+os.system(request.args["c"])\n{after}')


def test_a_later_commits_message_may_start_a_line_with_a_plus(repo):
    repo.commit({})
    repo.commit({"a.py": "x = 1\n"})
    repo.commit({"b.py": "x = 1\n"})
    repo.git("commit", "--amend", "--message", "Add b\n\n+ faster")
    assert audit(repo.git("format-patch", "--stdout", "HEAD~2")).verdict == "pass"
