import pytest

from probata.core.errors import UsageError
from probata.core.report import Category
from probata.core.settings import Settings
from probata.targets import Choices, open_target


def resolve(tree, target=".", **overrides):
    (tree / target).mkdir(exist_ok=True)
    choices = Choices(overrides)
    open_target([tree / target], choices, {".py"})
    return choices.settings, choices.listed


def complaint(tree, **overrides):
    with pytest.raises(UsageError) as error:
        resolve(tree, **overrides)
    assert "\n" not in str(error.value)
    return str(error.value)


def test_nothing_given_means_the_defaults(tree):
    assert resolve(tree, fail_on=None, only=(), exclude=[], library=None) == (Settings(), ())


def test_the_caller_beats_the_environment_which_beats_the_file(tree, monkeypatch):
    tree.write({"probata.toml": 'version = 1\nfail-on = "never"\nlibrary = true\nskip = ["xss"]'})
    monkeypatch.setenv("PROBATA_FAIL_ON", "low")
    monkeypatch.setenv("PROBATA_LIBRARY", "yes")
    settings, listed = resolve(tree, library=False)
    assert settings == Settings(fail_on="low", library=False, skip=(Category.XSS,))
    assert listed == ('probata.toml: skip = ["xss"]',)


def test_plain_strings_are_accepted(tree, monkeypatch):
    monkeypatch.setenv("PROBATA_EXCLUDE", "my docs/, ./build")
    settings, _ = resolve(tree, only="xss, crypto-weak", fail_on="Medium", jobs="2", timeout=5)
    assert settings == Settings(
        only=(Category.XSS, Category.CRYPTO_WEAK),
        fail_on="medium",
        jobs=2,
        timeout=5.0,
        exclude=("my docs/", "/build"),
    )


def test_the_nearest_file_that_has_settings_wins(repository):
    repository.write({"pyproject.toml": "[tool.probata]\nlibrary = true", "api/pyproject.toml": "[project]"})
    assert resolve(repository, "api") == (Settings(library=True), ("../pyproject.toml: library = true",))


def test_settings_above_the_repository_are_not_read(repository):
    repository.write({"../probata.toml": "library = true"})
    assert resolve(repository) == (Settings(), ())


def test_a_files_patterns_keep_their_meaning_when_a_subfolder_is_audited(repository):
    repository.write("src/a.py", {"probata.toml": 'exclude = ["src/gen/", "/old", "*_pb2.py", "**/x/y"]'})
    assert resolve(repository, "src")[0].exclude == ("/gen/", "*_pb2.py", "/**/x/y")


def test_an_untrusted_trees_settings_are_not_even_parsed(tree):
    tree.write({"probata.toml": "not toml"})
    assert resolve(tree, untrusted=True) == (Settings(untrusted=True), ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_settings_file_may_be_saved_on_windows(tree, encoding):
    tree.write({"probata.toml": 'exclude = ["données/"]\r\nlibrary = true\r\n'.encode(encoding)})
    assert resolve(tree)[0] == Settings(exclude=("données/",), library=True)


def test_a_broken_pyproject_matters_only_if_it_configures_the_audit(tree):
    tree.write({"pyproject.toml": "[project\n"})
    assert resolve(tree) == (Settings(), ())
    tree.write({"pyproject.toml": "[project\n[tool.probata]\nlibrary = true"})
    assert "pyproject.toml is not valid TOML" in complaint(tree)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('fail-on = "hihg"', "Did you mean high?"),
        ('failon = "low"', "Did you mean fail-on?"),
        ('only = ["sql"]', "Use one of: injection, xss"),
        ("exclude = 3", "Use a string or a list"),
        ('exclude = ["!"]', "is not a pattern"),
        ('library = "perhaps"', "Use true or false"),
        ("jobs = 4", "Use --jobs"),
        ('model = "x"', "cannot be set by the audited tree"),
        ("version = 2", "Write version = 1"),
        ('fail-on = "low"\nfail_on = "high"', "set twice"),
        ("library = ", "line 1"),
    ],
)
def test_a_wrong_file_gets_one_line_with_its_name_and_the_remedy(tree, text, words):
    tree.write({"probata.toml": text})
    message = complaint(tree)
    assert message.startswith("probata.toml")
    assert words in message


@pytest.mark.parametrize(
    ("variable", "value"),
    [("PROBATA_JOBS", "0"), ("PROBATA_TIMEOUT", "nan"), ("PROBATA_SKIP", "all"), ("PROBATA_FAILON", "low")],
)
def test_a_wrong_variable_is_named(tree, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert complaint(tree).startswith(variable)


def test_a_variable_that_only_shares_the_prefix_is_left_alone(tree, monkeypatch):
    monkeypatch.setenv("PROBATA_VERSION", "0.1.0")
    assert resolve(tree) == (Settings(), ())


def test_a_wrong_argument_is_named(tree):
    assert complaint(tree, jobs=0).startswith("--jobs")


def test_settings_that_leave_nothing_to_audit_are_refused(tree):
    assert "no category" in complaint(tree, only="xss", skip="xss")
