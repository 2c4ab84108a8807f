import json
import os
import resource
import subprocess
import sys

import pytest

MEMORY = 2 * 2**30
PATIENCE = 300
"""Only so that a hang ends the suite."""


class Project:
    """A folder, and the real program run on it under a cap on memory."""

    flaw = 'import os\nfrom flask import request\n\n\ndef view():\n    os.system("ls " + request.args["a"])\n'

    def __init__(self, root, scratch):
        self.root, self.scratch = root, scratch

    def __truediv__(self, name):
        return self.root / name

    def write(self, files):
        for name, text in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_text(text)

    def git(self, *arguments):
        identity = ["-c", "user.name=Probata", "-c", "user.email=probata@example.com"]
        return subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True)

    def commit(self, files):
        self.write(files)
        for arguments in (["init"], ["add", "--all"], ["commit", "--allow-empty", "-m", "Change"]):
            self.git(*arguments)

    def start(self, *arguments, **options):
        def prepare():
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

        return subprocess.Popen(
            [sys.executable, "-m", "probata", *map(str, arguments)],
            cwd=self.root,
            env=os.environ | {"TMPDIR": str(self.scratch), "PROBATA_LANG": "en"},
            **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
            encoding="utf-8",
            preexec_fn=prepare,
            start_new_session=True,
        )

    def run(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            try:
                output, errors = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def report(self, *arguments):
        done = self.run(*arguments, "--format", "json")
        assert done.stderr == ""
        return json.loads(done.stdout)


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GIT_", "PROBATA_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in ("shop", "scratch"):
        (tmp_path / name).mkdir()
    yield Project(tmp_path / "shop", tmp_path / "scratch")
    assert list((tmp_path / "scratch").iterdir()) == []
