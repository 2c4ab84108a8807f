import os

import pytest

import probata
from probata.targets import limits

MANY = {f"data/{number}.py": "size = 1\n" for number in range(12)}


def test_too_many_files_are_refused_until_some_are_excluded(project, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 10)
    project.write(MANY | {"app.py": project.flaw})
    with pytest.raises(probata.UsageError, match=r"shop has more than 10 files and folders\..*--exclude"):
        probata.audit(project.root)
    assert probata.audit(project.root, exclude=["data/"]).verdict == "block"


def test_vendored_and_ignored_files_do_not_count(project, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 10)
    project.write(MANY | {f"node_modules/{name}": "" for name in MANY} | {".gitignore": "data/\n"})
    project.write({"app.py": "size = 1\n"})
    assert probata.audit(project.root).verdict == "pass"


@pytest.mark.parametrize("revisions", [None, "HEAD~1..HEAD"])
def test_a_diff_has_the_same_limit(project, monkeypatch, revisions):
    monkeypatch.setattr(limits, "FILES", 10)
    project.commit(MANY)
    project.commit({"app.py": project.flaw})
    with pytest.raises(probata.UsageError, match="shop has more than 10 files"):
        probata.audit_change(revisions, repository=project.root)
    assert probata.audit_change("HEAD~1..HEAD", repository=project.root, exclude=["data/"]).verdict == "block"


def test_too_much_text_is_refused(project, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 1_000_000)
    project.commit({})
    project.commit({f"{number}.py": f"# {number}\n" * 100_000 for number in range(3)})
    with pytest.raises(probata.UsageError, match="shop has more than 1 MB of text"):
        probata.audit(project.root)
    with pytest.raises(probata.UsageError, match="shop has more than 1 MB of text"):
        probata.audit_change("HEAD~1..HEAD", repository=project.root)


def test_a_patch_of_60_mb_is_refused():
    with pytest.raises(probata.UsageError, match="The patch is larger than 50 MB"):
        probata.audit_change(patch=b"--- a/a.py\n+++ b/a.py\n" + b"+\n" * 30_000_000)


def test_a_small_patch_cannot_stand_for_huge_files(project):
    hunk = "--- a/{0}.py\n+++ b/{0}.py\n@@ -1999990 +1999990 @@\n-a = 1\n+a = 2\n"
    project.write({"far.patch": "".join(map(hunk.format, range(1_000)))})
    done = project.run("diff", "--patch", "far.patch")
    assert done.returncode == 2
    assert "more than 10,000,000 lines in all" in done.stderr


@pytest.mark.parametrize("setting", ['baseline = "named"', 'rules = ["named"]'])
def test_a_pipe_that_the_settings_name_is_not_waited_for(project, setting):
    project.write({"probata.toml": setting})
    os.mkfifo(project / "named")
    done = project.run("scan")
    assert done.returncode == 2
    assert "named is a pipe that nothing writes to" in done.stderr


@pytest.mark.parametrize("option", ["--baseline", "--rules"])
def test_a_named_file_without_end_is_refused(project, option):
    done = project.run("scan", option, "/dev/zero")
    assert (done.returncode, done.stderr) == (2, "probata: /dev/zero is larger than 50 MB. Check the path.\n")
