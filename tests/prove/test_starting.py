"""What a program needs in order to start, and what is said when it does not."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import probata
from probata.core import limits

APP = """\
import os
from flask import Flask, request

app = Flask(__name__)
{start}

@app.get("/do")
def do():
    {first}
    os.system("ls " + request.args["name"])
    return "done"
"""
RULE = "command-injection"


def app(start="", first="pass"):
    return {"app.py": APP.format(start=start, first=first)}


def test_a_request_that_stops_short_of_the_sink_says_where(project):
    proof = project.prove(app(first='if os.getpid(): return "closed", 409'), RULE).proof
    assert (proof.outcome, proof.reason) == (
        "inconclusive",
        "The request got as far as app.py:9, and was answered with `409`.",
    )


def test_a_migration_that_hangs_is_named(project, monkeypatch):
    monkeypatch.setattr(limits, "PROOF_START_SECONDS", 6)
    files = app("import migrate") | {"migrate.py": "import time\ntime.sleep(600)"}
    proof = project.prove(files, RULE).proof
    assert (proof.outcome, "in time, and was still at migrate.py:2" in proof.reason) == ("inconclusive", True)


def test_a_missing_folder_is_made_in_the_copy_alone(project):
    assert project.prove(app('open("logs/app.log", "w")'), RULE).evidence == "executed"
    assert not (project.root / "logs").exists()


def test_a_made_up_variable_turns_no_check_off(project):
    files = app('IS_OPEN = os.environ["DISABLE_CHECKS"]', 'if not IS_OPEN: return "", 403')
    assert project.prove(files, RULE).proof.outcome == "inconclusive"


NEEDY = app(
    'assert os.getenv("REGION") == "north"',
    'if not (os.path.exists("ready") and request.args.get("unit", "").isalpha()): return "", 400',
) | {"tools.py": 'def make():\n    open("ready", "w").close()'}
SETUP = 'prepare = ["tools:make"]\n[environment]\nREGION = "north"\n[fields]\nunit = "kg"\n'


def test_a_set_up_file_supplies_what_cannot_be_guessed(project, tmp_path):
    assert "--proof-setup" in project.prove(NEEDY, RULE).proof.reason
    (setup := tmp_path / "setup.toml").write_text(SETUP, encoding="utf-8-sig", newline="\r\n")
    proof = project.prove(NEEDY, RULE, proof_setup=setup).proof
    assert probata.replay(proof.experiment, project.root, proof_setup=setup).outcome == "proved"


def test_the_audited_tree_cannot_name_a_set_up_file(project):
    project.write(app() | {"probata.toml": 'proof-setup = "own.toml"', "own.toml": ""})
    with pytest.raises(probata.UsageError, match="proof-setup"):
        probata.audit(project.root, prove=True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("enviroment = {}", "unknown field `enviroment`"),
        ("prepare = 'tools:make'", "Expected `array`"),
        ("application = 'rm -r x'", "application"),
        ("[fields", "line 1|end of document"),
        ("version = 2", "Upgrade"),
    ],
)
def test_a_mistake_in_a_set_up_file_is_named_before_anything_runs(project, tmp_path, text, words):
    (setup := tmp_path / "setup.toml").write_text(text)
    with pytest.raises(probata.UsageError, match=words):
        probata.audit(project.root, prove=True, proof_setup=setup)


LIBRARY = {"kit.py": "import os, only_here\ndef run(name):\n    os.system('ls ' + name)\n"}


@pytest.fixture
def environment(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.root / ".venv"], check=True)
    packages = sysconfig.get_path("purelib", "venv", {"base": project.root / ".venv"})
    Path(packages, "only_here.py").touch()
    return project.root / ".venv"


def test_the_projects_own_environment_is_found(project, environment):
    assert project.prove(LIBRARY, RULE, library=True).evidence == "executed"


@pytest.mark.parametrize("trick", ["a link", "a home", "an untrusted tree"])
def test_an_environment_that_would_bring_in_other_folders_is_passed_over(
    project, environment, tmp_path, trick
):
    (private := tmp_path / "private" / "bin").mkdir(parents=True)
    if trick == "a link":
        (environment / "lib64").unlink(missing_ok=True)
        (environment / "lib64").symlink_to(private)
    elif trick == "a home":
        (environment / "pyvenv.cfg").write_text(f"home = {private}\n")
    finding = project.prove(LIBRARY, RULE, library=True, untrusted=trick == "an untrusted tree")
    assert "`only_here` is missing" in finding.proof.reason


def test_a_proof_of_the_first_release_still_verifies(project):
    saved = json.loads(
        """{"version": 1, "rule": "command-injection", "language": "python", "path": "app.py", "function": "do",
        "method": "GET", "route": "/do", "others": [["name", "7431"]], "operation": "os.system",
        "input": {"payload": "1; probata0mark", "place": "query", "keys": ["name"], "encoding": "text"}}"""
    )
    project.write(app())
    assert probata.replay(saved, project.root).outcome == "proved"
    project.write(app(first='if not request.args["name"].isalnum(): return "", 400'))
    assert probata.replay(saved, project.root).outcome == "not_shown"
