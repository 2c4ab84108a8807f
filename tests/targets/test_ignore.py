import pytest

from probata.core.messages import say
from probata.core.report import Skip, SkipKind

FILES = [
    "a.py",
    "keep.py",
    "build/a.py",
    "build/keep.py",
    "build/deep/keep.py",
    "src/a.py",
    "src/build/a.py",
    "src/gen/a.py",
    "src/gen/keep.py",
    "src/with space.py",
]


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("build/", ""),
        ("/build", ""),
        ("build/\n!build/keep.py", ""),
        ("build/*\n!build/keep.py", ""),
        ("build/**\n!build/keep.py\n!build/deep/", ""),
        ("*\n!*/\n!keep.py", ""),
        ("a.py\n!src", ""),
        ("a.py/", ""),
        ("a.py", "!/a.py"),
        ("**/gen/*.py", "!keep.py"),
        ("build/", "!build/"),
        ("src/gen", "!gen/keep.py"),
        ("*k*e*p*.p?", "!*g*n*/*e*.py"),
        ("*w*t*[[:space:]]*e*", ""),
        ("*e*[[:digit:]]*p*y*", "[[:lower:][:digit:]][[:punct:]]py"),
        ("# a.py\n[z-a].py\nkeep.py\\\nwith\\ space.py  ", "gen/\r\n"),
    ],
)
def test_the_files_read_are_those_that_git_does_not_ignore(repository, outer, inner):
    repository.write(*FILES, {".gitignore": outer, "src/.gitignore": inner})
    listed = repository.git("ls-files", "-z", "--others", "--exclude-standard", "*.py").split("\0")[:-1]
    assert list(repository.read().files) == sorted(listed)


def test_a_pattern_that_would_backtrack_for_ever_is_still_applied(tree):
    kept, ignored = "a" * 100 + ".py", "a" * 100 + "b.py"
    tree.write(kept, ignored, {".gitignore": "*a" * 40 + "*b.py"})
    assert list(tree.read().files) == [kept]


def test_what_is_ignored_is_listed_once(tree):
    tree.write("app.py", "build/a.py", "build/b.py", {".gitignore": "build/\n*.log", "run.log": ""})
    assert tree.read().skipped == tuple(
        Skip(path, say("ignored by .gitignore"), SkipKind.EXCLUDED) for path in ("build", "run.log")
    )


def test_ignore_files_above_the_target_count(repository):
    repository.write(*FILES, {".gitignore": "/src/gen/\nbuild/"})
    assert list(repository.read("src").files) == ["a.py", "with space.py"]


def test_an_ignored_folder_is_read_when_it_is_the_target(repository):
    repository.write(*FILES, {".gitignore": "build/"})
    assert list(repository.read("build").files) == ["a.py", "deep/keep.py", "keep.py"]


@pytest.mark.parametrize("options", [[], ["--object-format=sha256"]])
@pytest.mark.parametrize("index", ["--index-version=2", "--index-version=4", "--split-index"])
def test_a_tracked_file_is_never_ignored(tree, options, index):
    tree.git("init", *options)
    tree.write("build/a.py", "build/deep/tracké.py", "build/deep/b.py", {".gitignore": "build/"})
    tree.git("add", "--force", "build/deep/tracké.py")
    tree.git("update-index", index)
    assert list(tree.read().files) == ["build/deep/tracké.py"]


def test_a_linked_work_tree_has_its_own_tracked_files(repository):
    repository.write("gen/a.py", {".gitignore": "gen/"})
    repository.git("add", "--force", ".")
    repository.git("commit", "-m", "Start")
    repository.git("worktree", "add", "../other")
    repository.write("../other/gen/b.py")
    assert list(repository.read("../other").files) == ["gen/a.py"]


def test_a_nested_repository_has_its_own_rules(repository):
    repository.write("a.py", "inner/a.py", "inner/b.py", {".gitignore": "a.py", "inner/.gitignore": "b.py"})
    repository.git("init", "inner")
    assert list(repository.read().files) == ["inner/a.py"]


def test_an_untrusted_audit_ignores_nothing(repository):
    repository.write("app.py", {".gitignore": "*"})
    assert list(repository.read(untrusted=True).files) == ["app.py"]


def test_the_repositorys_git_configuration_is_never_read(repository):
    repository.write("a.py", "b.py", {".gitignore": "*.py"})
    repository.git("add", "--force", "a.py")
    repository.git("config", "core.fsmonitor", f"touch {repository / 'ran'}; false")
    repository.git("config", "core.worktree", "missing")
    assert list(repository.read().files) == ["a.py"]
    assert not (repository / "ran").exists()


def test_without_git_nothing_that_might_be_tracked_is_ignored(repository, monkeypatch):
    repository.write("a.py", "b.py", {".gitignore": "*.py"})
    repository.git("add", "--force", "a.py")
    monkeypatch.setenv("PATH", str(repository / "no-programs"))
    assert list(repository.read().files) == ["a.py", "b.py"]
