import json
import signal

import pytest

import probata
from probata.reports import render_json


def results(summary):
    return [(row["verdict"], row["complete"], row["high"]) for row in summary["targets"]]


def test_each_target_gets_the_report_of_its_own_scan_and_one_row(fleet, hub):
    fleet.list("shop", "blog", hub.link)
    done = fleet.run("--format=json", "--report-format=json", "--report-format=sarif", "--output=all.md")
    summary = fleet.summary()
    assert (done.returncode, json.loads(done.stdout)) == (1, summary)
    assert results(summary) == [("block", True, 1), ("pass", True, 0), ("block", True, 1)]
    assert summary["rules"] == [{"rule": "command-injection", "findings": 2, "targets": 2}]
    named = [name for row in summary["targets"] for name in row["reports"]]
    assert sorted(path.name for path in fleet.reports.iterdir()) == sorted(
        [".probata-fleet", "summary.json", *named]
    )
    assert len(named) == 6
    assert (fleet.reports / named[0]).read_text() == render_json(probata.audit(fleet.root / "shop"))
    assert "| block | 1 | 0 | 0 | `shop` |" in (fleet.root / "all.md").read_text()
    assert list(fleet.scratch.iterdir()) == []


def test_a_finished_run_is_not_resumed_and_a_lost_target_costs_only_itself(fleet, monkeypatch):
    monkeypatch.setenv("PROBATA_FAIL_ON", "never")
    fleet.list("shop", "blog")
    assert fleet.run().returncode == 0
    (fleet.root / "blog").rename(fleet.root / "moved")
    (fleet.root / "shop/app.py").write_text("size = 2\n")
    done = fleet.run("--lang=zh")
    assert (done.returncode, results(fleet.summary())) == (3, [("pass", True, 0), ("block", False, 0)])
    assert "blog does not exist" in fleet.summary()["targets"][1]["problem"]
    assert "blog 不存在" in done.stdout
    assert list(fleet.reports.glob("blog*")) == []


def interrupted(fleet, hub, request):
    """Stops a run after its first two targets, while the third is being fetched."""
    fleet.list("shop", "blog", hub.link)
    hub.open.clear()
    process = fleet.start("--jobs=1")
    fleet.until(lambda: hub.requests and len(list(fleet.reports.glob(".progress/*.json"))) == 2)
    offspring = fleet.offspring(process)
    assert "another run is writing" in fleet.run().stderr
    process.send_signal(request)
    done = fleet.finish(process)
    fleet.until_gone(offspring)
    hub.open.set()
    assert not (fleet.reports / "summary.json").exists()
    return done


@pytest.mark.parametrize(("request_", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_an_interrupted_run_leaves_nothing_running_and_goes_on_where_it_was(fleet, hub, request_, code):
    assert interrupted(fleet, hub, request_).returncode == code
    next(fleet.reports.glob("blog-*.json")).write_text("{")
    done = fleet.run()
    assert "has audited 1 of 3" in done.stderr
    assert sorted(line.split()[-1] for line in done.stderr.splitlines()[1:]) == ["blog", hub.link.lower()]
    resumed = fleet.files()
    assert (fleet.run().stdout, fleet.files()) == (done.stdout, resumed)


def test_a_target_that_changed_after_the_interruption_is_audited_again(fleet, hub):
    interrupted(fleet, hub, signal.SIGTERM)
    (fleet.root / "blog/app.py").write_text(fleet.flaw)
    assert "has audited 1 of 3" in fleet.run().stderr
    assert results(fleet.summary())[1] == ("block", True, 1)


@pytest.mark.parametrize(("text", "verdict"), [(None, "block"), ("size = 1\n", "pass")])
def test_a_link_is_audited_again_only_if_its_commit_has_moved(fleet, hub, text, verdict):
    fleet.list(hub.link, "blog")
    # A run keeps its receipts if it cannot write a report.
    fleet.run()
    blocker = fleet.reports / f"{fleet.summary()['targets'][1]['reports'][0]}"
    blocker.unlink()
    blocker.mkdir()
    assert fleet.run("--jobs=1").returncode == 2
    blocker.rmdir()
    if text:
        hub.commit({"app.py": text})
    assert ("has audited 1 of 2" in fleet.run().stderr) == (text is None)
    assert fleet.summary()["targets"][0]["verdict"] == verdict


def test_new_advisories_start_anew(fleet, hub):
    interrupted(fleet, hub, signal.SIGTERM)
    affected = {"package": {"ecosystem": "PyPI", "name": "kiln"}, "versions": ["1.0"]}
    (fleet.root / "a.json").write_text(json.dumps({"id": "A-1", "affected": [affected]}))
    assert fleet.finish(fleet.spawn("-m", "probata", "db", "import", "a.json")).returncode == 0
    assert "has audited" not in fleet.run().stderr


@pytest.mark.parametrize("option", ["--restart", "--disable=command-injection"])
def test_other_terms_start_anew(fleet, hub, option):
    interrupted(fleet, hub, signal.SIGTERM)
    fleet.list("shop")
    assert fleet.run(option).stderr.startswith("probata: 1/1 ")


@pytest.mark.parametrize(("deaths", "result"), [(1, ("block", True, 1)), (2, ("block", False, 0))])
def test_a_process_that_dies_is_replaced_once(fleet, hub, deaths, result):
    fleet.list(hub.link, "blog")
    hub.open.clear()
    process = fleet.start("--jobs=1")
    for death in range(deaths):
        fleet.until(lambda death=death: len(hub.requests) > death)
        fleet.offspring(process)[0].kill()
    hub.open.set()
    done = fleet.finish(process)
    assert results(fleet.summary()) == [result, ("pass", True, 0)]
    assert ("process died" in done.stdout) == (deaths == 2)
    assert list(fleet.scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["blog"], "Move blog into targets.txt"),
        (["--format=sarif"], "--report-format sarif"),
        (["--disable=no-such"], "no rule 'no-such'"),
        (["--reports=shop/out"], "lies in the target shop"),
        (["--reports=blog"], "holds other files"),
        (["--reports=targets.txt"], "is a link or a file"),
    ],
)
def test_wrong_usage_is_one_line_before_any_audit(fleet, arguments, cause):
    fleet.list("shop")
    done = fleet.run(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
    assert not fleet.reports.exists()
