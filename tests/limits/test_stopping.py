import json
import os
import signal
import time

import psutil
import pytest

LONG = "size = 1\n" + "size = size + 1\n" * 12_000


def workers_of(process):
    """Waits until the audit has two."""
    while process.poll() is None:
        try:
            children = psutil.Process(process.pid).children()
            if len(found := [one for one in children if "probata" in " ".join(one.cmdline()[:4])]) > 1:
                return found
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.005)
    pytest.fail(f"the audit ended without workers: {process.stderr.read()}")


@pytest.mark.parametrize("command", ["scan", "diff"])
@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["Ctrl-C", "SIGTERM"]
)
def test_a_stopped_audit_leaves_no_process_and_no_file(project, command, send, number):
    project.commit({})
    project.write({f"part{number}.py": f"{LONG}# {number}\n" for number in range(8)})
    with project.start(command, "--jobs=2") as process:
        workers = workers_of(process)
        send(process.pid, number)
        send(process.pid, number)
        assert (*process.communicate(), process.returncode) == ("", "", 130)
    assert [worker for worker in workers if worker.is_running()] == []
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
    assert list(project.scratch.iterdir()) == []


def test_a_worker_that_is_killed_costs_one_file_and_the_report_says_so(project):
    padding = "# a line that makes the file worth a worker\n" * 3_000
    project.write({f"part{number}.py": project.flaw + padding for number in range(4)})
    with project.start("scan", "--jobs=2", "--format=json") as process:
        victim = workers_of(process)[0]
        # Once it has started to run, it has been given its first file.
        while sum(victim.cpu_times()[:2]) < 0.03:
            time.sleep(0.002)
        victim.kill()
        report = json.loads(process.communicate()[0])
    (lost,) = report["skipped"]
    assert (process.returncode, lost["kind"]) == (3, "crashed")
    assert sorted([lost["path"], *(one["path"] for one in report["findings"])]) == [
        f"part{n}.py" for n in range(4)
    ]


def test_a_crash_in_one_language_keeps_what_was_found_in_another(audited, project, monkeypatch):
    monkeypatch.setattr("probata.languages.rust.linker.RustLinker.__init__", lambda *_: 1 / 0)
    report = audited({"main.rs": "fn main() {}\n", "views.py": project.flaw})
    assert [one.rule for one in report.findings] == ["command-injection"]
    assert [one.reason for one in report.skipped] == ["the analysis failed with ZeroDivisionError"]
    assert not report.complete
