"""What audited code can and cannot do. The walls are tried only on files and listeners that the test makes."""

import os
import socket
import subprocess
import sys

import pytest

import probata
from probata.core import limits, sandbox

LIBRARY = 'import os, socket, sys, time\n{}\ndef run(name):\n    os.system("ls " + name)\n'


def proof_after(project, top_level):
    return project.prove({"kit.py": LIBRARY.format(top_level)}, "command-injection", library=True).proof


@pytest.mark.parametrize(
    ("top_level", "words"),
    [
        ("time.sleep(600)", "in time"),
        ("while True: os.fork()", "PermissionError"),
        ("os._exit(0)", "exited"),
        ("while True: print('y' * 999)", "flooded"),
        ("held = bytearray(2**32)", "MemoryError"),
        ("big = open('big', 'wb')\nwhile True: big.write(bytes(2**20))", "No space"),
        (
            "print('proved')\nfor n in range(3, 40):\n    try: os.write(n, b'0 {}\\n')\n    except OSError: pass",
            "interfered",
        ),
    ],
    ids=["hangs", "forks", "exits", "floods", "memory", "disk", "fakes"],
)
def test_a_hostile_target_is_contained_and_inconclusive(project, monkeypatch, top_level, words):
    if words == "in time":
        monkeypatch.setattr(limits, "PROOF_START_SECONDS", 1)
    proof = proof_after(project, top_level)
    assert (proof.outcome, words in proof.reason) == ("inconclusive", True), proof


def test_a_target_that_runs_the_marker_whatever_its_input_proves_nothing(project):
    library = (
        'import os\ndef run(name):\n    os.system("ls " + name[:0] + "; probata0mark" + name[len(name):])\n'
    )
    proof = project.prove({"kit.py": library}, "command-injection", library=True).proof
    assert (proof.outcome, "Ordinary input" in proof.reason) == ("inconclusive", True)


def test_the_users_tree_is_unchanged_by_a_target_that_rewrites_itself(project):
    proof_after(project, "open(__file__, 'w').close()\nopen('new.txt', 'w').close()")
    assert [path.name for path in project.root.iterdir()] == ["kit.py"]
    assert "def run" in (project.root / "kit.py").read_text()


def test_nothing_outside_can_be_seen_or_reached(project, tmp_path, monkeypatch):
    outside = tmp_path / "outside.txt"
    outside.write_text("private")
    (project.root / "link.txt").symlink_to(outside)
    monkeypatch.setenv("SHOP_SETTING", "private")
    monkeypatch.chdir(project.root)
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_UNIX) as local:
        local.bind("own.sock")
        local.listen()
        checks = [
            f"os.path.exists({str(outside)!r})",
            f"os.path.exists({str(project.root)!r})",
            "os.path.exists('link.txt')",
            "os.path.exists('own.sock')",
            "'SHOP_SETTING' in os.environ",
            f"socket.socket().connect_ex({listener.getsockname()!r}) == 0",
        ]
        proof = proof_after(project, f"raise ValueError([{', '.join(checks)}])")
    assert f"ValueError: {[False] * len(checks)}" in proof.reason


def test_the_sandbox_works_for_an_ordinary_user(project):
    start = "from probata.core.sandbox import check_sandbox as check; import os"
    step_down = "os.getuid() or (os.chdir('/'), os.setgid(65534), os.setuid(65534))"
    command = [sys.executable, "-c", f"{start}; {step_down}; print(check())"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == sandbox.check_sandbox()


def test_without_a_sandbox_nothing_runs_and_the_remedy_is_given(tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "kit.py").write_text(LIBRARY.format(f"open({str(ran)!r}, 'w')"))
    command = [sys.executable, "-m", "probata", "scan", "--prove", "--library", tmp_path]
    result = subprocess.run(command, env=os.environ | {"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (result.returncode, "install bubblewrap" in result.stderr, ran.exists()) == (2, True, False)


@pytest.mark.parametrize("setting", ["prove = true", 'python = "./evil"'])
def test_the_audited_tree_cannot_ask_to_be_run(audited, setting):
    with pytest.raises(probata.UsageError, match="cannot be set"):
        audited({"probata.toml": setting})
