import re

from probata.evaluation.shelf import DATA


def test_a_whole_installation_passes_every_check(probata):
    probata("db", "import", DATA / "advisories")
    result = probata("doctor")
    assert result.returncode == 0
    # The test's own cache has no toolchain, though the path may.
    assert set(re.findall(r"(?m)^missing +(\w+)", result.stdout)) <= {"Solidity"}
    assert "ok       Extras" in result.stdout


def test_missing_git_gets_a_remedy_but_does_not_stop_audits(probata, tmp_path):
    result = probata("doctor", PATH=str(tmp_path))
    assert result.returncode == 0
    assert "missing  git" in result.stdout
    assert "install" in result.stdout


def test_a_broken_grammar_gets_the_command_that_mends_it(probata, tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/tree_sitter_python.py").write_text("raise ImportError('damaged')")
    result = probata("doctor", PYTHONPATH=str(tmp_path / "broken"))
    assert result.returncode == 2
    assert "pip install --force-reinstall tree-sitter tree-sitter-python" in result.stdout
