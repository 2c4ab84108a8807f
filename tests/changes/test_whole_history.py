"""`scan --history` finds each secret once, at the commit that brought it."""

import pytest

import probata

FIRST, SECOND = (
    "ghp" + "_" + body
    for body in ("k3Rt8Wq1Zx5Vb7Nm2Lp9Hs4Jd6Fg0Ya3Ce8U", "Tz7Qw2Er5Yu8Io1Pa4Sd6Fg9Hj3Kl0Xc2Vb5")
)


def scan(folder, **options):
    return probata.audit(folder, history=True, only=["secret_leak"], **options)


def commit(repo, files):
    repo.commit(files)
    return repo.git("rev-parse", "--short=12", "HEAD").decode().strip()


def test_each_value_is_told_once_with_its_commit_and_whether_it_remains(repo):
    first = commit(repo, {"a.py": f'TOKEN = "{FIRST}"\n'})
    second = commit(repo, {"a.py": None, "b.py": f'\nTOKEN = "{FIRST}"\n', "c.py": f'KEY = "{SECOND}"\n'})
    commit(repo, {"b.py": "size = 1\n"})
    report = scan(repo.root)
    found = {one.path: (one.commit, one.why.partition(". ")[0]) for one in report.findings}
    assert found["a.py"] == (first, f"Commit {first} brought it, and only the history still has it")
    assert (sorted(found), found["c.py"][0], report.verdict) == (["a.py", "c.py"], None, "block")
    assert any(f"Commit {second} brought it, and it is still there" in one.why for one in report.findings)
    assert not any(value in repr(report) for value in (FIRST, SECOND))


def test_another_branch_is_searched_and_another_folder_is_not(repo):
    commit(repo, {"web/app.py": "size = 1\n"})
    repo.git("switch", "--create", "old")
    commit(repo, {"web/keys.py": f'TOKEN = "{FIRST}"\n', "api/keys.py": f'TOKEN = "{SECOND}"\n'})
    repo.git("switch", "main")
    assert [one.path for one in scan(repo / "web").findings] == ["keys.py"]


def test_a_revoked_secret_is_dismissed_and_a_plain_scan_does_not_call_that_stale(repo):
    commit(repo, {"a.py": f'TOKEN = "{FIRST}"\n'})
    commit(repo, {"a.py": "size = 1\n"})
    prefix = scan(repo.root).findings[0].fingerprint[:8]
    assert repo.run("triage", prefix, "--history", "--as", "accepted", "--reason", "Revoked").returncode == 0
    assert (scan(repo.root).verdict, probata.audit(repo.root).ignored_suppressions) == ("pass", ())


def test_a_shallow_clone_does_not_pass(repo, tmp_path):
    commit(repo, {"a.py": f'TOKEN = "{FIRST}"\n'})
    commit(repo, {"a.py": "size = 1\n"})
    repo.git("clone", "--depth", "1", repo.root.as_uri(), tmp_path / "clone")
    assert scan(tmp_path / "clone").exit_code == 3


def test_a_folder_with_no_repository_is_told_so(tmp_path):
    (tmp_path / "a.py").write_text("size = 1\n")
    with pytest.raises(probata.UsageError, match="repository"):
        scan(tmp_path)
