"""Proofs as tests, `probata verify`, and proofs in a diff and on the scoreboard."""

import json
import subprocess
import sys

import pytest

APP = """\
import os, shlex
from flask import Flask, request
app = Flask(__name__)
@app.get("/list")
def listing():
    os.system("ls " + request.args["folder"])
    return ""
"""
MENDED = APP.replace('request.args["folder"]', 'shlex.quote(request.args["folder"])')
VERSION_1 = """
EXPERIMENT = {
    'version': 1, 'rule': 'command-injection', 'language': 'python', 'path': 'app.py', 'function': 'listing',
    'method': 'GET', 'route': '/list', 'others': (('folder', '7431'),), 'operation': 'os.system',
    'input': {'payload': '1; probata0mark', 'place': 'query', 'keys': ('folder',), 'encoding': 'text'},
}
"""


def run(project, *arguments, module="probata"):
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, cwd=project.root, capture_output=True, encoding="utf-8")


def test_a_saved_proof_fails_until_the_flaw_is_mended(project):
    project.write({"app.py": APP})
    scan = run(project, "scan", "--proofs-dir", "../proofs", "--lang", "en")
    assert "executed" in scan.stdout
    assert "saw ls 1; probata0mark" in scan.stdout
    for code, expected in ((APP, 1), ("\n\n" + APP, 1), (MENDED, 0)):
        project.write({"app.py": code})
        assert run(project, "verify", "../proofs").returncode == expected
    assert run(project, "../proofs", module="pytest").returncode == 0
    project.write({"app.py": APP})
    assert run(project, "../proofs", module="pytest").returncode == 1


@pytest.mark.parametrize(
    "code", ["import depot_client\n" + APP, APP.replace("/list", "/moved"), "def broken(:"]
)
def test_a_proof_that_cannot_run_is_not_taken_for_mended(project, code):
    project.write({"app.py": code, "proofs/test_a.py": VERSION_1})
    assert run(project, "verify", "proofs").returncode == 3


def test_a_proof_of_version_1_still_runs_and_its_file_never_does(project, tmp_path):
    project.write({"app.py": APP, "proofs/test_a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{VERSION_1}"})
    assert run(project, "verify", "proofs").returncode == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        ("", [], "no proof"),
        ("EXPERIMENT = dict(a=1)", [], "not plain data"),
        (VERSION_1.replace("'version': 1", "'version': 2"), [], "Upgrade"),
        (VERSION_1.replace("command-injection", "weak-hash"), [], "no rule with proofs"),
        (VERSION_1, ["--python", "absent/python"], "not a program"),
    ],
    ids=range(5),
)
def test_wrong_input_gets_one_line(project, text, arguments, words):
    project.write({"proofs/test_a.py": text})
    result = run(project, "verify", "proofs", *arguments)
    assert (result.returncode, result.stderr.count("\n"), words in result.stderr) == (2, 1, True)


def test_a_diff_runs_the_commit_and_not_the_working_tree(project):
    project.write({"app.py": APP})
    identity = ["-c", "user.name=Probata", "-c", "user.email=probata@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Add"]):
        subprocess.run(["git", *identity, *arguments], cwd=project.root, check=True, capture_output=True)
    project.write({"app.py": MENDED})
    result = run(project, "diff", "HEAD~1..HEAD", "--prove", "--format", "markdown", "--lang", "en")
    assert "Exploitable: yes. A run proved it:" in result.stdout


def test_the_scoreboard_counts_a_proof_that_holds_again(project):
    label = {"repo": "case", "file": "app.py", "line_start": 6, "line_end": 6, "cwe": 78, "label": "vuln"}
    project.write({"case/app.py": APP, "labels.jsonl": json.dumps(label)})
    result = json.loads(run(project, "eval", "run", "labels.jsonl", "--prove", "--format", "json").stdout)
    assert result["stages"]["proved"]["tp"] == 1


def test_a_saved_proof_holds_no_random_literal_and_still_runs(project):
    hook, team = "c9Tq3Lx7WbZ1" + "mKd5RvY8nHf2", "Pq7sG6jE2a4U" + "oD0x8Zk3Nw1b"
    guard = f'    if request.args["team"] == "{team}":\n        os.system('
    flawed, mended = (
        code.replace("/list", f"/hooks/{hook}").replace("    os.system(", guard) for code in (APP, MENDED)
    )
    project.write({"app.py": flawed})
    scan = run(project, "scan", "--proofs-dir", "../proofs", "--format", "json")
    (saved,) = (project.root.parent / "proofs").glob("*.py")
    assert [text for text in (hook, team) if text in scan.stdout + saved.read_text()] == []
    for code, expected in ((flawed, 1), (mended, 0)):
        project.write({"app.py": code})
        assert run(project, "verify", "../proofs").returncode == expected
