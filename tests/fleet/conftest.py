import json
import os
import runpy
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

running = runpy.run_path(str(Path(__file__).parents[1] / "links/hub.py"))["running"]
PATIENCE = 120
"""Only so that a hang ends the suite."""


class Fleet:
    """A folder of small projects, and the real program run in it."""

    flaw = 'import os\nfrom flask import request\n\n\ndef view():\n    os.system("ls " + request.args["a"])\n'

    def __init__(self, root, scratch, started):
        self.root, self.scratch, self._started = root, scratch, started
        self.reports = root / "probata-reports"
        for name, text in {"shop": self.flaw, "blog": "size = 1\n"}.items():
            (root / name).mkdir(parents=True)
            (root / name / "app.py").write_text(text)

    def list(self, *targets):
        (self.root / "targets.txt").write_text("".join(f"{target}\n" for target in targets))

    def spawn(self, *arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return self._started.enter_context(
            _ended(subprocess.Popen(command, cwd=self.root, text=True, **streams))
        )

    def start(self, *arguments):
        return self.spawn("-m", "probata", "scan", "--targets", "targets.txt", *arguments)

    def run(self, *arguments):
        return self.finish(self.start(*arguments))

    @staticmethod
    def finish(process):
        output, errors = process.communicate(timeout=PATIENCE)
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def summary(self):
        return json.loads((self.reports / "summary.json").read_text())

    def files(self):
        return {file.name: file.read_bytes() for file in self.reports.iterdir() if file.is_file()}

    @staticmethod
    def offspring(process):
        return psutil.Process(process.pid).children(recursive=True)

    @staticmethod
    def until(condition):
        end = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < end
            time.sleep(0.02)
        return result

    def until_gone(self, processes):
        def is_gone(process):
            try:
                return process.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        assert processes
        self.until(lambda: all(map(is_gone, processes)) and not list(self.scratch.glob("probata-*")))


@contextmanager
def _ended(process):
    with process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def fleet(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "PROBATA_", "DASK_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setenv("PROBATA_LANG", "en")
    with ExitStack() as started:
        yield Fleet(tmp_path / "work", scratch, started)


@pytest.fixture
def hub(fleet, tmp_path, monkeypatch):
    """A GitHub on loopback with one flawed repository. While it is not open, an audit waits in mid-run."""
    (tmp_path / "hub").mkdir()
    with running(tmp_path / "hub") as hub:
        monkeypatch.setenv("PROBATA_GITHUB_API", hub.api)
        hub.commit({"app.py": fleet.flaw})
        yield hub
