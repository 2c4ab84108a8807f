"""Makes real commits, with the hook's entry as git's own pre-commit hook."""

import subprocess
from pathlib import Path

import pytest
import yaml

[HOOK] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_bytes())


@pytest.fixture
def commit(checkout):
    checkout.commit({"probata.toml": 'exclude = ["legacy/"]\n'})
    hook = checkout.root / ".git/hooks/pre-commit"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f"#!/bin/sh\nexec {HOOK['entry']}\n")
    hook.chmod(0o755)

    def run(*arguments):
        """Whether it was blocked for the flaw."""
        command = ["git", "commit", "--message=change", *arguments]
        done = subprocess.run(command, cwd=checkout.root, capture_output=True, text=True)
        assert done.returncode == 0 or "command-injection" in done.stderr, done.stderr
        return "blocked" if done.returncode else "made"

    return run


def test_the_hook_takes_no_names_and_runs_for_a_deletion_too():
    assert (HOOK["pass_filenames"], HOOK["always_run"]) == (False, True)


@pytest.mark.parametrize(("flaw_is_staged", "result"), [(True, "blocked"), (False, "made")])
def test_only_what_is_staged_counts(checkout, commit, flaw, flaw_is_staged, result):
    checkout.write({"app.py": flaw if flaw_is_staged else "x = 2\n"})
    checkout.git("add", "app.py")
    checkout.write({"app.py": "x = 2\n" if flaw_is_staged else flaw})
    assert commit() == result


@pytest.mark.parametrize("argument", ["--all", "app.py"])
def test_what_the_commit_itself_stages_counts(checkout, commit, flaw, argument):
    checkout.write({"app.py": flaw})
    assert commit(argument) == "blocked"


def test_the_committed_excludes_hold_and_new_ones_do_not(checkout, commit, flaw):
    checkout.write({"legacy/view.py": flaw})
    checkout.git("add", "--all")
    assert commit() == "made"
    checkout.write({"app.py": flaw, "probata.toml": 'exclude = ["*.py"]\n'})
    assert commit("--all") == "blocked"


@pytest.mark.parametrize(
    ("refs", "code"), [({}, 1), ({"FROM": "HEAD~2", "TO": "HEAD"}, 1), ({"FROM": "HEAD~1", "TO": "HEAD"}, 0)]
)
def test_a_run_of_pre_commit_with_nothing_staged_audits_its_range_or_all_files(
    checkout, flaw, monkeypatch, refs, code
):
    for files in ({"a.py": "x = 1\n"}, {"app.py": flaw}, {"a.py": "x = 2\n"}):
        checkout.commit(files)
    monkeypatch.setenv("PRE_COMMIT", "1")
    for end, ref in refs.items():
        monkeypatch.setenv(f"PRE_COMMIT_{end}_REF", ref)
    assert subprocess.run(HOOK["entry"].split(), cwd=checkout.root, capture_output=True).returncode == code


def test_an_empty_commit_is_not_blocked_for_an_old_flaw(checkout, flaw, monkeypatch, request):
    checkout.commit({"app.py": flaw})
    commit = request.getfixturevalue("commit")
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert commit("--allow-empty") == "made"
