import json
import runpy
from pathlib import Path

import pytest

ZERO = "0" * 40
serving_git = runpy.run_path(str(Path(__file__).parents[1] / "links/hub.py"))["running"]


def uploaded(step):
    [run] = json.loads(Path(step.outputs["upload"]).read_bytes())["runs"]
    return sorted(
        each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in run["results"]
    )


def report_of(step):
    return json.loads(Path(step.outputs["reports"], "report.json").read_bytes())


def in_scope(step):
    return sorted(finding["path"] for finding in report_of(step)["findings"] if finding["in_scope"])


def test_a_pull_request_is_blocked_for_its_own_flaw_only(job, checkout, github, flaw):
    checkout.commit({"old.py": flaw})
    job.on_pull_request({"new.py": flaw})
    step = github("audit")
    assert (step.code, step.outputs["exit-code"], step.outputs["verdict"]) == (1, "1", "block")
    [command] = step.commands
    assert command.startswith(
        "::error title=command-injection (CWE-78%2C high%2C CONFIRMED),file=new.py,line=5,"
    )
    assert "**High-Severity Count**: 1" in step.summary
    assert uploaded(step) == ["new.py"]
    assert checkout.git("status", "--porcelain") == ""


def test_a_branch_from_an_old_commit_gets_the_present_settings(job, checkout, github, flaw):
    lax = checkout.commit({"probata.toml": 'fail-on = "never"\n'})
    checkout.commit({"probata.toml": "", "landed_since.py": flaw})
    job.on_pull_request({"new.py": flaw}, start=lax)
    step = github("audit")
    assert (step.code, in_scope(step)) == (1, ["new.py"])


def test_pull_request_target_audits_the_head_and_leaves_the_branch_its_alerts(
    job, checkout, hub, github, flaw
):
    job.on_pull_request({"new.py": flaw})
    checkout.git("checkout", "main")
    job.on("pull_request_target", {"pull_request": hub.pull})
    step = github("audit")
    assert (step.code, in_scope(step)) == (1, ["new.py"])
    assert "upload" not in step.outputs


@pytest.mark.parametrize(("may_read", "code", "words"), [(True, 1, "new.py"), (False, 2, "contents: read")])
def test_pull_request_target_fetches_a_forks_head_and_checks_nothing_out(
    job, checkout, hub, github, flaw, tmp_path, may_read, code, words
):
    (tmp_path / "origin").mkdir()
    with serving_git(tmp_path / "origin") as origin:
        base = origin.commit({"old.py": flaw})
        head = origin.pull_request(7, {"new.py": flaw})
        checkout.git("fetch", f"{origin.link}.git", "main")
        checkout.git("reset", "--hard", "FETCH_HEAD")
        origin.token = hub.token if may_read else "another"
        job.on(
            "pull_request_target",
            {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}},
        )
        job.set(GITHUB_SERVER_URL=origin.url)
        refs = checkout.git("show-ref", "--head")
        step = github("audit", "--comment=false")
    assert (step.code, words in step.commands[0]) == (code, True)
    assert (checkout.git("status", "--porcelain"), checkout.git("show-ref", "--head")) == ("", refs)


@pytest.mark.parametrize(("depth", "code", "words"), [(1, 2, "fetch-depth: 0"), (2, 1, "command-injection")])
def test_a_shallow_clone_needs_the_merge_and_its_parents(
    job, checkout, github, flaw, tmp_path, depth, code, words
):
    job.on_pull_request({"new.py": flaw})
    checkout.git("clone", f"--depth={depth}", checkout.root.as_uri(), str(tmp_path / "shallow"))
    step = github("audit", "--repo", str(tmp_path / "shallow"))
    assert (step.code, step.outputs["verdict"]) == (code, "block")
    assert words in step.commands[0]


