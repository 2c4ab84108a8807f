import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest

from probata.fleet import cluster, limits
from probata.fleet.jobs import Job, release
from probata.fleet.roster import Member
from probata.fleet.supervision import supervised

NODE = Path(__file__).with_name("node.py")


@pytest.fixture
def node(fleet, hub):
    """Starts a scheduler, or a worker for a scheduler's address."""

    def start(*scheduler):
        process = fleet.spawn(NODE, *scheduler, stderr=subprocess.DEVNULL)
        process.address = process.stdout.readline().strip()
        assert process.address.startswith("tcp://127.0.0.1:")
        return process

    return start


def test_a_worker_that_is_killed_in_mid_run_loses_and_doubles_nothing(fleet, hub, node, monkeypatch):
    targets = ["shop", hub.link, "blog", f"{hub.link}/blob/main/app.py"]
    fleet.list(*targets)
    assert fleet.run("--restart").returncode == 1
    local = fleet.files()

    scheduler = node()
    with monkeypatch.context() as patch:
        patch.setenv("PROBATA_DISABLE", "command-injection")  # A worker's own settings must have no say.
        workers = [node(scheduler.address), node(scheduler.address)]
    hub.open.clear()
    hub.requests.clear()
    process = fleet.start("--scheduler", scheduler.address)
    fleet.until(lambda: hub.requests)
    victim, orphans = fleet.until(
        lambda: next(((one, found) for one in workers if (found := fleet.offspring(one))), None)
    )
    victim.kill()
    hub.open.set()
    done = fleet.finish(process)
    assert (done.returncode, fleet.files()) == (1, local)
    assert sorted(line.split()[1] for line in done.stderr.splitlines()) == ["1/4", "2/4", "3/4", "4/4"]
    fleet.until_gone(orphans)


def test_an_interruption_ends_the_workers_audit_and_a_lost_scheduler_loses_no_report(fleet, hub, node):
    scheduler = node()
    worker = node(scheduler.address)
    fleet.list("shop", hub.link)
    hub.open.clear()
    process = fleet.start("--scheduler", scheduler.address)
    fleet.until(lambda: hub.requests and list(fleet.reports.glob(".progress/shop*")))
    audits = fleet.offspring(worker)
    process.send_signal(signal.SIGINT)
    assert fleet.finish(process).returncode == 130
    fleet.until_gone(audits)

    hub.requests.clear()
    process = fleet.start("--scheduler", scheduler.address)
    fleet.until(lambda: hub.requests)
    scheduler.kill()
    done = fleet.finish(process)
    assert done.returncode == 3
    assert all(line.startswith("probata: ") for line in done.stderr.splitlines()), done.stderr
    problems = [row["problem"] for row in fleet.summary()["targets"]]
    assert problems == [None, "The connection to the scheduler was lost."]

    hub.open.set()
    done = fleet.run()
    assert (done.returncode, fleet.summary()["high"]) == (1, 2)
    assert "has audited 1 of 2" in done.stderr


def test_a_cluster_without_workers_is_given_up(node, monkeypatch):
    monkeypatch.setattr(limits, "UNMANNED_SECONDS", 0.1)
    with pytest.raises(cluster.ClusterLostError, match="no workers"):
        list(cluster.run_on_cluster([Job(release(), Member("a", b"a"), {})], node().address, 1))


def test_an_address_without_a_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(limits, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(cluster.UsageError, match=f"no Dask scheduler answers at {address}"):
            list(cluster.run_on_cluster([], address, 1))


def test_a_worker_with_another_release_refuses_the_job():
    outcome = supervised(Job("0.0.1", Member("a", b"a"), {}), lambda: True)
    assert str(outcome.problem) == f"The worker has Probata {release()}, and needs 0.0.1."


def test_an_audit_that_has_ended_leaves_nothing_for_its_worker_to_remove(fleet, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(fleet.scratch))
    here = psutil.Process()
    others = set(here.children())
    left = []

    def is_wanted():
        for audit in set(here.children()) - others:
            fleet.until(lambda audit=audit: audit.status() == psutil.STATUS_ZOMBIE)
            left.append(list(fleet.scratch.iterdir()))
        return True

    outcome = supervised(Job(release(), Member("shop", bytes(fleet.root / "shop")), {}), is_wanted)
    assert [finding.rule for finding in outcome.report.findings] == ["command-injection"]
    assert left == [[]]
