import os
from importlib.metadata import version

import pytest

from probata.cli import main


def test_the_version_is_the_installed_one(probata):
    assert probata("--version").stdout == f"probata {version('probata')}\n"


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_help_lists_the_commands_without_loading_the_engine(probata, arguments):
    result = probata(*arguments, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert all(command in result.stdout for command in ("scan", "rules", "explain", "doctor"))
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"rich", "tree_sitter", "probata.pipeline"})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["scna"], "Did you mean scan?"),
        (["explain"], "Missing argument"),
        (["scan", "--jobz", "2"], "--jobs"),
        (["scan", "--format", "xml"], "'sarif'"),
        (["scan", "--timeout", "soon"], "--timeout"),
        (["scan", ""], "target is empty"),
        (["scan", "--output", "report.pdf"], ".txt, .json, .sarif"),
        (["scan", "--output", "new\nfolder/report.json"], "Create it first"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(probata, arguments, words):
    result = probata(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert words in line


def test_a_report_is_never_written_through_a_link(probata, tmp_path):
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "report.json").symlink_to("notes")
    assert probata("scan", "--output", "report.json").returncode == 2
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize("argument", ["rules", "--help"])
def test_a_closed_pipe_is_not_an_error(probata, argument):
    reader, writer = os.pipe()
    os.close(reader)
    result = probata(argument, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("error", "code", "lines"),
    [(RuntimeError("two\nlines"), 3, 1), (BrokenPipeError(), 3, 1), (KeyboardInterrupt(), 130, 0)],
)
def test_a_crash_is_one_line_and_an_interruption_is_quiet(monkeypatch, capsys, error, code, lines):
    def fail(extensions):
        raise error

    monkeypatch.setattr("probata.catalog.load_catalog", fail)
    with pytest.raises(SystemExit) as end:
        main(["rules"])
    assert (end.value.code, len(capsys.readouterr().err.splitlines())) == (code, lines)
