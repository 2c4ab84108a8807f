import os
import subprocess
import sys

import pytest
from msgspec import msgpack

from probata.core import limits
from probata.core.ir import Module
from probata.core.processes import Worker
from probata.languages.worker import Lowered, lowered
from probata.pipeline.finding import Share

FLAWED = "import os\nfrom flask import request\ndef view():\n    os.system(request.args['name'])\n"
PADDING = "# a line that makes the file worth a worker\n" * (limits.CHARACTERS_PER_WORKER // 40)
FILES = {f"app{number}.py": FLAWED + PADDING for number in range(3)}


def test_workers_give_the_same_report_as_one_process(audited):
    alone, together = audited(FILES, jobs=1, cache=False), audited(FILES, jobs=3, cache=False)
    assert len(alone.findings) == 3
    assert alone == together


def test_each_language_may_have_a_process_of_its_own(audited, monkeypatch):
    flaws = {
        "app.py": FLAWED,
        "app.php": '<?php\nsystem($_GET["name"]);\n',
        "app.rb": "class AppController < ApplicationController\n  def show = system(params[:name])\nend\n",
    }
    files = {path: text + PADDING * 3 for path, text in flaws.items()}
    shares, call = [], Worker.call
    monkeypatch.setattr(Worker, "call", lambda self, one: shares.append(one) or call(self, one))
    together = audited(files, jobs=4, cache=False)
    assert len([one for one in shares if isinstance(one, Share)]) == 3
    assert len(together.findings) == 3
    assert together == audited(files, jobs=1, cache=False)


def test_a_worker_that_dies_costs_one_file_and_the_audit_is_unfinished(audited, monkeypatch):
    call = Worker.call

    def killed_for_one_file(self, argument):
        if isinstance(argument, list) and ("app1.py", FILES["app1.py"]) in argument:
            self.kill()
        return call(self, argument)

    monkeypatch.setattr(limits, "CHARACTERS_PER_BATCH", 10**9)
    monkeypatch.setattr(Worker, "call", killed_for_one_file)
    report = audited(FILES, jobs=2)
    assert [finding.path for finding in report.findings] == ["app0.py", "app2.py"]
    assert [(skip.path, skip.kind) for skip in report.skipped] == [("app1.py", "crashed")]
    assert report.exit_code == 3


def test_a_worker_imports_nothing_from_the_audited_folder(tmp_path, monkeypatch):
    (tmp_path / "msgspec.py").write_text("raise SystemExit('audited code ran')")
    monkeypatch.chdir(tmp_path)
    process = Worker(lowered)
    try:
        (encoded,) = process.call([("app.py", FLAWED)])
        assert isinstance(msgpack.decode(encoded, type=Lowered).module, Module)
    finally:
        process.stop()


@pytest.mark.parametrize("fixtures", ["flow", "libraries"])
def test_the_report_does_not_depend_on_the_hash_seed(fixtures, request):
    command = [sys.executable, "-m", "probata", "scan", "--no-cache", "--format", "json"]
    folder = request.config.rootpath / "tests" / "fixtures" / fixtures
    reports = {
        subprocess.run(
            [*command, folder], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True
        ).stdout
        for seed in ("1", "2", "3")
    }
    (report,) = reports
    assert b"command-injection" in report