def test_a_merge_group_is_compared_with_its_base(job, checkout, hub, github, flaw):
    group = {"base_sha": checkout.commit({"old.py": flaw}), "head_sha": checkout.commit({"new.py": flaw})}
    job.on("merge_group", {"merge_group": group}, "refs/heads/gh-readonly-queue/main/pr-7")
    step = github("audit")
    assert (step.code, in_scope(step), hub.requests) == (1, ["new.py"], [])
    assert "upload" not in step.outputs


def test_a_push_is_judged_by_its_change_and_uploads_every_finding(job, checkout, github, flaw):
    before = checkout.commit({"old.py": flaw})
    checkout.commit({"app.py": "x = 2\n"})
    job.on_push(before)
    step = github("audit")
    assert (step.code, step.commands, uploaded(step)) == (0, [], ["old.py"])
    assert "upload" not in github("audit", "--sarif=false").outputs


@pytest.mark.parametrize(
    "push", [{"before": ZERO}, {"before": "1" * 40, "forced": True}], ids=["new", "forced"]
)
@pytest.mark.parametrize(("branch", "paths"), [("topic", ["new.py"]), ("main", ["new.py", "old.py"])])
def test_a_push_with_no_usable_start_falls_back(job, checkout, github, flaw, push, branch, paths):
    checkout.git("update-ref", "refs/remotes/origin/main", checkout.commit({"old.py": flaw}))
    checkout.commit({"new.py": flaw})
    job.on_push(branch=branch, **push)
    step = github("audit")
    assert (step.code, in_scope(step), uploaded(step)) == (1, paths, ["new.py", "old.py"])


def test_a_new_branch_with_a_history_of_its_own_is_scanned(job, checkout, github, flaw):
    checkout.git("update-ref", "refs/remotes/origin/main", checkout.first)
    checkout.git("checkout", "--orphan", "pages")
    checkout.commit({"new.py": flaw})
    job.on_push(ZERO, "pages")
    step = github("audit")
    assert (step.code, report_of(step)["change"]) == (1, None)


def test_any_other_event_is_a_scan(job, checkout, github, flaw):
    checkout.commit({"old.py": flaw})
    job.on("schedule", {})
    step = github("audit", "--fail-on=never")
    assert (step.code, step.outputs["verdict"], uploaded(step)) == (0, "warn", ["old.py"])


def test_a_scan_of_another_commit_is_not_uploaded(job, checkout, github, flaw):
    checkout.commit({"old.py": flaw})
    job.on("workflow_dispatch", {})
    checkout.git("checkout", checkout.first)
    step = github("audit")
    assert step.code == 0
    assert "upload" not in step.outputs


def test_an_unfinished_audit_blocks_and_is_not_uploaded(job, github):
    job.on_pull_request({"broken.py": "def (:\n"})
    step = github("audit", "--fail-on=never")
    assert step.code == 3
    assert step.commands[0].startswith("::error title=Probata,file=broken.py::")
    assert "upload" not in step.outputs


def test_a_workspace_without_a_checkout_does_not_pass(job, github):
    job.on("schedule", {})
    step = github("audit", "--repo", str(job.folder))
    assert step.code == 2
    assert "Run actions/checkout first" in step.commands[0]
    assert "upload" not in step.outputs


@pytest.mark.parametrize(
    "payload", [b"", b"[]", b"{}", b'{"\xff": 1}', b'{"merge_group": {"base_sha": "", "head_sha": "HEAD"}}']
)
def test_a_damaged_payload_is_an_error(job, github, payload):
    job.on("merge_group", {})
    (job.folder / "event.json").write_bytes(payload)
    step = github("audit")
    assert step.code == 2
    assert step.log.startswith("probata: The payload of this merge_group event cannot be read")


def test_outside_a_workflow_it_names_the_other_commands(github):
    step = github("audit")
    assert step.code == 2
    assert "GITHUB_EVENT_NAME is not set. Outside GitHub Actions, use `probata diff`" in step.log
