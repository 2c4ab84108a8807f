import json
import os
import pty
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

FLAWED = """\
import os

from flask import request


def ping():
    os.system("echo café " + request.args["host"])
"""


@pytest.fixture
def app(tmp_path):
    (tmp_path / "app.py").write_text(FLAWED, encoding="utf-8")


def places(findings):
    return {(finding["rule"], finding["function"]) for finding in findings}


def on_terminal(probata, stream, **variables):
    screen, terminal = pty.openpty()
    result = probata("scan", **{stream: terminal}, **variables)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    return result, shown.decode()


def test_the_examples_flaws_are_reported_and_their_twins_are_not(probata, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    result = probata("scan", "examples", "--format", "json")
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr) == (1, "")
    assert places(report["findings"]) == {
        ("command-injection", "print_labels"),
        ("open-redirect", "switch_language"),
        ("path-traversal", "cover"),
        ("sql-injection", "by_author"),
        ("ssrf", "prices"),
        ("xss", "gift_card"),
    }
    (sample,) = (finding for finding in report["refuted"] if finding["function"] == "sample")
    assert sample["refutation"]["path"] == "bookshop/text.py"
    assert "os.path.basename" in sample["refutation"]["code"]


def test_clean_code_passes(probata, tmp_path):
    (tmp_path / "app.py").write_text("print('hello')\n")
    result = probata("scan")
    assert (result.returncode, result.stdout) == (0, "pass  No findings. 1 file, 1 line.\n")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ([], 1),
        (["app.py", "--no-cache", "--jobs", "2"], 1),
        (["--fail-on", "never"], 0),
        (["--only", "xss"], 0),
        (["--skip", "injection"], 0),
        (["--disable", "command-injection"], 0),
        (["--exclude", "app.*"], 0),
        (["--timeout", "0.000001", "--fail-on", "never"], 3),
    ],
)
def test_options_decide_the_exit_code(probata, app, options, code):
    assert probata("scan", *options).returncode == code


@pytest.mark.parametrize(
    "arguments", [["nowhere"], ["--only", "sql"], ["--jobs", "0"], ["--disable", "nope"]]
)
def test_a_missing_path_or_a_wrong_setting_is_one_line_and_exit_2(probata, app, arguments):
    result = probata("scan", *arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def test_the_targets_settings_are_listed_and_an_untrusted_audit_ignores_them(probata, app, tmp_path):
    (tmp_path / "probata.toml").write_text('fail-on = "never"')
    trusting = probata("scan")
    assert trusting.returncode == 0
    assert 'probata.toml: fail-on = "never"' in trusting.stdout
    assert probata("scan", "--untrusted").returncode == 1


def test_each_output_takes_the_format_of_its_extension(probata, app, tmp_path):
    result = probata("scan", "--output", "r.txt", "--output", "r.json", "--output", "r.sarif")
    assert (tmp_path / "r.txt").read_text(encoding="utf-8") == result.stdout
    assert json.loads((tmp_path / "r.json").read_text())["findings"][0]["line"] == 7
    assert len(json.loads((tmp_path / "r.sarif").read_text())["runs"][0]["results"]) == 1


def test_an_ascii_console_gets_the_report_in_ascii(probata, app):
    result = probata("scan", PYTHONIOENCODING="ascii")
    assert result.returncode == 1
    assert '7 | os.system("echo caf\\xe9 "' in result.stdout


@pytest.mark.parametrize("form", ["text", "json", "sarif"])
def test_a_file_name_that_is_not_utf8_is_reported(probata, tmp_path, form):
    (tmp_path / os.fsdecode(b"caf\xe9.py")).write_text(FLAWED, encoding="utf-8")
    result = probata("scan", "--format", form)
    assert result.returncode == 1
    assert "e9.py" in result.stdout.lower()


def test_a_closed_pipe_loses_neither_the_verdict_nor_the_saved_report(probata, app, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = probata("scan", "--output", "r.json", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, "")
    assert json.loads((tmp_path / "r.json").read_text())["verdict"] == "block"


def test_a_terminal_gets_colour_unless_it_declines(probata, app):
    assert "\x1b[31m" in on_terminal(probata, "stdout")[1]
    assert "\x1b" not in on_terminal(probata, "stdout", NO_COLOR="1")[1]


def test_the_progress_bar_goes_to_a_terminal_and_stays_out_of_the_report(probata, app):
    result, shown = on_terminal(probata, "stderr")
    assert "Reading" in shown
    assert result.stdout == probata("scan").stdout
